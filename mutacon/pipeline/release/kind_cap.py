"""Chooses whole groups so that no kind holds more than its share of their rows."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

# A cap that leaves fewer groups than this, and fewer than half, would ruin a small set.
FEWEST_GROUPS = 30
# A passage's first group counts for more, so that a second one goes before a whole passage does.
_WORTH_OF_FIRST = 3
_SOLVER = {"mip_rel_gap": 1e-3, "node_limit": 1000}


class Mix(NamedTuple):
    """What the cap can tell groups apart by."""

    kinds: tuple[str, ...]  # of the rows, sorted
    is_first: bool


def quotas(groups: Mapping[Mix, int], max_share: float) -> dict[Mix, int] | None:
    """How many groups of each mix to keep. None if too few would be left."""
    rows = Counter[str]()
    for mix, count in groups.items():
        for kind in mix.kinds:
            rows[kind] += count
    if max(rows.values(), default=0) <= max_share * rows.total():
        return dict(groups)
    kept = _most_groups(dict(sorted(groups.items())), sorted(rows), max_share)
    return kept if sum(kept.values()) >= min(FEWEST_GROUPS, sum(groups.values()) / 2) else None


def _most_groups(groups: dict[Mix, int], kinds: list[str], max_share: float) -> dict[Mix, int]:
    """Dropping a group for one kind raises the others' shares, so they are solved together."""
    from scipy.optimize import Bounds, LinearConstraint, milp

    excess = [[mix.kinds.count(k) - max_share * len(mix.kinds) for mix in groups] for k in kinds]
    solution = milp(
        [-_WORTH_OF_FIRST if mix.is_first else -1 for mix in groups],
        integrality=np.ones(len(groups)),
        bounds=Bounds(0, list(groups.values())),
        constraints=LinearConstraint(excess, ub=0),
        options=dict(_SOLVER),
    ).x
    return {} if solution is None else dict(zip(groups, map(round, solution), strict=True))
