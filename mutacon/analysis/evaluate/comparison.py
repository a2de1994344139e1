"""Paired tests between models that answered the same pairs."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from mutacon.analysis.evaluate.contradiction import in_config
from mutacon.analysis.evaluate.predictions import Outcome
from mutacon.core.stats import balanced_mean, cluster_bootstrap_interval

# The exact test needs whole numbers, so a class's weight is rounded to this part of the lightest.
_WEIGHT_STEPS = 8


def compare_models(
    models: Mapping[str, Sequence[Outcome]], config: str | None, seed: int
) -> list[dict[str, Any]]:
    """Every two models on each headline figure, with Holm's correction within the figure."""
    tested = {"accuracy": "balanced", "detection_rate": "default"}
    test_pair = balanced_paired_test if config else paired_test
    comparisons = []
    for figure, name in ({"balanced_accuracy": config} if config else tested).items():
        rows = {model: in_config(outcomes, name) for model, outcomes in models.items()}
        tests: list[dict[str, Any]] = [
            {"figure": figure, "a": a, "b": b, **test_pair(rows[a], rows[b], seed)}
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


def balanced_paired_test(a: Sequence[Outcome], b: Sequence[Outcome], seed: int) -> dict[str, Any]:
    """The same test, where the supported rows weigh as much together as the unsupported ones."""
    leads = [bool(first.correct) - bool(second.correct) for first, second in zip(a, b, strict=True)]
    classes, sources = [row.is_entailed for row in a], [row.example.source_id for row in a]
    sizes = Counter(classes)
    weights = {name: round(_WEIGHT_STEPS * max(sizes.values()) / n) for name, n in sizes.items()}
    unit = math.gcd(*weights.values())
    by_source: Counter[str] = Counter()
    for lead, name, source in zip(leads, classes, sources, strict=True):
        by_source[source] += lead * weights[name] // unit
    difference, *interval = balanced_mean(leads, classes, sources, seed)
    return {
        "difference": difference,
        "interval": interval,
        "p_value": sign_flip_p_value(list(by_source.values())),
        "sources": len(by_source),
    }


def sign_flip_p_value(leads: Sequence[int]) -> float:
    """The exact chance of a sum this far from zero if each lead had a random sign.

    Leads of one size add up to a binomial, so the cost stays small where sampling would not.
    """
    from scipy.signal import convolve
    from scipy.stats import binom

    # chances[n] is the chance that the negative leads add up to -n.
    chances = np.ones(1)
    for size, count in sorted(Counter(abs(lead) for lead in leads if lead).items()):
        spread = np.zeros(size * count + 1)
        spread[::size] = binom.pmf(np.arange(count + 1), count, 0.5)
        chances = convolve(chances, spread)
    minority = (sum(map(abs, leads)) - abs(sum(leads))) // 2
    return float(np.clip(2 * chances[: minority + 1].sum(), 0, 1))
