"""What a report is made from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import pyarrow as pa

from mutacon.analysis.report.highlight import Marked
from mutacon.core.parquet import read_batches

# Pairs lie in Parquet files, or in a table when they are in memory already.
Pairs: TypeAlias = Sequence[Path] | pa.Table


@dataclass(frozen=True)
class Audit:
    plots: Mapping[str, bytes]
    notes: Sequence[str]
    accuracies: Sequence[Sequence[str]]
    giveaways: Mapping[str, Sequence[str]]


class Titled(NamedTuple):
    """A table as text cells, header first, of which the first `names` columns are no numbers."""

    key: str
    title: str
    table: list[list[str]]
    names: int = 1


class Figure(NamedTuple):
    name: str
    value: str
    interval: str
    meaning: str


@dataclass(frozen=True)
class Weakness:
    """A kind, and one real mistake on it."""

    title: str
    score: str
    passage: Marked
    claim: str
    mistake: str
    why: str | None


@dataclass(frozen=True)
class Verdict:
    """The first screen. `gate_passed` is None without a gate."""

    title: str
    figures: Sequence[Figure]
    threshold: str
    weakest: Sequence[Weakness]
    gate_passed: bool | None
    shortfalls: Sequence[str]


@dataclass(frozen=True)
class Evaluation:
    """`models` holds each model's metrics by name, in the order of the pairs' `answers`.

    `verdict` is of the best one, and `cautions` are the notes that bear on it.
    """

    models: Mapping[str, Mapping[str, Any]]
    tables: Sequence[Titled]
    notes: Sequence[str]
    verdict: Verdict | None
    cautions: Sequence[str]


@dataclass(frozen=True)
class Groups:
    """The groups of claims on the page, and the number of rows that they were drawn from."""

    shown: Sequence[Mapping[str, Any]]
    total: int

    @property
    def rows(self) -> int:
        return sum(len(group["rows"]) for group in self.shown)


@dataclass(frozen=True)
class Content:
    """`scored` feeds the histograms and the slider; `pairs`, by status, feeds the table."""

    title: str
    threshold: float = 0.0
    scored: Pairs = ()
    pairs: Mapping[str, Pairs] = field(default_factory=dict)
    groups: Groups | None = None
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
