"""A file of scored pairs, with the four columns of the published MutaCon dataset."""

from collections.abc import Iterator
from pathlib import Path

from mutacon.core.config.table import TableOptions
from mutacon.core.tables.reader import read_table
from mutacon.core.tables.table import Row

_TEXT_COLUMNS = ("text", "mutant", "strategy")
_SCORE = "contradiction_score"


def read_scored_pairs(path: Path, options: TableOptions) -> Iterator[tuple[str, str, str, float]]:
    """Text, mutant, strategy and contradiction score."""
    for row in read_table(path, options, required=(*_TEXT_COLUMNS, _SCORE)):
        text, mutant, strategy = (row[name].strip() for name in _TEXT_COLUMNS)
        if not (text and mutant and strategy):
            raise row.error("text, mutant or strategy is empty. Fill it in, or remove the row.")
        if text == mutant:
            raise row.error("text and mutant are the same. Correct or remove the row.")
        yield text, mutant, strategy, _score(row)


def _score(row: Row) -> float:
    try:
        # Spreadsheets in many languages save 0.9 as 0,9; between 0 and 1 that has one reading.
        if 0 <= (score := float(row[_SCORE].replace(",", "."))) <= 1:
            return score
    except ValueError:
        pass
    raise row.error(f"{_SCORE} is {row[_SCORE]!r}. Give a number from 0 to 1.")
