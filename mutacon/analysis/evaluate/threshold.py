"""Chooses a threshold on some passages, so that the others can give unflattered figures."""

import math
from collections.abc import Sequence

import numpy as np

from mutacon.core.hashing import unit_hash
from mutacon.errors import MutaConError
from mutacon.records import ENTAILMENT, Pair


def fitting_part(rows: Sequence[Pair], share: float, seed: int) -> list[bool]:
    """Whether each row helps to choose the threshold. No passage lies in both parts."""
    sources = sorted({row.source_id for row in rows}, key=lambda it: unit_hash(seed, "fit", it))
    chosen = set(sources[: max(1, min(round(share * len(sources)), len(sources) - 1))])
    part = [row.source_id in chosen for row in rows]
    if len({(side, row.label == ENTAILMENT) for side, row in zip(part, rows, strict=True)}) < 4:
        raise MutaConError(
            f"threshold=fit needs supported and unsupported rows in each of two parts, and "
            f"{len(rows):,} rows of {len(sources):,} passages are too few for that. Use more rows, "
            "or give the threshold as a number."
        )
    return part


def fit_threshold(
    scores: Sequence[float], truths: Sequence[bool], false_alarm_rate: float | None
) -> float:
    """The best balance, or the highest with no more false alarms than that rate.

    A row without an answer has an infinite score, on the wrong side of any threshold.
    """
    values, is_true = np.array(scores, dtype=float), np.array(truths, dtype=bool)
    supported, unsupported = np.sort(values[is_true]), np.sort(values[~is_true])
    steps = np.unique(values[np.isfinite(values)])
    alarms = supported.searchsorted(steps) / len(supported)
    if false_alarm_rate is not None:
        within = steps[alarms <= false_alarm_rate]
        return float(within[-1] if len(within) else steps[0])
    caught = unsupported.searchsorted(steps) / len(unsupported)
    best = int(np.argmax((caught - alarms).round(12)))
    if best == 0:
        return float(steps[0])
    # Midway in the gap, so that an unseen score falls on the side that it is nearer to.
    below, above = float(steps[best - 1]), float(steps[best])
    return max(below / 2 + above / 2, math.nextafter(below, above))
