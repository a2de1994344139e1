"""A stage's folder of shards, finished or half-built.

`_stage.json` names the inputs that a folder was built from and the hash of each file, so a stale
or damaged folder is never mistaken for a current one.
"""

import hashlib
import json
import re
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mutacon.core.files import write_json
from mutacon.core.folders import OutputFolder, link_or_copy
from mutacon.core.hashing import content_hash, file_hash
from mutacon.core.parquet import read_rows
from mutacon.errors import MutaConError
from mutacon.pipeline.engine.encoding import (
    EncodedShard,
    counts_from_json,
    counts_to_json,
    total,
)
from mutacon.pipeline.stages.shard import Counts, Row

MARKER = "_stage.json"
WORK_FOLDER = ".mutacon"
_SUBFOLDERS = {
    "rows": "",
    "rejects": "rejects/",
    "passages": "passages/",
    "passage_rejects": "passages/rejects/",
    "claims": "claims/",
    "challenge": "challenge/",
    "squares": "squares/",
    "square_rejects": "squares/rejects/",
}
_STAGE_FILES = re.compile(rf"{MARKER}|({'|'.join(_SUBFOLDERS.values())})part-\d{{5,}}\.parquet")


def stage_folder(output_dir: Path, stage: str) -> OutputFolder:
    return OutputFolder(output_dir / stage, _STAGE_FILES, signature=re.compile(MARKER))


def shard_name(index: int) -> str:
    return f"part-{index:05}"


def shard_file(shard: str, table: str) -> str:
    return f"{_SUBFOLDERS[table]}{shard}.parquet"


@dataclass
class Shards:
    path: Path
    key: str
    # By shard: {"hashes": {table: SHA-256}, "rows": n, "squares": n, "passages": n}
    shards: dict[str, dict[str, Any]]
    counts: Counts

    def rows(self, table: str, columns: Sequence[str] | None = None) -> Iterator[Row]:
        for shard, entry in self.shards.items():
            if table in entry["hashes"]:
                yield from read_rows(self.path / shard_file(shard, table), columns)


class FinishedStage(Shards):
    @classmethod
    def find(cls, path: Path, key_prefix: str) -> "FinishedStage | None":
        """The stage at `path`, if it was built from these inputs and every file is intact."""
        try:
            marker = json.loads((path / MARKER).read_bytes())
            stage = cls(path, marker["key"], marker["shards"], counts_from_json(marker["counts"]))
            usable = stage.key.startswith(key_prefix) and all(
                _intact(path, shard, entry["hashes"]) for shard, entry in stage.shards.items()
            )
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            return None
        return stage if usable else None

    def content_hash(self, tables: Iterable[str] = _SUBFOLDERS) -> str:
        hashes = ((shard, entry["hashes"]) for shard, entry in self.shards.items())
        return content_hash({shard: [found.get(t) for t in tables] for shard, found in hashes})

    def read(self, shard: str, tables: Iterable[str]) -> dict[str, bytes]:
        """Those of `tables` that the shard has, as Parquet bytes."""
        hashes = self.shards[shard]["hashes"]
        data = {t: (self.path / shard_file(shard, t)).read_bytes() for t in tables if t in hashes}
        if any(hashlib.sha256(data[table]).hexdigest() != hashes[table] for table in data):
            raise MutaConError(f"{self.path} changed during the run. Run again to rebuild it.")
        return data


class StageDraft(Shards):
    """A stage being built. It lives outside the stage's folder, which DVC may clear."""

    def __init__(self, output_dir: Path, stage: str, key: str) -> None:
        self._target = stage_folder(output_dir, stage)
        self._root = output_dir / WORK_FOLDER / stage
        super().__init__(self._root / content_hash(key)[:16] / "shards", key, {}, Counter())
        self._receipts = self.path.with_name("receipts")
        if not self.path.exists():
            shutil.rmtree(self._root, ignore_errors=True)
        self.path.mkdir(parents=True, exist_ok=True)

    def resume(self) -> None:
        """Take over the shards that an interrupted run finished."""
        for path in self._receipts.glob("part-*.json"):
            try:
                receipt = json.loads(path.read_bytes())
                if _intact(self.path, path.stem, receipt["hashes"]):
                    self._record(path.stem, receipt["hashes"], counts_from_json(receipt["counts"]))
            except (OSError, ValueError, KeyError, TypeError):
                continue  # that shard is built again

    def add(self, shard: str, encoded: EncodedShard) -> None:
        hashes = {}
        for table, data in encoded.tables.items():
            path = self.path / shard_file(shard, table)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)  # it may be a link to another run's file
            path.write_bytes(data)
            hashes[table] = hashlib.sha256(data).hexdigest()
        receipt = {"hashes": hashes, "counts": counts_to_json(encoded.counts)}
        write_json(self._receipts / f"{shard}.json", receipt)
        self._record(shard, hashes, encoded.counts)

    def adopt(self, donor: FinishedStage) -> None:
        """Take every shard from another folder that was built from the same inputs."""
        for shard, entry in donor.shards.items():
            for name in (shard_file(shard, table) for table in entry["hashes"]):
                link_or_copy(donor.path / name, self.path / name)
        self.shards, self.counts = dict(donor.shards), donor.counts.copy()

    def publish(self) -> FinishedStage:
        shards = dict(sorted(self.shards.items(), key=lambda item: (len(item[0]), item[0])))
        wanted = {shard_file(s, table) for s, entry in shards.items() for table in entry["hashes"]}
        for path in [path for path in self.path.rglob("*") if not path.is_dir()]:
            if path.relative_to(self.path).as_posix() not in wanted:
                path.unlink()  # left by a run that stopped half-way through publishing
        marker = {"key": self.key, "shards": shards, "counts": counts_to_json(self.counts)}
        write_json(self.path / MARKER, marker)
        self._target.replace_with(self.path)
        shutil.rmtree(self._root)
        return FinishedStage(self._target.path, self.key, shards, self.counts)

    def _record(self, shard: str, hashes: dict[str, str], counts: Counts) -> None:
        sizes = {table: total(counts, table) for table in ("rows", "squares", "passages")}
        self.shards[shard] = {"hashes": hashes, **sizes}
        self.counts += counts


def _intact(folder: Path, shard: str, hashes: dict[str, str]) -> bool:
    return all(file_hash(folder / shard_file(shard, t)) == hashes[t] for t in hashes)
