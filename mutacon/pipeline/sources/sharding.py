"""Writes the source stage's shards."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mutacon.core.config.run import RunSettings
from mutacon.core.terminal import progress_bar
from mutacon.pipeline.engine.encoding import encode
from mutacon.pipeline.engine.store import WORK_FOLDER, StageDraft, shard_name
from mutacon.pipeline.sources.schemas import SOURCE_TABLES, table_of
from mutacon.pipeline.stages.shard import Row, Shard
from mutacon.pipeline.stages.source import read_source


def write_source(settings: RunSettings, draft: StageDraft) -> None:
    shard = Shard()
    with (
        source_rows(settings, with_passages=True) as rows,
        progress_bar("source", None, " lines") as bar,
    ):
        for row in rows:
            table = table_of(row)
            # A passage's sentences follow it, and stay in its shard.
            size = max(len(shard.rows), len(shard.passages), len(shard.rejects) // 10)
            if size >= settings.shard_size and table != "rows":
                draft.add(shard_name(len(draft.shards)), encode(shard, SOURCE_TABLES))
                shard = Shard()
            getattr(shard, table).append(row)
            bar.update()
    draft.add(shard_name(len(draft.shards)), encode(shard, SOURCE_TABLES))


@contextmanager
def source_rows(settings: RunSettings, *, with_passages: bool = False) -> Iterator[Iterator[Row]]:
    """The rows of all the source's tables, read with a scratch folder that is then removed."""
    max_words = settings.claims.max_words if with_passages else None
    work = settings.output_dir / WORK_FOLDER
    work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=work) as scratch:
        yield read_source(
            settings.source, settings.seed, settings.source_columns, Path(scratch), max_words
        )
