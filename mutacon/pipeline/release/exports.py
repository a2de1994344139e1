"""JSONL and CSV copies of a release's splits."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow.parquet as pq

from mutacon.core.parquet import read_rows
from mutacon.core.tables.sheets import write_sheet
from mutacon.pipeline.release.folder import Release


def write_exports(release: Release, formats: Sequence[str]) -> None:
    for config, splits in release.manifest["data"].items():
        for split, entry in splits.items():
            stem = release.path / "exports" / config / split
            if "jsonl" in formats:
                stem.parent.mkdir(parents=True, exist_ok=True)
                with stem.with_suffix(".jsonl").open("w", encoding="utf-8", newline="") as stream:
                    stream.writelines(f"{json.dumps(row)}\n" for row in _rows(release, entry))
            if "csv" in formats:
                columns = pq.read_schema(release.path / entry["files"][0]).names
                rows = map(_flattened, _rows(release, entry))
                write_sheet(stem.with_suffix(".csv"), columns, rows, bom=False)


def _rows(release: Release, entry: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for name in entry["files"]:
        yield from read_rows(release.path / name)


def _flattened(row: dict[str, Any]) -> dict[str, Any]:
    return row | {"edits": json.dumps(row["edits"], ensure_ascii=False)} if "edits" in row else row
