"""A shard as Parquet bytes, which is how it travels between disk and workers."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.parquet as pq

from mutacon.core import schemas
from mutacon.pipeline.stages.shard import Progress, Shard, ShardTask

KEPT = "kept"
CANDIDATE_TABLES = {
    "rows": schemas.CANDIDATES,
    "rejects": schemas.CANDIDATE_REJECTS,
    "squares": schemas.SQUARES,
    "square_rejects": schemas.SQUARE_REJECTS,
}

# Rows by (table, strategy, reason). A kept row's reason is KEPT; a source row's strategy is "".
Counts = Counter[tuple[str, str, str]]
ParquetBytes = Mapping[str, bytes]


@dataclass(frozen=True)
class EncodedShard:
    tables: ParquetBytes
    counts: Counts


def encode(shard: Shard, layout: Mapping[str, pa.Schema]) -> EncodedShard:
    tables = {}
    counts: Counts = Counter()
    for table, schema in layout.items():
        rows = getattr(shard, table)
        sink = pa.BufferOutputStream()
        pq.write_table(pa.Table.from_pylist(rows, schema), sink, compression="zstd")
        tables[table] = sink.getvalue().to_pybytes()
        for row in rows:
            reason = row["reason"] if "reason" in schema.names else KEPT
            counts[table, row.get("strategy", ""), reason] += row.get("count", 1)
    return EncodedShard(tables, counts)


def process(task: ShardTask, tables: ParquetBytes, progress: Progress) -> EncodedShard:
    """What every engine does with a shard."""
    rows = {
        table: pq.ParquetFile(pa.BufferReader(data)).read(use_threads=False).to_pylist()
        for table, data in tables.items()
    }
    return encode(task(Shard(**rows), progress), CANDIDATE_TABLES)


def counts_to_json(counts: Counts) -> list[list[object]]:
    return [[*key, number] for key, number in sorted(counts.items())]


def counts_from_json(entries: Iterable[tuple[str, str, str, int]]) -> Counts:
    return Counter({(table, strategy, reason): n for table, strategy, reason, n in entries})


def total(
    counts: Counts, table: str, strategy: str | None = None, reason: str | None = None
) -> int:
    return sum(
        number
        for key, number in counts.items()
        if key[0] == table and strategy in (None, key[1]) and reason in (None, key[2])
    )
