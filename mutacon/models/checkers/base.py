"""What every checker is asked, and what it answers."""

import math
import reprlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any, Protocol

from mutacon.core.labels import label_key, standard_label
from mutacon.errors import MutaConError
from mutacon.models.cache import Progress
from mutacon.records import CONTRADICTION, ENTAILMENT, NEUTRAL, NOT_ENTAILMENT, Pair

# What stands in place of a label when the model gave none.
TOO_LONG, UNPARSEABLE, REFUSED = NO_ANSWERS = ("too_long", "unparseable", "refused")
# The label of a bare number, until a threshold gives it one.
SCORED = "scored"
# A model whose only labels are entailment and not_entailment has no other way to object.
OBJECTIONS = (CONTRADICTION, NOT_ENTAILMENT)
APPROVALS = (ENTAILMENT, "not_contradiction")

_QUOTED_CHARACTERS = 300
_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = _QUOTED_CHARACTERS


@dataclass(frozen=True, slots=True)
class Prediction:
    """`label` is the model's own, or one of NO_ANSWERS, and then `advice` may say what to do.

    `probability` is of contradiction; `score` is higher for a better supported claim.
    `three_way` is true of a model that tells neutral from contradiction.
    """

    label: str
    probability: float | None = None
    reply: str | None = None
    score: float | None = None
    three_way: bool = False
    advice: str | None = None
    cached: bool = False

    @property
    def answered(self) -> bool:
        return self.label not in NO_ANSWERS

    @property
    def support(self) -> float:
        """The score, or 1 or 0 for a bare label."""
        return float(self.label in APPROVALS) if self.score is None else self.score

    @classmethod
    def from_probabilities(cls, by_label: Mapping[Any, float]) -> "Prediction":
        return cls(
            max(by_label, key=by_label.__getitem__),
            probability=sum(by_label.get(label, 0.0) for label in OBJECTIONS),
            score=sum(by_label.get(label, 0.0) for label in APPROVALS),
            three_way=NEUTRAL in by_label,
        )

    @classmethod
    def from_answer(cls, answer: Any) -> "Prediction | None":
        """From a finite number, a bool or a label. None for anything else."""
        if getattr(answer, "shape", None) == ():  # a scalar of numpy or torch
            answer = answer.item()
        if isinstance(answer, bool):
            return cls(ENTAILMENT if answer else NOT_ENTAILMENT)
        if isinstance(answer, Real | Decimal):
            return cls(SCORED, score=float(answer)) if math.isfinite(answer) else None
        if not isinstance(answer, str) or not (label := standard_label(answer)):
            return None
        is_nli = label in (NEUTRAL, CONTRADICTION) or label_key(answer).startswith("entail")
        return cls(label, reply=answer, three_way=is_nli)


Answers = Iterator[tuple[int, Prediction]]


class Predictor(Protocol):
    def describe(self) -> dict[str, Any]:
        """What `metrics.json` records about the model."""

    def predict(self, rows: Sequence[Pair], progress: Progress) -> Answers:
        """Each row's position and prediction, in any order."""


def quote(value: object) -> str:
    """A reply or a text on one line of a message."""
    return _SHORT.repr(value)


def describe_row(row: Pair) -> str:
    return (
        f"\n  row:        {row.id}"
        f"\n  premise:    {quote(row.premise)}"
        f"\n  hypothesis: {quote(row.hypothesis)}"
    )


def unreadable(who: str, answer: object, row: Pair) -> MutaConError:
    return MutaConError(
        f"{who} answered {quote(answer)}. An answer must be a finite number (higher is better "
        f"supported), a bool, or a label such as supported or contradiction.{describe_row(row)}"
    )
