"""Reads a lexicon into rows that remember where they stand."""

import unicodedata
from functools import lru_cache
from pathlib import Path

from mutacon.core.hashing import file_hash
from mutacon.core.tables.paths import find_files, open_bytes
from mutacon.core.tables.reader import read_table
from mutacon.core.tables.table import name_key
from mutacon.core.terminal import warn
from mutacon.errors import MutaConError
from mutacon.records import LexiconRow

MAX_ROWS = 100_000
MAX_BYTES = 20_000_000
_USUAL_COLUMNS = ("word", "opposite", "phrase", "pos")
_LIMITS = (
    f"a lexicon may hold {MAX_ROWS:,} rows and {MAX_BYTES // 10**6} MB. "
    "Keep the entries that your text uses."
)
_column_key = lru_cache(name_key)


def read_lexicon(path: Path) -> list[LexiconRow]:
    """The rows of a file, a folder or a glob. Blank lines and `#` comments are skipped."""
    files = find_files(path)[0]
    for file in files:
        _check_size(file)
    rows = _rows(tuple((file, file_hash(file)) for file in files))
    if not rows:
        warn(f"the lexicon {path} has no entries. Its first line is read as the header.")
    return [LexiconRow(row.file, row.line, dict(row.cells)) for row in rows]


@lru_cache(maxsize=64)
def _rows(hashed_files: tuple[tuple[Path, str], ...]) -> list[LexiconRow]:
    """Mutants and claims, and the jobs of a sweep, read the same lexicons."""
    rows: list[LexiconRow] = []
    size = 0
    # One file at a time, as each may have other columns.
    for file, _ in hashed_files:
        for row in read_table(file, likely=_USUAL_COLUMNS, comments=True):
            size += sum(map(len, row.values()))
            if len(rows) == MAX_ROWS or size > MAX_BYTES:
                raise row.error(_LIMITS)
            cells = {_column_key(name): _plain(cell) for name, cell in row.items()}
            rows.append(LexiconRow(row.file, row.line, cells))
    return rows


def _check_size(file: Path) -> None:
    with open_bytes(file) as stream:
        stream.seek(MAX_BYTES)
        if stream.read(1):
            raise MutaConError(f"{file} is too large: {_LIMITS}")


def _plain(cell: str) -> str:
    """Without the differences that nobody can see: split accents, and no-break spaces."""
    return unicodedata.normalize("NFC", cell).replace("\xa0", " ").strip()
