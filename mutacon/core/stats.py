"""Confidence intervals and agreement. Every interval is a 95% one."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import asdict, dataclass
from statistics import NormalDist

import numpy as np

_TAIL = 0.025
_Z = NormalDist().inv_cdf(1 - _TAIL)
_RESAMPLES = 2000
# With fewer clusters than this, a percentile bootstrap is too narrow.
_FEW_CLUSTERS = 30


@dataclass(frozen=True, slots=True)
class Estimate:
    """A share, its interval, and the number of rows behind it."""

    value: float
    low: float
    high: float
    rows: int

    def __str__(self) -> str:
        return f"{self.value:.3f} [{self.low:.3f}, {self.high:.3f}]"

    def as_dict(self) -> dict[str, float]:
        return {name: round(value, 4) for name, value in asdict(self).items()}


def wilson_interval(successes: float, total: int) -> tuple[float, float]:
    """The interval of a share of independent trials. No trials give (0, 1)."""
    if not 0 <= successes <= total:
        raise ValueError(f"{successes} successes in {total} trials")
    if total == 0:
        return 0.0, 1.0
    centre = (successes + _Z**2 / 2) / (total + _Z**2)
    half = _Z * math.sqrt(successes * (total - successes) / total + _Z**2 / 4) / (total + _Z**2)
    return (0.0 if successes == 0 else centre - half, 1.0 if successes == total else centre + half)


def cluster_bootstrap_interval(
    totals: Iterable[tuple[float, int]], seed: int = 0
) -> tuple[float, float]:
    """The interval of a mean, from each cluster's (sum of values, number of rows).

    Whole clusters are resampled, as rows made from one sentence succeed and fail together.
    The order of the clusters does not matter.
    """
    kinds = Counter(totals)
    sums, sizes = np.array(sorted(kinds), dtype=float).T
    draws = _resample([kinds[kind] for kind in sorted(kinds)], seed)
    return _central_range((draws @ sums) / (draws @ sizes))


def share_from_totals(totals: Iterable[tuple[int, int]], seed: int = 0) -> Estimate | None:
    """A share from each cluster's (hits, rows); None when there are no rows."""
    clusters = [(hits, rows) for hits, rows in totals if rows]
    if not clusters:
        return None
    rows = sum(size for _, size in clusters)
    value = sum(hits for hits, _ in clusters) / rows
    # Counting each cluster as one trial is the cautious reading.
    low, high = wilson_interval(value * len(clusters), len(clusters))
    if _FEW_CLUSTERS <= len(clusters) < rows and 0 < value < 1:
        low, high = cluster_bootstrap_interval(clusters, seed)
    return Estimate(value, min(low, value), max(high, value), rows)


def estimate_share(
    hits: Iterable[bool], clusters: Iterable[Hashable], seed: int = 0
) -> Estimate | None:
    """The share of true values, where `clusters` names each row's source sentence."""
    sums: Counter[Hashable] = Counter()
    sizes: Counter[Hashable] = Counter()
    for hit, cluster in zip(hits, clusters, strict=True):
        sums[cluster] += bool(hit)
        sizes[cluster] += 1
    return share_from_totals(((sums[cluster], size) for cluster, size in sizes.items()), seed)


def balanced_share(
    hits: Sequence[float], classes: Sequence[Hashable], clusters: Sequence[Hashable], seed: int = 0
) -> Estimate | None:
    """Balanced accuracy: the mean, over the true classes, of the share of hits in each."""
    if not hits:
        return None
    sums: dict[Hashable, float] = defaultdict(float)
    for hit, name in zip(hits, classes, strict=True):
        sums[name] += hit
    value = math.fsum(sums[name] / rows for name, rows in Counter(classes).items()) / len(sums)
    # The rarest class sets how much is known, and each of its clusters counts as one trial.
    trials = min(Counter(name for name, _ in set(zip(classes, clusters, strict=True))).values())
    low = high = value
    if trials >= _FEW_CLUSTERS:
        _, low, high = balanced_mean(hits, classes, clusters, seed)
    if math.isclose(low, high):
        low, high = wilson_interval(min(value, 1) * trials, trials)
    return Estimate(value, min(low, value), max(high, value), len(hits))


