"""Read one file into its documents, with its own cleaning done and without regard to the other files."""

from dataclasses import dataclass, field, replace

import pandas as pd

from lm import progress
from lm.corpus import filenames
from lm.corpus.cleaning import without_gutenberg
from lm.corpus.columns import Columns, choose_columns
from lm.corpus.content import Job, Table, Text
from lm.corpus.formats.decimals import stores_points
from lm.corpus.formats.layouts import by_layout
from lm.corpus.formats.registry import reader_for, refusal
from lm.corpus.frequency_lists import word_counts_of
from lm.corpus.plays import parse_play
from lm.corpus.speeches import UNITS, gather_speeches
from lm.corpus.tables import documents_of
from lm.corpus.unpacking import File, reason_for
from lm.errors import InputError


@dataclass(frozen=True)
class Piece:
    """A file, or one sheet or edition in it: a single text, a frame of documents, or word counts."""

    path: str
    shown: str
    name: str
    text: Text | None = None
    documents: pd.DataFrame | None = None
    word_counts: pd.DataFrame | None = None
    columns: Columns | None = None
    saved: bool = False
    has_points: bool = False
    """Whether the file itself stores a number such as 1.234, which in plain text could be a thousand and more."""


@dataclass
class Outcome:
    """What came of a file. `skipped` holds names and reasons."""

    shown: str
    job: Job
    pieces: list[Piece] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)


def _as_play(text: Text, job: Job) -> Text:
    options = job.options
    unwanted = ("drop", "automatic") if options.split and options.split in UNITS else ("drop",)
    drop_speakers, drop_directions = options.speakers in unwanted, options.directions in unwanted
    if text.speeches or not (drop_speakers or drop_directions or len(unwanted) > 1):
        return text
    speeches = parse_play(text.text, not drop_speakers, not drop_directions)
    if not speeches:
        job.notes.append("Found no speakers, so left the text whole and as it was")
        return text
    if drop_speakers:
        job.notes.append("Removed speakers' names")
    if drop_directions:
        job.notes.append("Removed stage directions, headings and all else that is not spoken")
    return replace(text, text="\n\n".join(speech.text for speech in speeches), speeches=speeches)


def _text_piece(piece: Piece, text: Text, job: Job) -> Piece:
    if job.options.word_list == "yes":
        raise InputError("A word-frequency list must be plain text or a table.")
    if not job.options.keep_gutenberg and (book := without_gutenberg(text.text)) is not text.text:
        job.notes.append("Removed Project Gutenberg's header and licence")
        text = replace(text, text=book)
    text, split = _as_play(text, job), job.options.split
    if not text.text or text.text.isspace():
        raise InputError("It holds no text.")
    if not (split and split in UNITS and text.speeches):
        return replace(piece, text=text)
    speeches = pd.DataFrame(text.speeches, dtype="str").assign(play=piece.name)
    if speeches[split].isna().all():
        job.notes.append(f"Found no {split}s, so left the text whole")
        return replace(piece, text=text)
    return replace(piece, documents=gather_speeches(speeches[["play", "act", "scene", "speaker", "text"]], split))


def _table_piece(piece: Piece, table: Table, job: Job) -> Piece:
    cells = table.cells
    if not len(cells):
        raise InputError("It has no rows of data.")
    if (counts := word_counts_of(table, job)) is not None:
        return replace(piece, word_counts=counts)
    columns = choose_columns(cells, job.options, table.roles)
    rows = documents_of(cells, columns, piece.name, job)
    if job.options.split and job.options.split in UNITS:
        job.notes.append(f"The rows of a table cannot be split by {job.options.split}")
    return replace(piece, documents=rows.to_pandas(), columns=columns, has_points=stores_points(table))


def read_file(file: File, job: Job) -> Outcome:
    """Never raises: whatever goes wrong becomes the reason that the file, or a sheet of it, is skipped."""
    outcome = Outcome(file.shown, job)
    try:
        if reason := refusal(file.path):
            raise InputError(reason)
        with progress.stages(1, 9) as next_stage:
            data = file.load()
            next_stage()
            contents = reader_for(file.path, data)(data, job) if data else []
            contents = [each for content in contents for each in by_layout(content, job)]
        if not contents:
            raise InputError("It is empty.")
    except Exception as error:
        outcome.skipped.append((file.shown, reason_for(error, file.path)))
        return outcome
    for content in contents:
        progress.checkpoint()
        piece = Piece(file.path, file.shown, filenames.stem(file.path))
        if len(contents) > 1:
            title = content.title or ""
            # Sheets count as folders, so that their names can be labels.
            sheet = f"{filenames.without_extension(file.path)}/{title}/{title}"
            piece = Piece(sheet if isinstance(content, Table) else file.path, f"{file.shown} ({title})", title)
        try:
            outcome.pieces.append(
                _text_piece(piece, content, job) if isinstance(content, Text) else _table_piece(piece, content, job)
            )
        except InputError as error:
            outcome.skipped.append((piece.shown, str(error)))
    return outcome
