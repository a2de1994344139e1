"""Answers that were made elsewhere, for rows that `evaluate` exported."""

import re
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any

from mutacon.core.config.table import TableOptions
from mutacon.core.tables.sheets import read_sheet
from mutacon.core.tables.table import Row
from mutacon.errors import MutaConError
from mutacon.models.cache import Progress
from mutacon.models.checkers.base import Answers, Prediction, describe_row, quote
from mutacon.records import Pair

_SAME_ROWS = "Score the rows that this command exports when model.file is left out."


class ScoresPredictor:
    """`all_ids` also gives the ids that `limit` and `splits` leave out, which are no mistake."""

    def __init__(
        self, path: Path, options: TableOptions, all_ids: Callable[[], Collection[str]]
    ) -> None:
        self._path, self._options, self._all_ids = path, options, all_ids

    def describe(self) -> dict[str, Any]:
        return {"file": str(self._path)}

    def predict(self, rows: Sequence[Pair], progress: Progress) -> Answers:
        lines = self._read()
        others = lines.keys() - {row.id for row in rows}
        if others and (unknown := others.difference(self._all_ids())):
            first = next(name for name in lines if name in unknown)
            raise lines[first].error(
                f"the id {quote(first)} belongs to no row ({len(unknown):,} such ids in all). "
                f"{_SAME_ROWS}"
            )
        for position, row in enumerate(rows):
            if row.id in lines:
                progress(1)
                yield position, _prediction(lines[row.id], row)
        if missing := [row for row in rows if row.id not in lines]:
            raise MutaConError(
                f"{self._path} is missing the scores of {len(missing):,} of {len(rows):,} rows. "
                f"{_SAME_ROWS} The first is:{describe_row(missing[0])}"
            )

    def _read(self) -> dict[str, Row]:
        lines: dict[str, Row] = {}
        for line in read_sheet(self._path, self._options, required=("id", "score")):
            name = line["id"].strip()
            if earlier := lines.get(name):
                raise line.error(
                    f"the id {quote(name)} is repeated from line {earlier.line}. Keep one score."
                )
            lines[name] = line
        return lines


def _prediction(line: Row, row: Pair) -> Prediction:
    cell = line["score"].strip()
    try:
        # Spreadsheets in many languages save 0.9 as 0,9, but 1,250 could be either number.
        is_ambiguous = re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", cell)
        answer: object = float(cell if is_ambiguous else cell.replace(",", "."))
    except ValueError:
        answer = cell
    if prediction := Prediction.from_answer(answer):
        return prediction
    raise line.error(
        f"the score is {quote(cell)}. Give a finite number such as 0.9 (higher is better "
        f"supported), true or false, or a label.{describe_row(row)}"
    )
