"""A shard in memory, and what a stage that works on one looks like."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol

from mutacon.core.config.run import RunSettings

Row = dict[str, Any]
Progress = Callable[[int], object]
# Rows by (table, name, reason). The name is that of a strategy, a kind or a config, or is empty.
Counts = Counter[tuple[str, str, str]]

# The reasons that more than one module knows.
KEPT = "kept"
EXCLUDED = "excluded"
TOO_LONG = "too_long"
STRATEGY_ERROR = "strategy_error"
REWRITE_ERROR = "rewrite_error"
KIND_ERROR = "kind_error"
# What `Shard.tallies` counts: (PASSED_OVER, "", reason) and (SCORED_ON, device, precision).
PASSED_OVER = "passed_over"
SCORED_ON = "scored_on"


@dataclass
class Shard:
    rows: list[Row] = field(default_factory=list)
    rejects: list[Row] = field(default_factory=list)
    squares: list[Row] = field(default_factory=list)
    square_rejects: list[Row] = field(default_factory=list)
    passages: list[Row] = field(default_factory=list)
    claims: list[Row] = field(default_factory=list)
    challenge: list[Row] = field(default_factory=list)
    passage_rejects: list[Row] = field(default_factory=list)
    tallies: Counts = field(default_factory=Counter)  # of things that have no rows


class ShardTask(Protocol):
    """Small and picklable, so that an engine can send it to a worker."""

    name: ClassVar[str]
    settings: RunSettings

    def __call__(self, shard: Shard, progress: Progress) -> Shard:
        """`progress` is told how many of `shard.rows` have just been finished."""
        ...


def rejected(row: Row, reason: str, detail: str | None = None) -> Row:
    return row | {"reason": reason, "detail": detail}


def no_progress(_rows: int) -> None:
    """For work that nobody watches."""
