"""Excel workbooks and Parquet files."""

import re
import shutil
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BufferedReader
from pathlib import Path
from typing import IO, Any

from mutacon.core.config.table import TableOptions
from mutacon.core.tables.header import find_header, part_below_header, sample_of
from mutacon.core.tables.paths import open_bytes
from mutacon.core.tables.table import Part, Record, Wanted, as_text, name_key
from mutacon.errors import MutaConError, valid_names

_BATCH_ROWS = 1024
# How a workbook stores a control character, or an underscore that would look like one.
_ESCAPED = re.compile("_x(00[01][0-9A-Fa-f]|005[Ff]|FFF[EF])_")


@contextmanager
def _seekable(path: Path, kind: str) -> Iterator[IO[bytes]]:
    try:
        with open_bytes(path) as stream:
            if isinstance(stream, BufferedReader):
                yield stream
            else:
                with tempfile.TemporaryFile() as copy:
                    shutil.copyfileobj(stream, copy)
                    yield copy
    except MutaConError:
        raise
    except Exception as error:  # these libraries raise many types for a damaged file
        if getattr(error, "errno", None):
            raise
        raise MutaConError(
            f"{path} cannot be read as {kind} ({error}). Save it again, as that or as CSV."
        ) from error


def open_parquet(path: Path, options: TableOptions) -> Part:
    import pyarrow.parquet as pq

    with _seekable(path, "Parquet") as stream:
        columns = [name.strip() for name in pq.ParquetFile(stream).schema_arrow.names]

    def records() -> Iterator[Record]:
        with _seekable(path, "Parquet") as stream:
            # A buffer keeps a large row group from being loaded whole.
            file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            rows = (
                row
                for batch in file.iter_batches(_BATCH_ROWS, use_threads=False)
                for row in zip(*(column.to_pylist() for column in batch.columns), strict=True)
            )
            for number, row in enumerate(rows, start=1):
                cells = list(map(as_text, row))
                if max(map(len, cells)) > options.max_line_chars:
                    raise options.too_long(path, number)
                yield number, cells

    return Part(str(path), columns, records)


@contextmanager
def _workbook(path: Path) -> Iterator[Any]:
    import openpyxl

    with _seekable(path, "an xlsx workbook") as stream:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
        with closing(book):
            yield book


def open_workbook(path: Path, options: TableOptions, wanted: Wanted) -> Part:
    with _workbook(path) as book:
        title = _choose_worksheet(path, book, options, wanted)

    def records() -> Iterator[Record]:
        with _workbook(path) as book:
            yield from _records(book[title])

    return part_below_header(str(path), records, options, wanted)


def _choose_worksheet(path: Path, book: Any, options: TableOptions, wanted: Wanted) -> str:
    titles: list[str] = [sheet.title for sheet in book.worksheets]
    if options.worksheet is not None:
        for title in titles:
            if name_key(title) == name_key(options.worksheet):
                return title
        raise MutaConError(
            f"{path} has no worksheet '{options.worksheet}'. "
            + valid_names(options.worksheet, titles)
        )
    headers = {
        sheet.title: (find_header(sample, options, wanted) or (0, []))[1]
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
        and (sample := sample_of(_records(sheet), options, wanted))
    }
    known = [title for title, names in headers.items() if wanted.recognises(names)]
    complete = [title for title in known if wanted.has_required(headers[title])]
    fitting = complete or known or list(headers) or titles[:1]
    if len(fitting) > 1:
        raise MutaConError(
            f"{path} has several worksheets that could be meant: {', '.join(fitting)}. "
            f"Keep one{options.or_set('worksheet')}."
        )
    return fitting[0]


def _records(sheet: Any) -> Iterator[Record]:
    # Some programs declare too small a size, which would cut the table short.
    sheet.reset_dimensions()
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        yield number, list(map(_shown, cells))


def _shown(cell: Any) -> str:
    if isinstance(cell.value, str):
        return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), cell.value)
    if type(cell.value) is int and re.fullmatch("0+", cell.number_format or ""):
        return str(cell.value).zfill(len(cell.number_format))
    return as_text(cell.value)
