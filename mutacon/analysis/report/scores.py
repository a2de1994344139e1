"""How many rows each threshold keeps, counted over every row in constant memory."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from mutacon.analysis.report.content import Pairs, batches

_STEPS = 100
_COLUMNS = ["strategy", "contradiction_score"]


@dataclass(frozen=True)
class ScoreCounts:
    """`kept[strategy][i]` rows score `thresholds[i]` or more."""

    thresholds: list[float]
    kept: dict[str, list[int]]


def count_scores(pairs: Pairs, threshold: float) -> ScoreCounts:
    thresholds = sorted({threshold, *(step / _STEPS for step in range(_STEPS + 1))})
    counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(thresholds), dtype=np.int64))
    for batch in batches(pairs, _COLUMNS):
        scored = batch.select(_COLUMNS).drop_null()
        strategies = scored["strategy"].dictionary_encode()
        codes = strategies.indices.to_numpy()
        steps = np.searchsorted(thresholds[1:], scored["contradiction_score"].to_numpy(), "right")
        for code, strategy in enumerate(strategies.dictionary.to_pylist()):
            counts[strategy] += np.bincount(steps[codes == code], minlength=len(thresholds))
    kept = {name: counts[name][::-1].cumsum()[::-1].tolist() for name in sorted(counts)}
    return ScoreCounts(thresholds, kept)
