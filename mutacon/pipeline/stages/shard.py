"""A shard in memory, and what a stage that works on one looks like."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol

from mutacon.core.config.run import RunSettings

Row = dict[str, Any]
Progress = Callable[[int], object]


@dataclass
class Shard:
    rows: list[Row] = field(default_factory=list)
    rejects: list[Row] = field(default_factory=list)
    squares: list[Row] = field(default_factory=list)
    square_rejects: list[Row] = field(default_factory=list)
    passages: list[Row] = field(default_factory=list)


class ShardTask(Protocol):
    """Small and picklable, so that an engine can send it to a worker."""

    name: ClassVar[str]

    @property
    def settings(self) -> RunSettings: ...

    def __call__(self, shard: Shard, progress: Progress) -> Shard:
        """`progress` is told how many of `shard.rows` have just been finished."""
        ...


def rejected(row: Row, reason: str, detail: str | None = None) -> Row:
    return row | {"reason": reason, "detail": detail}


def no_progress(_rows: int) -> None:
    """For work that nobody watches."""
