-- Text lives in Parquet files, which are never changed once written. Rows here refer to them.

CREATE TABLE libraries (
    id TEXT PRIMARY KEY,
    last_used REAL NOT NULL,
    report_title TEXT NOT NULL DEFAULT ''
);

-- The SHA-256 of each key. A key that was replaced, or whose library was removed, stays here with no library.
CREATE TABLE keys (
    hash TEXT PRIMARY KEY,
    library TEXT REFERENCES libraries ON DELETE SET NULL
);

-- One row: the key of the machine's owner, which is printed at every start.
CREATE TABLE owner (key TEXT NOT NULL);

CREATE TABLE files (
    name TEXT PRIMARY KEY,
    library TEXT NOT NULL REFERENCES libraries ON DELETE CASCADE,
    bytes INTEGER NOT NULL
);

CREATE TABLE corpora (
    id TEXT PRIMARY KEY,
    library TEXT NOT NULL REFERENCES libraries ON DELETE CASCADE,
    name TEXT NOT NULL,
    documents INTEGER NOT NULL,
    file TEXT NOT NULL,
    created REAL NOT NULL
);

CREATE TABLE originals (
    corpus TEXT NOT NULL REFERENCES corpora ON DELETE CASCADE,
    file TEXT NOT NULL
);

-- A link to results, or with `file`, to a whole corpus as it was.
CREATE TABLE shares (
    token TEXT PRIMARY KEY,
    library TEXT NOT NULL REFERENCES libraries ON DELETE CASCADE,
    corpus TEXT REFERENCES corpora ON DELETE CASCADE,
    name TEXT NOT NULL,
    page TEXT NOT NULL,
    query TEXT NOT NULL,
    file TEXT,
    created REAL NOT NULL
);

CREATE TABLE shared_findings (
    share TEXT NOT NULL REFERENCES shares ON DELETE CASCADE,
    file TEXT NOT NULL
);

-- `quoted_corpus` is set where the item holds passages, so that they go when their corpus does.
CREATE TABLE report_items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    library TEXT NOT NULL REFERENCES libraries ON DELETE CASCADE,
    position INTEGER NOT NULL,
    note TEXT NOT NULL DEFAULT '',
    file TEXT NOT NULL,
    quoted_corpus TEXT REFERENCES corpora ON DELETE CASCADE
);

CREATE VIEW files_in_use AS
    SELECT file FROM corpora
    UNION SELECT file FROM originals
    UNION SELECT file FROM shares WHERE file IS NOT NULL
    UNION SELECT file FROM shared_findings
    UNION SELECT file FROM report_items;
