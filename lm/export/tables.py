"""A table as a file for a spreadsheet. Text stays text, and nothing runs as a formula."""

import io

import pandas as pd
import pyarrow as pa

from lm import memory
from lm.corpus.archive import safe_csv
from lm.findings.finding import Finding
from lm.parallel import blocks

_SHEET_ROWS = 1_048_575


def to_csv(table: pd.DataFrame) -> bytes:
    with memory.reserve(4 * table.memory_usage().sum(), "Writing this table"):
        return safe_csv(pa.Table.from_pandas(table, preserve_index=False))


def to_xlsx(finding: Finding) -> bytes:
    """The whole table, on as many sheets as it needs, and a last sheet that says what it is."""
    import xlsxwriter

    table, file = finding.whole_table(), io.BytesIO()
    options = {"strings_to_formulas": False, "strings_to_urls": False, "constant_memory": True}
    with memory.reserve(50 * table.size, "Writing this table"), xlsxwriter.Workbook(file, options) as book:
        bold = book.add_format({"bold": True})

        def add_sheet(name: str, rows: pd.DataFrame, width: int) -> None:
            sheet = book.add_worksheet(name)
            sheet.set_column(0, len(rows.columns), width)
            sheet.freeze_panes(1, 0)
            # Named writers, because the general one takes {=...} for a formula whatever the options say.
            writers = [sheet.write_number if dtype.kind in "iuf" else sheet.write_string for dtype in rows.dtypes]
            for column, heading in enumerate(rows.columns):
                sheet.write_string(0, column, heading, bold)
            cells = [values.astype(object).where(values.notna(), None).tolist() for _, values in rows.items()]
            for line, values in enumerate(zip(*cells, strict=True), 1):
                for column, (write, value) in enumerate(zip(writers, values, strict=True)):
                    if value is not None:
                        write(line, column, value)

        for number, part in enumerate(blocks(len(table), _SHEET_ROWS), 1):
            add_sheet("Table" if number == 1 else f"Table {number}", table.iloc[part], 18)
        add_sheet("About", pd.DataFrame({finding.title: [finding.sentence, finding.source, finding.method]}), 120)
    return file.getvalue()
