"""Samples by lowest rank: the input's order does not matter, and a larger one holds a smaller."""

import heapq
from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from operator import itemgetter
from typing import TypeVar

ItemT = TypeVar("ItemT")
GroupT = TypeVar("GroupT", bound=Hashable)


def lowest(items: Iterable[ItemT], size: int | None, rank: Callable[[ItemT], float]) -> list[ItemT]:
    """The `size` items of lowest rank, in that order. With no size, all of them as they come."""
    return list(items) if size is None else heapq.nsmallest(size, items, key=rank)


def lowest_by_group(
    items: Iterable[ItemT],
    size: int,
    rank: Callable[[ItemT], float],
    group: Callable[[ItemT], GroupT],
) -> tuple[dict[GroupT, list[ItemT]], Counter[GroupT]]:
    """Each group's `size` items of lowest rank, and how many items each group had."""
    population: Counter[GroupT] = Counter()
    kept: dict[GroupT, list[tuple[float, ItemT]]] = defaultdict(list)
    for item in items:
        name = group(item)
        population[name] += 1
        insort(kept[name], (rank(item), item), key=itemgetter(0))
        del kept[name][size:]
    return {name: [item for _, item in ranked] for name, ranked in kept.items()}, population


def lowest_whole_groups(
    items: Iterable[ItemT], limit: int | None, rank: Callable[[ItemT], float]
) -> tuple[list[ItemT], int]:
    """At most `limit` items, never parting those of one rank, and how many items there were."""
    kept: dict[float, list[ItemT]] = {}
    highest_first: list[float] = []
    ceiling, size, seen = float("inf"), 0, 0
    for item in items:
        seen += 1
        place = rank(item)
        if place >= ceiling:
            continue
        if place not in kept:
            heapq.heappush(highest_first, -place)
        kept.setdefault(place, []).append(item)
        size += 1
        if limit is not None and size > limit:
            ceiling = -heapq.heappop(highest_first)
            size -= len(kept.pop(ceiling))
    return [item for group in kept.values() for item in group], seen
