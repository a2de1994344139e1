"""Sampling and folds. Both move whole source sentences, and neither depends on row order."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TypeVar

from scipy.cluster.hierarchy import DisjointSet

from mutacon.analysis.audit.examples import AuditRow, Task
from mutacon.core.config.audit import AuditSettings
from mutacon.core.hashing import unit_hash
from mutacon.core.sampling import lowest_whole_groups

RowT = TypeVar("RowT")


@dataclass(frozen=True)
class AuditSet:
    """Examples to measure. With no `train`, `test` is measured by cross-validation."""

    task: Task
    test: list[AuditRow]
    total_rows: int  # rows that could have been measured, before sampling
    train: list[AuditRow] | None = None
    dev: list[AuditRow] | None = None
    left_out: dict[str, dict[str, int]] = field(default_factory=dict)  # by split, then reason


@dataclass(frozen=True)
class Fold:
    """A model learns from `train`, is calibrated on `dev` and is measured on `test`."""

    train: list[AuditRow]
    dev: list[AuditRow]
    test: list[AuditRow]


def sample_by_source(
    rows: Iterable[RowT], source_of: Callable[[RowT], str], limit: int | None, seed: int
) -> tuple[list[RowT], int]:
    """At most `limit` rows, of the sources with the lowest hashes, and the number of rows seen."""
    rank_of = lru_cache(maxsize=1024)(lambda source: unit_hash(seed, "sample", source))
    return lowest_whole_groups(rows, limit, lambda row: rank_of(source_of(row)))


def join_sources(examples: Sequence[AuditRow]) -> list[AuditRow]:
    """The examples, sorted, with one name for sources that have a sentence in common."""
    sources = DisjointSet({example.source for example in examples})
    first_holder: dict[str, str] = {}
    for example in examples:
        holder = first_holder.setdefault(example.source_sentence, example.source)
        sources.merge(holder, example.source)
    names: dict[str, str] = {}
    for group in sources.subsets():
        names.update(dict.fromkeys(group, min(group)))
    return sorted(replace(example, source=names[example.source]) for example in examples)


def make_folds(data: AuditSet, settings: AuditSettings, seed: int) -> list[Fold]:
    if data.train is None:
        sources = _by_label_mix(data.test, seed)
        count = min(settings.folds, len(sources))
        parts = [_part(data.test, set(sources[start::count])) for start in range(count)]
    elif data.dev:
        return [Fold(data.train, data.dev, data.test)]
    else:
        parts = [(data.test, data.train)]
    return [_hold_out_dev(rest, test, settings, seed) for test, rest in parts]


def shortage(data: AuditSet, settings: AuditSettings) -> str | None:
    """Why the set is too small to measure, or None."""
    for name, examples in (("", data.test), ("training ", data.train)):
        if examples is None:
            continue
        sources = len({example.source for example in examples})
        if len(examples) < settings.min_rows or sources < settings.min_sources:
            return (
                f"too few rows: {len(examples)} {name}rows from {sources} source sentences; an "
                f"audit needs {settings.min_rows} from {settings.min_sources}"
            )
    return None


def _hold_out_dev(
    examples: list[AuditRow], test: list[AuditRow], settings: AuditSettings, seed: int
) -> Fold:
    wanted = min(settings.dev_share * len(examples), settings.max_dev_rows or len(examples))
    sizes = Counter(example.source for example in examples)
    chosen: set[str] = set()
    for source in _shuffled_sources(examples, seed, "dev")[:-1]:
        if wanted <= 0:
            break
        chosen.add(source)
        wanted -= sizes[source]
    dev, train = _part(examples, chosen)
    return Fold(train, dev, test)


def _by_label_mix(examples: Sequence[AuditRow], seed: int) -> list[str]:
    """Sources with the same labels side by side, so that dealing them out balances the folds.

    A fold with too much of one label leaves too little of it to train on, which would pull every
    weak model below chance.
    """
    labels = defaultdict(list)
    for example in examples:
        labels[example.source].append(example.label)
    return sorted(
        _shuffled_sources(examples, seed, "fold"), key=lambda source: sorted(labels[source])
    )


def _shuffled_sources(examples: Sequence[AuditRow], seed: int, purpose: str) -> list[str]:
    sources = {example.source for example in examples}
    return sorted(sources, key=lambda source: unit_hash(seed, purpose, source))


def _part(examples: Sequence[AuditRow], sources: set[str]) -> tuple[list[AuditRow], list[AuditRow]]:
    return (
        [example for example in examples if example.source in sources],
        [example for example in examples if example.source not in sources],
    )
