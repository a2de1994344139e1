"""Streams rows into Parquet files that are named after their content."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from mutacon.core import schemas
from mutacon.core.hashing import file_hash
from mutacon.pipeline.release.folder import SPLITS
from mutacon.pipeline.stages.shard import Row

REVIEW = "review"
_TAKEN_NAMES = {*schemas.PAIRS.names, *schemas.BALANCED.names, REVIEW, "split"}
_ROWS_PER_GROUP = 2_000
_ROWS_PER_FILE = 500_000


class ParquetSeries:
    """Writes `<stem>-00000-<hash>.parquet` and so on; no rows give no file.

    `datasets` keys its cache on file names, so the hash is what keeps it from serving the rows
    of an earlier release.
    """

    def __init__(self, root: Path, stem: str, schema: pa.Schema) -> None:
        self._root = root
        self._stem = stem
        self._schema = schema
        self._open_path = root / f"{stem}.open"
        self._writer: pq.ParquetWriter | None = None
        self._buffer: list[Row] = []
        self.files: list[str] = []
        self.rows = 0

    def write(self, row: Row) -> None:
        self._buffer.append(row)
        self.rows += 1
        if self.rows % _ROWS_PER_FILE == 0:
            self.finish_file()
        elif len(self._buffer) == _ROWS_PER_GROUP:
            self._flush()

    def finish_file(self) -> None:
        self._flush()
        if self._writer is None:
            return
        self._writer.close()
        self._writer = None
        name = f"{self._stem}-{len(self.files):05}-{file_hash(self._open_path)[:12]}.parquet"
        self._open_path.rename(self._root / name)
        self.files.append(name)

    def _flush(self) -> None:
        if not self._buffer:
            return
        if self._writer is None:
            self._open_path.parent.mkdir(parents=True, exist_ok=True)
            self._writer = pq.ParquetWriter(self._open_path, self._schema, compression="zstd")
        self._writer.write_table(pa.Table.from_pylist(self._buffer, self._schema))
        self._buffer = []


class ConfigWriter:
    """The splits of one config. The carried columns follow the config's own."""

    def __init__(self, root: Path, config: str, schema: pa.Schema, carried: Sequence[str]) -> None:
        taken = {*_TAKEN_NAMES, *schema.names}
        self._carried = {name: f"carried_{name}" if name in taken else name for name in carried}
        whole = pa.schema([*schema, *schemas.strings(*self._carried.values())])
        self._splits = {it: ParquetSeries(root, f"data/{config}/{it}", whole) for it in SPLITS}

    def write(self, row: Row, split: str) -> None:
        for name, value in row["carried"] or ():
            if name in self._carried:
                row[self._carried[name]] = value
        self._splits[split].write(row)

    def finish(self) -> dict[str, Any]:
        """Rows and files by split, without the empty ones."""
        for series in self._splits.values():
            series.finish_file()
        return {
            split: {"rows": series.rows, "files": series.files}
            for split, series in self._splits.items()
            if series.rows
        }
