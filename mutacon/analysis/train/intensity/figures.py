"""How close the student comes to the scorer, beside a baseline that reads no text."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np
from scipy.stats import spearmanr

from mutacon.analysis.train.intensity.data import MUTANT, ScoredPair

# Each model's column, and its name on the screen. Only an NLI checkpoint can answer untrained.
MODELS = {"student": "student", "untrained": "before training", "baseline": "strategy mean"}


def strategy_means(train: Sequence[ScoredPair], test: Sequence[ScoredPair]) -> list[float]:
    """For each test pair, the training mean of its kind and strategy, else of all mutants."""
    groups = defaultdict(list)
    for pair in train:
        groups[pair.kind, pair.strategy].append(pair.contradiction)
    means = {group: fmean(scores) for group, scores in groups.items()}
    overall = fmean(pair.contradiction for pair in train if pair.kind == MUTANT)
    return [means.get((pair.kind, pair.strategy), overall) for pair in test]


def closeness(
    scores: Sequence[float], predicted: Sequence[float], threshold: float
) -> dict[str, float | None]:
    truth, guess = np.array(scores), np.array(predicted)
    can_rank = np.ptp(truth) > 0 and np.ptp(guess) > 0
    return {
        "mean_absolute_error": float(np.abs(truth - guess).mean()),
        "spearman": float(spearmanr(truth, guess).statistic) if can_rank else None,
        "agreement": float(((truth >= threshold) == (guess >= threshold)).mean()),
    }


def compare(rows: Sequence[dict[str, Any]], threshold: float) -> dict[str, Any]:
    """Mutants stand apart, because the easy controls would flatter any correlation."""

    def measure(some: Sequence[dict[str, Any]]) -> dict[str, Any]:
        scores = [row["contradiction_score"] for row in some]
        return {"rows": len(some)} | {
            model: closeness(scores, [row[model] for row in some], threshold)
            for model in MODELS
            if model in some[0]
        }

    def by(column: str, some: Sequence[dict[str, Any]]) -> dict[str, Any]:
        names = sorted({row[column] for row in some})
        return {name: measure([row for row in some if row[column] == name]) for name in names}

    mutants = [row for row in rows if row["kind"] == MUTANT]
    return {
        "mutants": measure(mutants),
        "all": measure(rows),
        "by_strategy": by("strategy", mutants),
        "by_kind": by("kind", [row for row in rows if row["kind"] != MUTANT]),
    }
