"""What a report is made from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import pyarrow as pa

from mutacon.core.parquet import read_batches

# Pairs lie in Parquet files, or in a table when they are in memory already.
Pairs: TypeAlias = Sequence[Path] | pa.Table


@dataclass(frozen=True)
class Audit:
    plots: Mapping[str, bytes]
    notes: Sequence[str]
    accuracies: Sequence[Sequence[str]]
    giveaways: Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Evaluation:
    """`models` holds each model's metrics by name, in the order of the pairs' `answers`."""

    models: Mapping[str, Mapping[str, Any]]
    leaderboard: Sequence[Sequence[str]]
    breakdown: Sequence[Sequence[str]]
    comparisons: Sequence[Sequence[str]]
    notes: Sequence[str]


@dataclass(frozen=True)
class Content:
    """`scored` feeds the histograms and the slider; `pairs`, by status, feeds the table."""

    title: str
    threshold: float
    scored: Pairs
    pairs: Mapping[str, Pairs]
    facts: Mapping[str, str] = field(default_factory=dict)
    funnel: Mapping[str, Any] | None = None
    audit: Audit | None = None
    evaluation: Evaluation | None = None
    notes: Sequence[str] = ()


def batches(pairs: Pairs, columns: Sequence[str] | None = None) -> Iterator[pa.RecordBatch]:
    """With at least `columns`, if given."""
    if isinstance(pairs, pa.Table):
        yield from pairs.to_batches()
        return
    for path in pairs:
        yield from read_batches(path, columns)
