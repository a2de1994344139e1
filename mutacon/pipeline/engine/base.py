"""What an engine is."""

from collections.abc import Generator, Iterable
from typing import Protocol

from mutacon.pipeline.engine.encoding import EncodedShard, ParquetBytes
from mutacon.pipeline.stages.shard import Progress, ShardTask

ShardInputs = Iterable[tuple[str, ParquetBytes]]
ShardResults = Generator[tuple[str, EncodedShard], None, None]


class Engine(Protocol):
    def run(
        self, task: ShardTask, shards: ShardInputs, count: int, progress: Progress
    ) -> ShardResults:
        """Process `count` named shards, a few at a time, and yield them in any order."""
        ...

    def close(self) -> None: ...
