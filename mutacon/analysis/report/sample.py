"""Chooses the table's pairs in two streaming passes: count each kind, then fill its quota."""

import heapq
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import pyarrow as pa

from mutacon.analysis.report.content import Pairs, batches

KeyT = TypeVar("KeyT")
Kind = tuple[Any, ...]

_KIND_COLUMNS = ("strategy", "reason", "missed")


@dataclass(frozen=True)
class Sample:
    rows: list[dict[str, Any]]
    total: int


def sample_pairs(pairs: Mapping[str, Pairs], size: int, seed: int) -> Sample:
    """At most `size` rows, each with its `status`, spread evenly so that rare kinds show."""
    counts = {
        status: Counter(kind for batch in batches(source) for kind in _kinds(batch))
        for status, source in pairs.items()
    }
    shares = share_out(size, {status: kinds.total() for status, kinds in counts.items()})
    rows = []
    for status, source in pairs.items():
        quotas = share_out(shares[status], counts[status])
        rows += [row | {"status": status} for row in _lowest_hashes(source, quotas, seed)]
    return Sample(rows, sum(kinds.total() for kinds in counts.values()))


def share_out(size: int, available: Mapping[KeyT, int]) -> dict[KeyT, int]:
    """Equal shares of `size`; what a small group cannot use goes to the larger ones."""
    shares = {}
    for taken, key in enumerate(sorted(available, key=lambda key: (available[key], str(key)))):
        shares[key] = min(available[key], size // (len(available) - taken))
        size -= shares[key]
    return shares


def _kinds(batch: pa.RecordBatch) -> Iterator[Kind]:
    columns = [batch[name].to_pylist() for name in _KIND_COLUMNS if name in batch.schema.names]
    return zip(*columns, strict=True)


def _lowest_hashes(source: Pairs, quotas: Mapping[Kind, int], seed: int) -> list[dict[str, Any]]:
    heaps: dict[Kind, list[tuple[int, int, dict[str, Any]]]] = defaultdict(list)
    seen = 0
    for batch in batches(source):
        ids = batch["id"].to_pylist()
        for position, kind in enumerate(_kinds(batch)):
            # Ids are content hashes already, so a cheap checksum mixes in the seed well enough.
            rank = -zlib.crc32(f"{seed}:{ids[position]}".encode())
            heap = heaps[kind]
            is_full = len(heap) == quotas[kind]
            if not is_full or (heap and rank > heap[0][0]):
                entry = (rank, seen + position, batch.slice(position, 1).to_pylist()[0])
                (heapq.heapreplace if is_full else heapq.heappush)(heap, entry)
        seen += len(batch)
    return [row for _, _, row in sorted(entry for heap in heaps.values() for entry in heap)]
