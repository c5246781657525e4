"""Every limit on what Corpuscope takes in. Sizes count unpacked bytes."""

CORPUS_BYTES = 1_000_000_000
ARCHIVE_FILES = 100_000
TABLE_ROWS = 5_000_000
ARCHIVE_DEPTH = 3
NGRAM_ORDER = 8
