"""CSV, TSV and plain text."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from mutacon.core.config.table import DELIMITERS, NO_DELIMITER
from mutacon.core.tables.decoding import TextFile
from mutacon.core.tables.header import (
    SAMPLE_ROWS,
    all_names,
    filled,
    find_header,
    part_below_header,
    sample_of,
)
from mutacon.core.tables.table import Part, Record, Wanted
from mutacon.errors import MutaConError

_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*[\r\n]*', re.IGNORECASE)
_SAMPLE_CHARS = 1 << 20


def open_text(file: TextFile, wanted: Wanted) -> Part:
    """One row a line, unless the file is plainly a table: Excel saves those as .txt too."""
    if file.options.format == "auto":
        layout = _guess_layout(file, wanted, "\t")
        # A heading such as "Images, text, video" is no header.
        has_header = layout.is_recognised and (layout.has_tight_header or layout.fit > 0.9)
        is_table = has_header or (layout.delimiter == "\t" and layout.fit == 1)
        # A Markdown table among paragraphs is not what the file is.
        is_table = is_table and not (layout.delimiter == "|" and layout.fit < 1)
        if is_table or file.options.delimiter != "auto":
            return open_delimited(file, wanted, "\t")

    def records() -> Iterator[Record]:
        for number, line in enumerate(_data_lines(file, wanted), start=1):
            yield number, [line.rstrip("\r\n")]

    return Part(str(file.path), ["text"], records, is_plain_text=True)


def open_delimited(file: TextFile, wanted: Wanted, usual_delimiter: str) -> Part:
    layout = _guess_layout(file, wanted, usual_delimiter)
    quotes = file.options.quotes
    if quotes == "auto":
        quotes = layout.delimiter not in ("\t", NO_DELIMITER) or has_quoted_cells(
            lambda: _data_lines(file, wanted), layout.delimiter
        )

    def records() -> Iterator[Record]:
        for line, cells in _parse(file, _data_lines(file, wanted), layout.delimiter, quotes):
            is_comment = wanted.comments and "".join(cells).lstrip().startswith("#")
            if line > layout.header_line and filled(cells[layout.width :]) and not is_comment:
                raise MutaConError(
                    f"{file.path}, line {line}: {len(cells)} cells, but the table has "
                    f"{layout.width} columns. Put double quotes around a cell that contains "
                    f"{layout.delimiter!r}{file.options.or_set('delimiter')}."
                )
            yield line, cells

    return part_below_header(str(file.path), records, file.options, wanted)


def _data_lines(file: TextFile, wanted: Wanted) -> Iterator[str]:
    """Lines that hold no data are emptied, which keeps the numbering true."""
    for number, line in enumerate(file.lines(), start=1):
        is_comment = wanted.comments and line.lstrip().startswith("#")
        # DOS programs end a file with Ctrl-Z.
        is_marker = line == "\x1a" or (number == 1 and _EXCEL_HINT.fullmatch(line))
        yield "\n" if is_comment or is_marker else line


def _parse(
    file: TextFile, lines: Iterable[str], delimiter: str, quotes: bool, *, lenient: bool = False
) -> Iterator[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), file.options.max_line_chars))
    reader = csv.reader(
        lines,
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        skipinitialspace=delimiter in ",;|",
        strict=not lenient,
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise MutaConError(
            f"{file.path}, line {line}: a quoted cell does not end as it should ({error}). "
            f'Close it, and double any " inside it{file.options.or_set("quotes=false")}.'
        ) from error


@dataclass(frozen=True)
class _Layout:
    delimiter: str
    width: int = 1
    header_line: int = 0
    has_required: bool = False
    is_recognised: bool = False
    has_tight_header: bool = False
    has_prose_header: bool = False
    fit: float = 0  # the share of rows that have `width` cells


def _guess_layout(file: TextFile, wanted: Wanted, usual_delimiter: str) -> _Layout:
    head, size = [], 0
    for line in _data_lines(file, wanted):
        head.append(line)
        size += len(line)
        if size > _SAMPLE_CHARS or (len(head) > SAMPLE_ROWS and size > _SAMPLE_CHARS / 32):
            break
    chosen = DELIMITERS.get(file.options.delimiter, file.options.delimiter)
    if chosen == "auto" and (hint := _EXCEL_HINT.fullmatch("".join(islice(file.lines(), 1)))):
        chosen = hint[1]
    if chosen != "auto":
        return _measure(file, head, chosen, wanted)
    layouts = [_measure(file, head, mark, wanted) for mark in (usual_delimiter, *"\t,;|")]
    return max(
        (layout for layout in layouts if _divides(layout, head)),
        key=lambda it: (it.has_required, it.is_recognised, it.header_line > 0, it.fit),
        default=_Layout(NO_DELIMITER),
    )


def _measure(file: TextFile, head: Sequence[str], delimiter: str, wanted: Wanted) -> _Layout:
    parsed = _parse(file, head, delimiter, file.options.quotes is not False, lenient=True)
    sample = sample_of(parsed, file.options, wanted)
    header_line, names = find_header(sample, file.options, wanted) or (0, [])
    rows = [cells for line, cells in sample if line >= header_line]
    widths = Counter(map(len, rows))
    width = len(names) or max(widths, key=widths.__getitem__, default=1)
    # Tabs that only indent or pad a line divide nothing.
    fitting = sum(len(cells) == width and (bool(names) or filled(cells) > 1) for cells in rows)
    return _Layout(
        delimiter,
        width,
        header_line,
        has_required=bool(names) and wanted.has_required(names),
        is_recognised=wanted.recognises(names),
        has_tight_header=bool(names) and _is_tight(head[header_line - 1], delimiter),
        has_prose_header=not all_names(names),
        fit=fitting / max(1, len(rows)),
    )


def _divides(layout: _Layout, head: Sequence[str]) -> bool:
    """Whether the mark separates cells."""
    if layout.width < 2:
        return False
    if layout.has_tight_header:
        return True
    if layout.header_line:
        is_first = not "".join(head[: layout.header_line - 1]).strip()
        fits = layout.is_recognised or (is_first and layout.fit == 1)
        return fits and not layout.has_prose_header
    lines = [line for line in head if line.strip()]
    is_usual = sum(_is_tight(line, layout.delimiter) for line in lines) >= 0.8 * len(lines)
    return layout.fit > 0.9 if layout.delimiter == "\t" else is_usual


def _is_tight(line: str, delimiter: str) -> bool:
    """Whether the line has the mark as prose would not: before no space, and in no number."""
    if delimiter not in ",;":
        return delimiter in line
    return bool(re.search(rf"{delimiter}(?! |\d{{3}}[ .,]|[\"”’'] )", line))


def has_quoted_cells(lines: Callable[[], Iterator[str]], delimiter: str) -> bool:
    """Spreadsheets quote the cells of a TSV file, but scripts leave quotation marks as text."""
    with suppress(csv.Error):
        records = csv.reader(lines(), delimiter=delimiter, strict=True)
        # A quotation that is left open swallows the rows after it.
        if not any("\n" in cell and "\t" in cell for cells in records for cell in cells):
            return True
    return any(re.search(r'(^|\t)"[^"\t]*""', line) for line in lines())
