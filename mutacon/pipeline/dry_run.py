"""Estimates a run's rows, time and disk from a small sample of its source."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from mutacon.core.config.run import RunSettings
from mutacon.core.files import write_json
from mutacon.core.hashing import unit_hash
from mutacon.core.sampling import lowest_by_group
from mutacon.core.terminal import print_table, progress_bar, say
from mutacon.models.cache import bypassed
from mutacon.pipeline.checks import check_source
from mutacon.pipeline.engine.encoding import CANDIDATE_TABLES, CLAIM_TABLES, encode
from mutacon.pipeline.engine.local import usable_cores
from mutacon.pipeline.release.selection import Selection
from mutacon.pipeline.run import prepare
from mutacon.pipeline.sources.schemas import table_of
from mutacon.pipeline.sources.sharding import source_rows
from mutacon.pipeline.stages.filter import FilterTask
from mutacon.pipeline.stages.mutate import MutateTask
from mutacon.pipeline.stages.score import ScoreTask
from mutacon.pipeline.stages.shard import KEPT, Counts, Row, Shard, ShardTask, no_progress
from mutacon.pipeline.stages.squares import ROWS_PER_SQUARE

_TITLES = {
    "candidates": "candidates",
    "rows": "released rows",
    "disputed_rows": "disputed rows",
    "squares_scored": "squares scored",
    "claims_rows": "claims rows, before the cap",
    "challenge_rows": "challenge rows, before the cap",
}


@dataclass(frozen=True)
class Part:
    """What the mutants, or the claims, of the whole source would come to."""

    rows: dict[str, float]
    seconds: dict[str, float]
    disk: float


def estimate(settings: RunSettings) -> None:
    prepare(settings)
    started = time.perf_counter()
    sample, sizes = _sample_source(settings)
    seconds = {"source": time.perf_counter() - started}
    sentences = sizes["rows"]
    workers = min(usable_cores(), -(-sentences // settings.shard_size))
    parts = []
    if settings.make.mutants:
        parts.append(_mutants(settings, sample["rows"], sentences, workers))
    if settings.make.claims and "passages" in sample:
        parts.append(_claims(settings, sample["passages"], sizes["passages"], workers))
    rows = {name: round(count) for part in parts for name, count in part.rows.items()}
    seconds |= {name: value for part in parts for name, value in part.seconds.items()}
    megabytes = round(sum(part.disk for part in parts) / 1e6, 1)
    metrics = {"sentences": sentences, "sampled_sentences": len(sample["rows"]), **rows}
    metrics |= {"seconds": round(sum(seconds.values()))}
    write_json(
        settings.output_dir / "dry_run" / "metrics.json", metrics | {"disk_megabytes": megabytes}
    )
    print_table(
        f"Estimate from {len(sample['rows'])} of {sentences:,} sentences",
        ["figure", "expected"],
        [
            *((_TITLES[name], f"{count:,}") for name, count in rows.items()),
            *((f"time: {stage}", _duration(value)) for stage, value in seconds.items()),
            ("time: all", _duration(sum(seconds.values()))),
            ("disk", f"{megabytes:,} MB"),
        ],
    )
    say("Times are for this machine with an empty score cache. No release was written.")


def _mutants(settings: RunSettings, sample: list[Row], sentences: int, workers: int) -> Part:
    scale, seconds = sentences / len(sample), {}
    mutated, seconds["mutate"] = _timed(MutateTask(settings.without_claims), Shard(sample))
    squares = len(mutated.squares) * scale
    if settings.balanced.max_squares is not None:
        squares = min(squares, settings.balanced.max_squares)
    filtered, seconds["filter"] = _timed(FilterTask(settings, 1.0), Shard(mutated.rows))
    scored, seconds["score"] = _timed(ScoreTask(settings), Shard(filtered.rows))

    seconds["mutate"] *= scale / workers
    # A square costs the filter one more pair, and the scorer all but its first row.
    seconds["filter"] *= scale + squares / max(len(mutated.rows), 1)
    seconds["score"] *= scale + squares * (ROWS_PER_SQUARE - 1) / max(len(filtered.rows), 1)
    configs = Counter(map(Selection(settings, {}).config_of, scored.rows))
    rows = {
        "candidates": len(mutated.rows) * scale,
        "rows": configs["default"] * scale,
        "disputed_rows": configs["disputed"] * scale,
        "squares_scored": squares,
    }
    # The release holds the scored rows once more.
    return Part(rows, seconds, sum(map(_bytes, (mutated, filtered, scored, scored))) * scale)


def _claims(settings: RunSettings, sample: list[Row], passages: int, workers: int) -> Part:
    scale = passages / len(sample)
    made, seconds = _timed(MutateTask(settings), Shard(passages=sample))
    rows = {"claims_rows": len(made.claims) * scale, "challenge_rows": len(made.challenge) * scale}
    return Part(rows, {"claims": seconds * scale / workers}, 2 * _bytes(made) * scale)


def _sample_source(settings: RunSettings) -> tuple[dict[str, list[Row]], Counter[str]]:
    """A sample of the sentences and one of the passages, and how many the whole source has."""
    counts: Counts = Counter()

    def kept(rows: Iterator[Row]) -> Iterator[Row]:
        for row in rows:
            bar.update()
            counts[table_of(row), "", row.get("reason", KEPT)] += row.get("count", 1)
            if "reason" not in row:
                yield row

    with (
        source_rows(settings, with_passages=True) as rows,
        progress_bar("source", None, " lines") as bar,
    ):
        sample = lowest_by_group(
            kept(rows),
            settings.dry_run_sentences,
            rank=lambda row: unit_hash(settings.seed, "dry run", row["source_id"]),
            group=table_of,
        )
    check_source(counts, None)
    return sample


def _timed(task: ShardTask, shard: Shard) -> tuple[Shard, float]:
    """Loading the model is paid once a run, so one row goes first, off the clock."""
    with bypassed():
        task(Shard(shard.rows[:1], passages=shard.passages[:1]), no_progress)
        started = time.perf_counter()
        result = task(shard, no_progress)
        return result, time.perf_counter() - started


def _bytes(shard: Shard) -> int:
    """Without Parquet's fixed overhead, which would swamp a small sample."""
    tables = CANDIDATE_TABLES | CLAIM_TABLES
    full, empty = (encode(each, tables).tables for each in (shard, Shard()))
    return sum(len(full[table]) - len(empty[table]) for table in full)


def _duration(seconds: float) -> str:
    for unit, size in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:,.1f} {unit}"
    return f"{seconds:.0f} seconds"
