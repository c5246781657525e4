-- From format 1. A new library runs both scripts.

-- Null only for a file that was missing when this script ran.
ALTER TABLE files ADD sha256 TEXT;

-- What a corpus was before each of its last changes, for Undo.
CREATE TABLE versions (
    id INTEGER PRIMARY KEY,
    corpus TEXT NOT NULL REFERENCES corpora ON DELETE CASCADE,
    file TEXT NOT NULL,
    documents INTEGER NOT NULL,
    change TEXT NOT NULL
);

-- The file of the corpus that an upload first went into.
ALTER TABLE originals ADD since TEXT;

-- A JSON list of the columns that a link to a whole corpus gives. Null gives them all.
ALTER TABLE shares ADD columns TEXT;

-- These two pages used to split words at apostrophes unless their address said otherwise.
UPDATE shares SET query = ltrim(query || '&name=letters', '&')
    WHERE file IS NOT NULL AND page IN ('predictions', 'telling') AND '&' || query NOT LIKE '%&name=%';

-- When each was revoked or removed. The row stays a while for Undo.
ALTER TABLE shares ADD removed REAL;
ALTER TABLE report_items ADD removed REAL;

-- Texts too long for the address that they are a part of. `corpus` is set if that is the visitor's own.
CREATE TABLE texts (
    token TEXT PRIMARY KEY,
    library TEXT NOT NULL REFERENCES libraries ON DELETE CASCADE,
    corpus TEXT REFERENCES corpora ON DELETE CASCADE,
    file TEXT NOT NULL
);

-- What a visitor has typed or ticked for a corpus, which may be a sample or a shared one.
CREATE TABLE kept (
    library TEXT NOT NULL REFERENCES libraries ON DELETE CASCADE,
    reference TEXT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    corpus TEXT REFERENCES corpora ON DELETE CASCADE,
    PRIMARY KEY (library, reference, name)
);

CREATE INDEX keys_by_library ON keys (library);
CREATE INDEX originals_by_corpus ON originals (corpus);
CREATE INDEX versions_by_corpus ON versions (corpus);

DROP VIEW files_in_use;
CREATE VIEW files_in_use AS
    SELECT file FROM corpora
    UNION SELECT file FROM originals
    UNION SELECT file FROM versions
    UNION SELECT file FROM shares WHERE file IS NOT NULL
    UNION SELECT file FROM shared_findings
    UNION SELECT file FROM report_items
    UNION SELECT file FROM texts;

-- All that is needed to put a corpus back in its library. Each is copied to cards/, in case this catalogue is lost.
CREATE VIEW cards AS
    SELECT id, json_object(
        'id', id, 'name', name, 'created', created, 'documents', documents, 'file', file, 'library', library,
        'sha256', (SELECT sha256 FROM files WHERE files.name = corpora.file),
        'keys', json((SELECT json_group_array(hash) FROM keys WHERE keys.library = corpora.library)),
        'owner', library IN (SELECT library FROM keys, owner WHERE hash = sha256(key)),
        'originals', json((
            SELECT json_group_array(json_object('file', file, 'sha256', sha256, 'since', since))
            FROM originals JOIN files ON files.name = file WHERE corpus = corpora.id
        )),
        'versions', json((
            SELECT json_group_array(json_object('file', file, 'sha256', sha256, 'documents', documents, 'change', change))
            FROM versions JOIN files ON files.name = file WHERE corpus = corpora.id
        ))
    ) AS card FROM corpora;
