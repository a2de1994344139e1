"""Scores sentence pairs with an NLI checkpoint, whose labels are read by name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mutacon.core.config.common import CommonSettings
from mutacon.core.config.models import NliSettings
from mutacon.errors import MutaConError
from mutacon.models.cache import Progress, ScoreCache
from mutacon.models.classifier import Classifier

_SPELLINGS = {
    "contradiction": ("contradict", "contradicts", "contradictory", "refutes", "refuted"),
    "neutral": ("not_enough_info", "nei"),
    "entailment": ("entail", "entails", "entailed", "supports", "supported"),
    "not_entailment": ("non_entailment", "no_entailment", "not_entailed"),
    "not_contradiction": ("non_contradiction", "no_contradiction"),
}
_LABELS = {spelling: label for label, others in _SPELLINGS.items() for spelling in (label, *others)}
_LABEL_SETS = (
    ["contradiction", "entailment", "neutral"],
    ["contradiction", "entailment"],
    ["contradiction", "not_contradiction"],
    ["entailment", "not_entailment"],
)


class NliScore(NamedTuple):
    contradiction: float
    neutral: float
    entailment: float


class NliModel:
    """Any NLI checkpoint, with two labels or three."""

    def __init__(self, settings: NliSettings, common: CommonSettings) -> None:
        self._classifier = Classifier(settings, common, "nli", int8=common.runtime.name == "fast")
        self.labels = resolve_labels(settings, self._classifier.labels)
        self.placement = self._classifier.placement

    @property
    def cache(self) -> ScoreCache:
        return self._classifier.cache

    def probabilities(
        self, pairs: Sequence[tuple[str, str]], progress: Progress | None = None
    ) -> list[dict[str, float] | None]:
        """By label, for each (premise, hypothesis). None stands for a pair that is too long."""
        examples = [(premise, hypothesis) for premise, hypothesis in pairs]
        return [
            None if row is None else dict(zip(self.labels, row, strict=True))
            for row in self._classifier.probabilities(examples, progress)
        ]


class NliScorer(NliModel):
    """An NLI checkpoint that can tell a contradiction from a mere lack of entailment."""

    def __init__(self, settings: NliSettings, common: CommonSettings) -> None:
        super().__init__(settings, common)
        if "contradiction" not in self.labels:
            raise MutaConError(
                f"{settings.checkpoint} cannot score contradictions: its label not_entailment "
                "covers neutral pairs too. Choose a checkpoint with a contradiction label."
            )

    def score(
        self, pairs: Sequence[tuple[str, str]], progress: Progress | None = None
    ) -> list[NliScore | None]:
        """None stands for a pair that is too long. `not_contradiction` counts as neutral."""
        return [
            None
            if row is None
            else NliScore(
                row["contradiction"],
                row.get("neutral", row.get("not_contradiction", 0.0)),
                row.get("entailment", 0.0),
            )
            for row in self.probabilities(pairs, progress)
        ]


def resolve_labels(settings: NliSettings, own_names: Sequence[str]) -> tuple[str, ...]:
    """The standard name of each output, from the config's map or else the checkpoint's names."""
    own = standard_labels(own_names)
    if settings.labels is None:
        if own is None:
            raise MutaConError(
                f"{settings.checkpoint} has the labels {', '.join(own_names)}, which do not say "
                "what it predicts. If it is an NLI model, name its outputs in order beside its "
                "`checkpoint` setting, as in 'nli.labels=[contradiction,neutral,entailment]'."
            )
        return own
    mapped = standard_labels(settings.labels)
    if mapped is None or len(mapped) != len(own_names):
        raise MutaConError(
            f"labels={settings.labels} does not fit {settings.checkpoint}, which has "
            f"{len(own_names)} outputs. Name each once, in order, from one of these sets: "
            f"{'; '.join(', '.join(labels) for labels in _LABEL_SETS)}."
        )
    if own not in (None, mapped):
        raise MutaConError(
            f"labels={settings.labels} disagrees with the names that {settings.checkpoint} gives "
            f"its outputs: {', '.join(own_names)}. Set labels=null, or correct its config.json."
        )
    return mapped


def standard_labels(names: Sequence[str]) -> tuple[str, ...] | None:
    """None unless the names are those of an NLI model."""
    labels = tuple(_LABELS.get(re.sub(r"[\s-]+", "_", name.strip().lower()), "") for name in names)
    return labels if sorted(labels) in _LABEL_SETS else None
