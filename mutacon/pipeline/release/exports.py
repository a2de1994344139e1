"""JSONL and CSV copies of a release's splits."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq

from mutacon.core.parquet import read_rows
from mutacon.core.tables.sheets import write_sheet
from mutacon.pipeline.release.folder import Release


def write_exports(release: Release, formats: Sequence[str]) -> None:
    for config, splits in release.manifest["data"].items():
        for split in splits:
            stem, files = release.path / "exports" / config / split, release.files(config, [split])
            if "jsonl" in formats:
                stem.parent.mkdir(parents=True, exist_ok=True)
                with stem.with_suffix(".jsonl").open("w", encoding="utf-8", newline="") as stream:
                    stream.writelines(f"{json.dumps(row)}\n" for row in _rows(files))
            if "csv" in formats:
                columns, rows = pq.read_schema(files[0]).names, map(_flattened, _rows(files))
                write_sheet(stem.with_suffix(".csv"), columns, rows, bom=False)


def _rows(files: Sequence[Path]) -> Iterator[dict[str, Any]]:
    for path in files:
        yield from read_rows(path)


def _flattened(row: dict[str, Any]) -> dict[str, Any]:
    return {
        name: json.dumps(value, ensure_ascii=False) if isinstance(value, list) else value
        for name, value in row.items()
    }
