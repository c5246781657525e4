"""Every limit on what Corpuscope takes in and gives out. Sizes count unpacked bytes."""

CORPUS_BYTES = 1_000_000_000
ARCHIVE_FILES = 100_000
TABLE_ROWS = 5_000_000
ARCHIVE_DEPTH = 3
NGRAM_ORDER = 8
VISITOR_MB = 500
SERVER_MB = 20_000
# A word list, or the edits to a corpus that are not saved yet.
TYPED_CHARACTERS = 5_000_000
# How long a revoked link or a removed item of a report can be put back.
UNDO_SECONDS = 3600
# The version before a corpus's last change is always kept. So are this many more, if they fit in these bytes.
EARLIER_VERSIONS, EARLIER_BYTES = 19, 50_000_000
LABELS = 2_000
# Documents to classify by Delta, times those to compare them with.
DELTA_PAIRS = 200_000_000
# Words times labels, up to which the linear classifier runs in folds beside naive Bayes: some ten seconds of work.
RIVAL_WORK = 50_000_000
LANGUAGES = 100
THEMES = 50
# Some seconds of work. A sheet has room for a few more rows than this.
EXCEL_CELLS = 1_000_000
EXCEL_TEXT_BYTES = 50_000_000
SEARCH_WORDS = 100
SEARCH_CHARACTERS = 10_000
# Searches in one box, and the words or phrases that one of them can stand for.
SEARCHES, ALTERNATIVES = 12, 20_000
# Terms that are matched by a search's patterns that begin with a wildcard, added up.
WILDCARD_MATCHES = 20_000_000
WORD_LISTS, LIST_ENTRIES, LIST_NAME = 100, 10_000, 40
# Groups left out, times labels, times distinct words: about half a minute of work.
REBUILT_VOCABULARY_WORK = 2_000_000_000