def estimate_auc(
    scores: Sequence[float], truths: Sequence[bool], clusters: Sequence[Hashable]
) -> Estimate | None:
    """The chance that a true row outscores a false one, a tie counting half. None with one class.

    The interval is DeLong's, with each cluster's terms added up, so it needs no resampling.
    """
    values, is_true = np.array(scores, dtype=float), np.array(truths, dtype=bool)
    if is_true.all() or not is_true.any():
        return None
    wins = _share_below(values[is_true], values[~is_true])
    losses = 1 - _share_below(values[~is_true], values[is_true])
    value = float(wins.mean())
    numbers: dict[Hashable, int] = {}
    cluster = np.array([numbers.setdefault(name, len(numbers)) for name in clusters])
    terms = np.empty(len(values))
    terms[is_true], terms[~is_true] = (wins - value) / len(wins), (losses - value) / len(losses)
    error = math.sqrt((np.bincount(cluster, terms) ** 2).sum())
    trials = min(len(set(cluster[side].tolist())) for side in (is_true, ~is_true))
    low, high = max(0.0, value - _Z * error), min(1.0, value + _Z * error)
    if trials < _FEW_CLUSTERS or math.isclose(low, high):
        low, high = wilson_interval(value * trials, trials)
    return Estimate(value, min(low, value), max(high, value), len(values))


def _share_below(values: np.ndarray, others: np.ndarray) -> np.ndarray:
    ordered = np.sort(others)
    return (ordered.searchsorted(values) + ordered.searchsorted(values, "right")) / 2 / len(others)


def balanced_mean(
    values: Sequence[float],
    classes: Sequence[Hashable],
    clusters: Sequence[Hashable],
    seed: int = 0,
) -> tuple[float, float, float]:
    """The mean of the classes' means, and its interval from resampling whole clusters.

    Give each row's difference between two models' hits for a paired interval.
    """
    columns = {name: column for column, name in enumerate(sorted(set(classes), key=str))}
    totals: dict[Hashable, list[float]] = defaultdict(lambda: [0.0] * (2 * len(columns)))
    for value, name, cluster in zip(values, classes, clusters, strict=True):
        totals[cluster][columns[name]] += value
        totals[cluster][columns[name] + len(columns)] += 1
    kinds, counts = zip(*sorted(Counter(map(tuple, totals.values())).items()), strict=True)
    draws = np.vstack([counts, _resample(counts, seed)])
    sums, sizes = np.hsplit(draws @ np.array(kinds), 2)
    whole = sizes.all(axis=1)
    means = (sums[whole] / sizes[whole]).mean(axis=1)
    return float(means[0]), *_central_range(means)


def cohen_kappa(a: Sequence[Hashable], b: Sequence[Hashable]) -> float | None:
    """Agreement beyond chance. None where it is undefined: no rows, or one label throughout."""
    from sklearn.metrics import cohen_kappa_score

    return float(cohen_kappa_score(a, b)) if len({*a, *b}) > 1 else None


def kappa_interval(a: Sequence[str], b: Sequence[str], seed: int = 0) -> tuple[float, float] | None:
    """A bootstrap interval for kappa. None when the rows show no variation to resample."""
    cells = sorted(Counter(zip(a, b, strict=True)).items())
    if len(cells) < 2 or all(first == second for (first, second), _ in cells):
        return None
    shares = _resample([count for _, count in cells], seed) / len(a)
    firsts, seconds = np.array([pair for pair, _ in cells]).T
    agreed = shares @ (firsts == seconds)
    by_chance = sum(
        shares[:, firsts == label].sum(axis=1) * shares[:, seconds == label].sum(axis=1)
        for label in sorted(set(a))
    )
    defined = ~np.isclose(by_chance, 1)
    return _central_range((agreed - by_chance)[defined] / np.subtract(1, by_chance)[defined])


def _resample(counts: Sequence[int], seed: int) -> np.ndarray:
    """How often each kind of item is drawn in each resample: the cost is in kinds, not items."""
    total = sum(counts)
    generator = np.random.default_rng(abs(seed))
    return generator.multinomial(total, np.divide(counts, total), size=_RESAMPLES)


def _central_range(values: np.ndarray) -> tuple[float, float]:
    low, high = np.quantile(values, [_TAIL, 1 - _TAIL])
    return float(low), float(high)
