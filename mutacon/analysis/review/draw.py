"""Draws a sample, stratified by strategy or kind, in one pass and bounded memory."""

from collections import Counter, deque
from collections.abc import Iterable
from operator import attrgetter

from mutacon.core.hashing import unit_hash
from mutacon.core.sampling import lowest_by_group
from mutacon.records import Pair

_LARGEST_GROUP = 8


def draw(
    pairs: Iterable[Pair], size: int, minimum: int, seed: int
) -> tuple[dict[str, int], list[Pair]]:
    """The rows that each kind has, and a shuffled sample. The input's order does not matter.

    It holds at most one row of a group, as two would give each other's labels away.
    """
    ranked, population = lowest_by_group(
        pairs,
        size * _LARGEST_GROUP,
        lambda pair: unit_hash(seed, "review", pair.premise, pair.hypothesis),
        attrgetter("kind"),
    )
    waiting = {kind: deque(rows) for kind, rows in ranked.items()}
    drawn: Counter[str] = Counter()
    sample: dict[tuple[str, str], Pair] = {}
    groups = set()
    while len(sample) < size and any(waiting.values()):
        # First evenly, up to the minimum, then to whichever is furthest below its share.
        *_, kind = min(
            (min(drawn[kind], minimum), (drawn[kind] + 0.5) / population[kind], kind)
            for kind, rows in waiting.items()
            if rows
        )
        pair = waiting[kind].popleft()
        texts = pair.premise, pair.hypothesis
        if texts not in sample and (pair.group_id is None or pair.group_id not in groups):
            sample[texts] = pair
            groups.add(pair.group_id)
            drawn[kind] += 1
    return dict(sorted(population.items())), shuffled(sample.values(), seed)


def shuffled(pairs: Iterable[Pair], seed: int) -> list[Pair]:
    """By a fresh hash: in the order of rank, a rare strategy's rows would gather at the end."""
    return sorted(pairs, key=lambda pair: unit_hash(seed, "order", pair.premise, pair.hypothesis))
