"""What a model said about each pair, and the file that keeps it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from mutacon.analysis.evaluate.examples import Example
from mutacon.core.files import atomic_path
from mutacon.models.checkers.base import NO_ANSWERS, OBJECTIONS, Prediction

_SCHEMA = pa.schema(
    [
        *((name, pa.string()) for name in ("model", "config", "id", "source_id", "group_id")),
        *((name, pa.string()) for name in ("premise", "hypothesis", "strategy", "rewrite")),
        ("contradiction_score", pa.float64()),
        ("label", pa.string()),
        ("prediction", pa.string()),
        ("probability", pa.float64()),
        ("correct", pa.bool_()),
        ("reply", pa.string()),
    ]
)


@dataclass(frozen=True, slots=True)
class Outcome:
    example: Example
    prediction: Prediction

    @property
    def flagged(self) -> bool:
        return self.prediction.label in OBJECTIONS

    @property
    def correct(self) -> bool | None:
        """Contradiction or not, so that two-label and three-label models face one question."""
        if self.example.label is None:
            return None
        answered = self.prediction.label not in NO_ANSWERS
        return answered and self.flagged == (self.example.label == "contradiction")


def write_predictions(path: Path, models: Mapping[str, Sequence[Outcome]]) -> None:
    rows = [
        {
            **asdict(outcome.example),
            "model": model,
            "prediction": outcome.prediction.label,
            "probability": outcome.prediction.probability,
            "correct": outcome.correct,
            "reply": outcome.prediction.reply,
        }
        for model, outcomes in models.items()
        for outcome in outcomes
    ]
    with atomic_path(path) as temporary:
        pq.write_table(pa.Table.from_pylist(rows, _SCHEMA), temporary)
