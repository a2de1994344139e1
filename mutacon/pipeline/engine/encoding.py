"""A shard as Parquet bytes, which is how it travels between disk and workers."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.parquet as pq

from mutacon.core import schemas
from mutacon.pipeline.stages.shard import KEPT, Counts, Progress, Shard, ShardTask

CANDIDATE_TABLES = {
    "rows": schemas.CANDIDATES,
    "rejects": schemas.CANDIDATE_REJECTS,
    "squares": schemas.SQUARES,
    "square_rejects": schemas.SQUARE_REJECTS,
}
CLAIM_TABLES = {
    "claims": schemas.CLAIM_ROWS,
    "challenge": schemas.CLAIM_ROWS,
    "passage_rejects": schemas.PASSAGE_REJECTS,
}

ParquetBytes = Mapping[str, bytes]


@dataclass(frozen=True)
class EncodedShard:
    tables: ParquetBytes
    counts: Counts


def encode(shard: Shard, layout: Mapping[str, pa.Schema]) -> EncodedShard:
    tables = {}
    counts = +shard.tallies
    for table, schema in layout.items():
        rows = getattr(shard, table)
        sink = pa.BufferOutputStream()
        pq.write_table(pa.Table.from_pylist(rows, schema), sink, compression="zstd")
        tables[table] = sink.getvalue().to_pybytes()
        for row in rows:
            reason = row["reason"] if "reason" in schema.names else KEPT
            name = row.get("strategy") or row.get("kind") or row.get("config") or ""
            counts[table, name, reason] += row.get("count", 1)
    return EncodedShard(tables, counts)


def process(task: ShardTask, tables: ParquetBytes, progress: Progress) -> EncodedShard:
    """What every engine does with a shard."""
    rows = {
        table: pq.ParquetFile(pa.BufferReader(data)).read(use_threads=False).to_pylist()
        for table, data in tables.items()
    }
    return encode(task(Shard(**rows), progress), output_tables(task))


def output_tables(task: ShardTask) -> Mapping[str, pa.Schema]:
    """Claims go from the mutate stage straight to the release, since no model may choose them."""
    has_claims = task.name == "mutate" and task.settings.make.claims
    return CANDIDATE_TABLES | CLAIM_TABLES if has_claims else CANDIDATE_TABLES


def counts_to_json(counts: Counts) -> list[list[object]]:
    return [[*key, number] for key, number in sorted(counts.items())]


def counts_from_json(entries: Iterable[tuple[str, str, str, int]]) -> Counts:
    return Counter({(table, strategy, reason): n for table, strategy, reason, n in entries})


def total(counts: Counts, table: str, name: str | None = None, reason: str | None = None) -> int:
    return sum(
        number
        for key, number in counts.items()
        if key[0] == table and name in (None, key[1]) and reason in (None, key[2])
    )


def reasons(counts: Counts, table: str, name: str | None = None) -> dict[str, int]:
    found: Counter[str] = Counter()
    for (its_table, its_name, reason), number in counts.items():
        if its_table == table and name in (None, its_name):
            found[reason] += number
    return dict(sorted(found.items()))
