"""Finds the header among the first rows of a CSV file or a worksheet."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import dropwhile, islice

from mutacon.core.config.table import TableOptions
from mutacon.core.tables.table import Part, Record, Wanted, name_key
from mutacon.core.terminal import warn
from mutacon.errors import MutaConError

SAMPLE_ROWS = 200
_MAX_TITLE_ROWS = 12


def filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def meaningful(records: Iterable[Record], wanted: Wanted) -> Iterator[Record]:
    """Without empty rows and, where they are allowed, comments."""
    for record in records:
        first = next(filter(None, map(str.strip, record[1])), None)
        if first is not None and not (wanted.comments and first.startswith("#")):
            yield record


def sample_of(records: Iterable[Record], options: TableOptions, wanted: Wanted) -> list[Record]:
    first_line = options.header if isinstance(options.header, int) else 0
    from_header = dropwhile(lambda record: record[0] < first_line, meaningful(records, wanted))
    return list(islice(from_header, SAMPLE_ROWS))


def find_header(sample: Sequence[Record], options: TableOptions, wanted: Wanted) -> Record | None:
    """None if the first full row is data."""
    if options.header is False or not sample:
        return None
    if options.header != "auto":
        return sample[0]
    top = sample[: _MAX_TITLE_ROWS + 1]
    width = _usual_width(sample)
    full = [record for record in top if _spans(record[1], width)]
    for record in [*full, *top]:
        if wanted.required and wanted.has_required(record[1]):
            return record
    for record in full:
        if wanted.recognises(record[1]) and (record is full[0] or all_names(record[1])):
            return record
    # A lone cell of several words is more likely a sentence without its full stop.
    if full and all_names(full[0][1]) and (width > 1 or len(" ".join(full[0][1]).split()) < 3):
        return full[0]
    return next((row for row in top if wanted.recognises(row[1]) and all_names(row[1])), None)


def _usual_width(sample: Sequence[Record]) -> int:
    widths = Counter(dropwhile(lambda width: width == 1, (filled(cells) for _, cells in sample)))
    return max(widths, key=lambda width: (widths[width], width), default=1)


def _spans(cells: Sequence[str], width: int) -> bool:
    # A data frame's index is a first column with no name.
    return filled(cells) + (not cells[0].strip()) >= width


def all_names(cells: Sequence[str]) -> bool:
    return all(map(_is_name, filter(None, map(str.strip, cells))))


def _is_name(cell: str) -> bool:
    words = len(cell.split())
    is_prose = words > 5 or (words > 1 and cell.rstrip("\"'”’").endswith((".", "!")))
    return not is_prose and (cell == "#" or any(map(str.isalpha, cell)))


def part_below_header(
    name: str, records: Callable[[], Iterator[Record]], options: TableOptions, wanted: Wanted
) -> Part:
    """The table in a grid of cells. A column without a name is named by its position."""
    sample = sample_of(records(), options, wanted)
    header_line, names = find_header(sample, options, wanted) or (0, [])
    if options.header not in ("auto", False, header_line):
        raise MutaConError(f"{name} has no header on line {options.header}. Check `header`.")
    if sample and sample[0][0] < header_line:
        warn(
            f"{name}: line {header_line} is read as the header, and the lines above it as a title. "
            f"If that is wrong, make the header the first line{options.or_set('header')}."
        )
    names = [cell.strip() for cell in names]
    body = [cells for line, cells in sample if line >= header_line]
    used = sorted({i for cells in body for i, cell in enumerate(cells) if cell.strip()})
    columns = [names[i] if i < len(names) and names[i] else str(i + 1) for i in used]
    keys = [name_key(cell) for cell in names]

    def rows() -> Iterator[Record]:
        for line, cells in meaningful(records(), wanted):
            # Files that were joined repeat their header.
            if line > header_line and not (_starts_like(cells, names) and _keys(cells) == keys):
                yield line, [cells[i] if i < len(cells) else "" for i in used]

    return Part(name, columns, rows)


def _starts_like(cells: Sequence[str], names: Sequence[str]) -> bool:
    return len(names) > 1 and cells[0].strip() == names[0]


def _keys(cells: Sequence[str]) -> list[str]:
    return [name_key(cell) for cell in cells]
