"""What a model said about each pair, and the file that keeps it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from mutacon.core.files import atomic_path
from mutacon.core.schemas import strings
from mutacon.models.checkers.base import APPROVALS, OBJECTIONS, SCORED, Prediction
from mutacon.records import CONTRADICTION, ENTAILMENT, NOT_ENTAILMENT, Pair

_SCHEMA = pa.schema(
    [
        *strings("model", "config", "id", "source_id", "group_id"),
        *strings("premise", "hypothesis", "strategy", "rewrite"),
        ("contradiction_score", pa.float64()),
        *strings("label", "prediction"),
        ("probability", pa.float64()),
        ("correct", pa.bool_()),
        *strings("reply", "kind", "why", "document"),
        ("score", pa.float64()),
        ("supported", pa.bool_()),
        ("fitted_on", pa.bool_()),
    ]
)
_ATTRIBUTES = {
    **{name: f"example.{name}" for name in Pair.__dataclass_fields__},
    **{name: f"prediction.{name}" for name in ("probability", "reply", "score")},
    "strategy": "example.kind",
    "prediction": "prediction.label",
}


@dataclass(frozen=True, slots=True)
class Outcome:
    """`supported` is the checker's verdict, if that was the question and it answered.

    A row that the threshold was `fitted_on` counts in no figure.
    """

    example: Pair
    prediction: Prediction
    correct: bool | None
    supported: bool | None = None
    fitted_on: bool = False

    @property
    def flagged(self) -> bool:
        return self.prediction.label in OBJECTIONS

    @property
    def is_entailed(self) -> bool:
        return self.example.label == ENTAILMENT

    @property
    def rank(self) -> float:
        """The support score, where a row without an answer gets the worst that it could have."""
        if self.prediction.answered:
            return self.prediction.support
        return float("-inf") if self.is_entailed else float("inf")


def judge_contradiction(example: Pair, prediction: Prediction, threshold: float) -> Outcome:
    """Contradiction or not, so that two-label and three-label models face one question."""
    prediction = _labelled(prediction, threshold)
    is_right = (prediction.label in OBJECTIONS) == (example.label == CONTRADICTION)
    return Outcome(example, prediction, example.label and prediction.answered and is_right)


def judge_support(
    example: Pair, prediction: Prediction, threshold: float, fitted_on: bool = False
) -> Outcome:
    supported = None
    if prediction.score is not None:
        supported = prediction.score >= threshold
    elif prediction.answered:
        supported = prediction.label in APPROVALS
    is_right = supported == (example.label == ENTAILMENT)
    return Outcome(example, _labelled(prediction, threshold), is_right, supported, fitted_on)


def _labelled(prediction: Prediction, threshold: float) -> Prediction:
    if prediction.label != SCORED:
        return prediction
    label = ENTAILMENT if prediction.support >= threshold else NOT_ENTAILMENT
    return replace(prediction, label=label)


def grouped(rows: Iterable[Outcome], key: Callable[[Outcome], Any]) -> dict[Any, list[Outcome]]:
    """In the order of the keys, without the rows that have none."""
    groups = defaultdict(list)
    for row in rows:
        if name := key(row):
            groups[name].append(row)
    return dict(sorted(groups.items()))


def write_predictions(path: Path, models: Mapping[str, Sequence[Outcome]]) -> None:
    with atomic_path(path) as temporary, pq.ParquetWriter(temporary, _SCHEMA) as writer:
        for model, outcomes in models.items():
            columns = {
                name: list(map(attrgetter(_ATTRIBUTES.get(name, name)), outcomes))
                for name in _SCHEMA.names[1:]
            }
            writer.write_table(pa.table({"model": [model] * len(outcomes), **columns}, _SCHEMA))
