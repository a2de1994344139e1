"""Paired tests between models that answered the same pairs."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from scipy.signal import convolve
from scipy.stats import binom

from mutacon.analysis.evaluate.metrics import in_config
from mutacon.analysis.evaluate.predictions import Outcome
from mutacon.core.stats import cluster_bootstrap_interval

_TESTED = {"accuracy": "balanced", "detection_rate": "default"}


def compare_models(models: Mapping[str, Sequence[Outcome]], seed: int) -> list[dict[str, Any]]:
    """Every two models on each headline figure, with Holm's correction within the figure."""
    comparisons = []
    for figure, config in _TESTED.items():
        rows = {name: in_config(outcomes, config) for name, outcomes in models.items()}
        tests: list[dict[str, Any]] = [
            {"figure": figure, "a": a, "b": b, **paired_test(rows[a], rows[b], seed)}
            for a, b in combinations(rows, 2)
            if rows[a]
        ]
        adjusted = 0.0
        for rank, test in enumerate(sorted(tests, key=lambda test: test["p_value"])):
            adjusted = max(adjusted, min(1.0, test["p_value"] * (len(tests) - rank)))
            test["adjusted_p_value"] = adjusted
        comparisons += tests
    return comparisons


def paired_test(a: Sequence[Outcome], b: Sequence[Outcome], seed: int) -> dict[str, Any]:
    """A two-sided permutation test that swaps the models' answers a source sentence at a time."""
    by_source = defaultdict(list)
    for first, second in zip(a, b, strict=True):
        by_source[first.example.source_id].append(bool(first.correct) - bool(second.correct))
    totals = sorted((sum(leads), len(leads)) for leads in by_source.values())
    leads = [lead for lead, _ in totals]
    return {
        "difference": sum(leads) / len(a),
        "interval": list(cluster_bootstrap_interval(totals, seed)),
        "p_value": sign_flip_p_value(leads),
        "sources": len(totals),
    }


def sign_flip_p_value(leads: Sequence[int]) -> float:
    """The exact chance of a sum this far from zero if each lead had a random sign.

    Leads of one size add up to a binomial, so the cost stays small where sampling would not.
    """
    # chances[n] is the chance that the negative leads add up to -n.
    chances = np.ones(1)
    for size, count in sorted(Counter(abs(lead) for lead in leads if lead).items()):
        spread = np.zeros(size * count + 1)
        spread[::size] = binom.pmf(np.arange(count + 1), count, 0.5)
        chances = convolve(chances, spread)
    minority = (sum(map(abs, leads)) - abs(sum(leads))) // 2
    return float(np.clip(2 * chances[: minority + 1].sum(), 0, 1))
