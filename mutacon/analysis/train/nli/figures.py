"""Balanced accuracy over several seeds, and differences between models, with intervals."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from mutacon.analysis.train.nli.trials import Trial
from mutacon.core.stats import Estimate, wilson_interval

BEFORE, CONTROL, TRAINED = MODELS = ("before", "control", "trained")

_RESAMPLES = 2000
_AT_A_TIME = 100
_TAILS = (0.025, 0.975)


@dataclass(frozen=True)
class Outcome:
    """By model, each seed's answers to one test set. There may be no control."""

    trial: Trial
    answers: dict[str, list[list[str | None]]]

    @property
    def models(self) -> list[str]:
        return [model for model in MODELS if model in self.answers]

    @property
    def reference(self) -> str:
        """What the trained model is held against."""
        return CONTROL if CONTROL in self.answers else BEFORE

    def hits(self, model: str) -> np.ndarray:
        """A row for each seed."""
        return (np.array(self.answers[model]) == np.array(self.trial.gold)).astype(float)

    def accuracy(self, model: str) -> Estimate:
        found = balanced_over_seeds(self.hits(model), self.trial)
        if not math.isclose(found.low, found.high):
            return found
        # Resampling shows no doubt where every answer is right, or every answer the same.
        passages = len({row.source_id for row in self.trial.rows})
        return Estimate(found.value, *wilson_interval(found.value * passages, passages), found.rows)

    def gain_over(self, other: np.ndarray) -> Estimate:
        """Paired by row and by seed."""
        return balanced_over_seeds(self.hits(TRAINED) - other, self.trial)

    @property
    def gain(self) -> Estimate:
        return self.gain_over(self.hits(self.reference))

    def metrics(self) -> dict[str, Any]:
        estimates = {model: self.accuracy(model) for model in self.models}
        estimates["gain"] = self.gain
        trial = self.trial
        return {
            **dict.fromkeys(MODELS),
            **{name: estimate.value for name, estimate in estimates.items()},
            "gain_over": self.reference,
            "intervals": {name: [each.low, each.high] for name, each in estimates.items()},
            "by_seed": {
                model: [_balanced(hits, trial) for hits in self.hits(model)]
                for model in self.models
                if model != BEFORE
            },
            "accuracy_by_kind": self._by_kind(),
            "labels": sorted(set(trial.gold)),
            "rows": len(trial.rows),
            "read_in_windows": sum(len(windows) > 1 for windows in trial.windows),
            "too_long": trial.too_long,
        }

    def _by_kind(self) -> dict[str, dict[str, float]]:
        kinds = np.array([row.kind for row in self.trial.rows])
        hits = {model: self.hits(model) for model in self.models}
        return {
            kind: {"rows": int((kinds == kind).sum())}
            | {model: float(found[:, kinds == kind].mean()) for model, found in hits.items()}
            for kind in sorted(set(kinds.tolist()) - {""})
        }


def balanced_over_seeds(values: np.ndarray, trial: Trial) -> Estimate:
    """The mean of each label's mean. Its interval resamples whole passages, and the seeds too."""
    labels, passages = _codes(trial.gold), _codes([row.source_id for row in trial.rows])
    sizes = np.zeros((passages.max() + 1, labels.max() + 1))
    sums = np.zeros((*sizes.shape, len(values)))
    np.add.at(sizes, (passages, labels), 1)
    np.add.at(sums, (passages, labels), values.T)
    generator = np.random.default_rng(0)

    def draw(count: int) -> np.ndarray:
        return generator.multinomial(count, np.full(count, 1 / count), _AT_A_TIME) / count

    def means(by_passage: np.ndarray, by_seed: np.ndarray) -> np.ndarray:
        rows = by_passage @ sizes
        totals = np.einsum("dls,ds->dl", np.tensordot(by_passage, sums, 1), by_seed)
        # A draw may hold no row of a rare label.
        return np.nanmean(totals / np.where(rows > 0, rows, np.nan), axis=1)

    drawn = [means(draw(len(sizes)), draw(len(values))) for _ in range(_RESAMPLES // _AT_A_TIME)]
    low, high = np.quantile(drawn, _TAILS).tolist()
    value = _balanced(values.mean(axis=0), trial)
    return Estimate(value, min(low, value), max(high, value), len(labels))


def _balanced(values: np.ndarray, trial: Trial) -> float:
    labels = _codes(trial.gold)
    return float((np.bincount(labels, values) / np.bincount(labels)).mean())


def _codes(names: list[str]) -> np.ndarray:
    return np.unique(names, return_inverse=True)[1]
