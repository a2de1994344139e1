"""Sheets for people to open in a spreadsheet. No text in them ever runs as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

from mutacon.core.config.table import TableOptions
from mutacon.core.files import atomic_path
from mutacon.core.tables.paths import format_by_suffix
from mutacon.core.tables.reader import read_table
from mutacon.core.tables.table import Row, Table
from mutacon.errors import MutaConError

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
# Text that gains an apostrophe in front. Counting apostrophes in makes that reversible.
_RISKY = re.compile(r"'*[=+\-@\s]")
_NUMBER = re.compile(r"[+-](\d[\d,]*\.?\d*|\.\d+)([eE][+-]?\d+)?%?")  # which is no formula
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_EXPORTED = frozenset({"mutant", "hypothesis"})
_XLSX_ROWS = 1_048_576
_XLSX_CELL_CHARS = 32_767
_PROSE_COLUMNS = ("a", "b", "text", "mutant", "premise", "hypothesis", "update")


def write_sheet(
    path: Path,
    columns: Sequence[str],
    rows: Iterable[Mapping[str, object]],
    *,
    overwrite: bool = True,
    bom: bool = True,
) -> None:
    """Write CSV, TSV or xlsx, by suffix. A missing or None cell is empty.

    Excel needs the byte order mark (`bom`) to read a CSV file as UTF-8.
    """
    suffix = path.suffix.lower()
    if suffix not in SHEET_SUFFIXES:
        raise MutaConError(f"{path}: a sheet's name must end in {', '.join(SHEET_SUFFIXES)}.")
    if not overwrite and path.exists():
        raise MutaConError(f"{path} exists and may hold your work. Move it, or name a new sheet.")
    lines: Iterable[Sequence[object]] = chain(
        [columns], ([row.get(column) for column in columns] for row in rows)
    )
    with atomic_path(path) as temporary:
        if suffix == ".xlsx":
            _write_workbook(temporary, columns, lines)
            return
        with temporary.open("w", encoding="utf-8-sig" if bom else "utf-8", newline="") as stream:
            writer = csv.writer(stream, delimiter="," if suffix == ".csv" else "\t")
            writer.writerows(map(_guard, cells) for cells in lines)


def _guard(value: object) -> object:
    is_risky = isinstance(value, str) and _RISKY.match(value) and not _NUMBER.fullmatch(value)
    return f"'{value}" if is_risky else value


def _write_workbook(path: Path, columns: Sequence[str], lines: Iterable[Sequence[object]]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("rows")
    sheet.freeze_panes = "A2"
    wrapped = Alignment(wrap_text=True, vertical="top")
    for position, column in enumerate(columns, start=1):
        is_prose = column.rpartition("_")[2] in _PROSE_COLUMNS
        sheet.column_dimensions[get_column_letter(position)].width = 60 if is_prose else 22

    def cell_for(value: object) -> object:
        if not isinstance(value, str):
            return value
        # A typed cell needs no apostrophe, unless reading would take one of its own away.
        text = str(_guard(value)) if value.startswith("'") else value
        text = _CONTROL.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
        if len(text) > _XLSX_CELL_CHARS:
            raise MutaConError(f"A cell is too long for xlsx ({text[:40]}...). Use .csv.")
        cell = WriteOnlyCell(sheet, text)
        cell.data_type, cell.number_format, cell.alignment = "s", "@", wrapped
        return cell

    try:
        for number, cells in enumerate(lines, start=1):
            if number > _XLSX_ROWS:
                raise MutaConError(f"xlsx holds {_XLSX_ROWS:,} rows at most. Use .csv.")
            sheet.append(list(map(cell_for, cells)))
    finally:
        # Saving also removes the library's temporary files. On a full disk it would fail twice.
        book.save(content := io.BytesIO())
    path.write_bytes(content.getbuffer())


class _Sheet(Table):
    def __init__(self, table: Table) -> None:
        vars(self).update(vars(table))

    def __iter__(self) -> Iterator[Row]:
        for row in super().__iter__():
            for column, text in row.items():
                if text.startswith("'") and _RISKY.match(text):
                    row[column] = text[1:]
            yield row


def read_sheet(
    path: Path | str,
    options: TableOptions | None = None,
    required: Sequence[str] = (),
    *,
    likely: Sequence[str] = (),
) -> Table:
    """As `read_table`, without the apostrophes that `write_sheet` added."""
    return unguarded(read_table(path, options, required, likely=likely))


def unguarded(table: Table) -> Table:
    return _Sheet(table)


def is_export(table: Table) -> bool:
    """Whether a CSV file has the columns of a release's export, under whatever name."""
    is_ours = {"id", "source_id"} <= set(table.columns) and not _EXPORTED.isdisjoint(table.columns)
    return is_ours and format_by_suffix(Path(table.name)) in ("csv", "tsv")
