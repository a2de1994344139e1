"""Estimates a run's rows, time and disk from a small sample of its source."""

import heapq
import time
from collections import Counter
from collections.abc import Iterator

from mutacon.core.config.run import RunSettings
from mutacon.core.files import write_json
from mutacon.core.hashing import unit_hash
from mutacon.core.terminal import print_table, progress_bar, say
from mutacon.models.cache import bypassed
from mutacon.pipeline.checks import check_source
from mutacon.pipeline.engine.encoding import CANDIDATE_TABLES, KEPT, encode
from mutacon.pipeline.engine.local import usable_cores
from mutacon.pipeline.release.selection import Selection
from mutacon.pipeline.run import prepare
from mutacon.pipeline.sources.sharding import source_rows
from mutacon.pipeline.stages.filter import FilterTask
from mutacon.pipeline.stages.mutate import MutateTask
from mutacon.pipeline.stages.score import ScoreTask
from mutacon.pipeline.stages.shard import Row, Shard, ShardTask, no_progress
from mutacon.pipeline.stages.squares import ROWS_PER_SQUARE


def estimate(settings: RunSettings) -> None:
    prepare(settings)
    started = time.perf_counter()
    sample, sentences = _sample_source(settings)
    seconds = {"source": time.perf_counter() - started}
    scale = sentences / len(sample)

    mutated, seconds["mutate"] = _timed(MutateTask(settings), Shard(sample))
    squares = len(mutated.squares) * scale
    if settings.balanced.max_squares is not None:
        squares = min(squares, settings.balanced.max_squares)
    filtered, seconds["filter"] = _timed(FilterTask(settings, 1.0), Shard(mutated.rows))
    scored, seconds["score"] = _timed(ScoreTask(settings), Shard(filtered.rows))

    shards = -(-sentences // settings.shard_size)
    seconds["mutate"] *= scale / min(usable_cores(), shards)
    # A square costs the filter one more pair, and the scorer all but its first row.
    seconds["filter"] *= scale + squares / max(len(mutated.rows), 1)
    seconds["score"] *= scale + squares * (ROWS_PER_SQUARE - 1) / max(len(filtered.rows), 1)
    configs = Counter(map(Selection(settings, {}).config_of, scored.rows))
    # The release holds the scored rows once more.
    disk = sum(map(_bytes, (mutated, filtered, scored, scored))) * scale
    metrics = {
        "sentences": sentences,
        "sampled_sentences": len(sample),
        "candidates": round(len(mutated.rows) * scale),
        "rows": round(configs["default"] * scale),
        "disputed_rows": round(configs["disputed"] * scale),
        "squares_scored": round(squares),
        "seconds": round(sum(seconds.values())),
        "disk_megabytes": round(disk / 1e6, 1),
    }
    write_json(settings.output_dir / "dry_run" / "metrics.json", metrics)
    print_table(
        f"Estimate from {len(sample)} of {sentences:,} sentences",
        ["figure", "expected"],
        [
            ("candidates", f"{metrics['candidates']:,}"),
            ("released rows", f"{metrics['rows']:,}"),
            ("disputed rows", f"{metrics['disputed_rows']:,}"),
            ("squares scored", f"{metrics['squares_scored']:,}"),
            *((f"time: {stage}", _duration(value)) for stage, value in seconds.items()),
            ("time: all", _duration(sum(seconds.values()))),
            ("disk", f"{metrics['disk_megabytes']:,} MB"),
        ],
    )
    say("Times are for this machine with an empty score cache. No release was written.")


def _sample_source(settings: RunSettings) -> tuple[list[Row], int]:
    """Reads the whole source, since the number of usable sentences is what the rest scales by."""
    counts: Counter[tuple[str, str, str]] = Counter()

    def kept(rows: Iterator[Row]) -> Iterator[Row]:
        for row in rows:
            bar.update()
            if "reason" in row:
                counts["rejects", "", row["reason"]] += row.get("count", 1)
            else:
                counts["rows", "", KEPT] += 1
                yield row

    with source_rows(settings) as rows, progress_bar("source", None, " lines") as bar:
        sample = heapq.nsmallest(
            settings.dry_run_sentences,
            kept(rows),
            key=lambda row: unit_hash(settings.seed, "dry run", row["source_id"]),
        )
    check_source(counts, None)
    return sample, counts["rows", "", KEPT]


def _timed(task: ShardTask, shard: Shard) -> tuple[Shard, float]:
    """Loading the model is paid once a run, so one row goes first, off the clock."""
    with bypassed():
        task(Shard(shard.rows[:1]), no_progress)
        started = time.perf_counter()
        result = task(shard, no_progress)
        return result, time.perf_counter() - started


def _bytes(shard: Shard) -> int:
    """Without Parquet's fixed overhead, which would swamp a small sample."""
    full, empty = (encode(each, CANDIDATE_TABLES).tables for each in (shard, Shard()))
    return sum(len(full[table]) - len(empty[table]) for table in full)


def _duration(seconds: float) -> str:
    for unit, size in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:,.1f} {unit}"
    return f"{seconds:.0f} seconds"
