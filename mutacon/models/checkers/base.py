"""What every checker is asked, and what it answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from mutacon.models.cache import Progress

Pair = tuple[str, str]

# What stands in place of a label when the model gave none.
TOO_LONG, UNPARSEABLE, REFUSED = NO_ANSWERS = ("too_long", "unparseable", "refused")
# A model whose only labels are entailment and not_entailment has no other way to object.
OBJECTIONS = ("contradiction", "not_entailment")


@dataclass(frozen=True, slots=True)
class Prediction:
    """`label` is the model's own, or one of NO_ANSWERS. `probability` is of contradiction."""

    label: str
    probability: float | None = None
    reply: str | None = None

    @classmethod
    def from_probabilities(cls, by_label: Mapping[Any, float]) -> "Prediction":
        probability = sum(by_label.get(label, 0.0) for label in OBJECTIONS)
        return cls(max(by_label, key=by_label.__getitem__), probability)


class Predictor(Protocol):
    def describe(self) -> dict[str, Any]:
        """What `metrics.json` records about the model."""

    def predict(self, pairs: Sequence[Pair], progress: Progress) -> Iterator[Prediction]:
        """One prediction a pair, in order."""
