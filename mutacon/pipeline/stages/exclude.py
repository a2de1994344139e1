"""Leaves strategies out of a mutated shard.

Excluded strategies run too, and their rows are then rejected. That way `exclude` can change no
other strategy's rows, and an ablation can re-cut a finished stage without parsing again.
"""

from dataclasses import dataclass, replace
from typing import ClassVar

from mutacon.core.config.run import RunSettings
from mutacon.pipeline.stages.shard import EXCLUDED, Progress, Row, Shard, rejected


@dataclass
class ExcludeTask:
    """Applies `exclude` to a mutated shard, whatever it excluded before."""

    name: ClassVar[str] = "mutate"
    settings: RunSettings

    def __call__(self, shard: Shard, progress: Progress) -> Shard:
        rows, rejects = self._cut(shard.rows, shard.rejects)
        squares, dropped = self._cut(shard.squares, shard.square_rejects)
        return replace(shard, rows=rows, rejects=rejects, squares=squares, square_rejects=dropped)

    def _cut(self, kept: list[Row], rejects: list[Row]) -> tuple[list[Row], list[Row]]:
        restored = [row for row in rejects if row["reason"] == EXCLUDED]
        rows = sorted(kept + restored, key=lambda row: row["order"])
        exclude = self.settings.exclude
        return (
            [row for row in rows if row["strategy"] not in exclude],
            [row for row in rejects if row["reason"] != EXCLUDED]
            + [rejected(row, EXCLUDED) for row in rows if row["strategy"] in exclude],
        )
