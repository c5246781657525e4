"""Corpora, their originals and Findings as Parquet: a table, with the rest as JSON in its metadata."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from lm import memory
from lm.corpus.content import as_arrow
from lm.corpus.corpus import Corpus
from lm.corpus.sources import Import, ReadOptions, Source
from lm.errors import InputError
from lm.findings.finding import Finding, Piece

_KEY = b"corpuscope"
_FINDING_FIELDS = ("title", "sentence", "chart", "method", "source", "passage", "legend", "quotes")
_ROW_GROUP_BYTES = 16_000_000


def _encode(table: pa.Table, **details: Any) -> pa.Buffer:
    sink = pa.BufferOutputStream()
    table = table.replace_schema_metadata((table.schema.metadata or {}) | {_KEY: json.dumps(details)})
    rows = max(len(table) * _ROW_GROUP_BYTES // max(table.nbytes, 1), 1)
    # Pages of version 1 would cost another copy of a large file.
    options = {"compression": "zstd", "use_dictionary": False, "write_statistics": False, "data_page_version": "2.0"}
    pq.write_table(table, sink, row_group_size=rows, **options)
    return sink.getvalue()


def _decode(path: Path) -> tuple[pa.Table, dict[str, Any]]:
    try:
        with pq.ParquetFile(path) as file:
            size = sum(file.metadata.row_group(each).total_byte_size for each in range(file.num_row_groups))
            with memory.reserve(2 * size, "Opening this", "Try again when the server is less busy."):
                table = file.read()
    except (OSError, pa.ArrowException) as error:
        raise InputError(
            "This was deleted or changed a moment ago, or its file is damaged. Reload the page."
        ) from error
    return table, json.loads(table.schema.metadata[_KEY])


def encode_corpus(corpus: Corpus) -> pa.Buffer:
    is_list = corpus.word_counts is not None
    table = pa.Table.from_pandas(corpus.word_counts if is_list else corpus.documents, preserve_index=False)
    return _encode(table, word_list=is_list, skipped=corpus.skipped.to_numpy().tolist())


def read_corpus(path: Path, name: str) -> Corpus:
    table, details = _decode(path)
    skipped = pd.DataFrame(details["skipped"], columns=["name", "reason"], dtype="str")
    if details["word_list"]:
        return Corpus(Corpus.from_texts([]).documents, name, skipped, word_counts=table.to_pandas())
    return Corpus(table.to_pandas(), name, skipped)


def encode_originals(originals: Import) -> pa.Buffer:
    paths = [source.path.encode("utf-8", "replace") for source in originals.sources]
    data = pa.chunked_array(
        [as_arrow(source.data).view(pa.large_binary()) for source in originals.sources], pa.large_binary()
    )
    return _encode(pa.table({"path": pa.array(paths, pa.string()), "data": data}), options=asdict(originals.options))


def read_originals(path: Path) -> Import:
    table, details = _decode(path)
    return Import(tuple(Source(**row) for row in table.to_pylist()), ReadOptions(**details["options"]))


def encode_finding(finding: Finding) -> pa.Buffer:
    table = pa.Table.from_pandas(finding.table, preserve_index=False)
    return _encode(table, **{field: getattr(finding, field) for field in _FINDING_FIELDS})


def read_finding(path: Path) -> Finding:
    table, details = _decode(path)
    details["passage"] = tuple(Piece(*piece) for piece in details["passage"])
    details["legend"] = tuple(map(tuple, details["legend"]))
    return Finding(table=table.to_pandas(), **details)
