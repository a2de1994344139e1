"""Reads a release folder."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mutacon.errors import MutaConError

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
CONFIGS = ("default", "disputed", "balanced")
SPLITS = ("train", "validation", "test")


@dataclass(frozen=True)
class Release:
    path: Path
    manifest: dict[str, Any]

    @classmethod
    def open(cls, path: Path) -> "Release":
        try:
            manifest = json.loads((path / MANIFEST).read_text(encoding="utf-8"))
            version = int(manifest["format_version"])
            missing = {"data", "files", "models", "config"} - set(manifest)
        except (FileNotFoundError, NotADirectoryError) as error:
            raise MutaConError(
                f"{path} is not a release: it has no {MANIFEST}. Build one with `mutacon run`, "
                "or set release_dir to a folder such as build/release."
            ) from error
        except (ValueError, KeyError, TypeError) as error:
            raise MutaConError(f"{path / MANIFEST} is damaged. Build or fetch it again.") from error
        if version > FORMAT_VERSION:
            raise MutaConError(f"{path} has format version {version}. Upgrade MutaCon to read it.")
        if missing:
            raise MutaConError(f"{path / MANIFEST} lacks {min(missing)}. Build or fetch it again.")
        return cls(path, manifest)

    def count(self, config: str) -> int:
        return sum(split["rows"] for split in self.manifest["data"].get(config, {}).values())

    def rows(
        self, config: str, splits: Sequence[str] = SPLITS, columns: Sequence[str] | None = None
    ) -> Iterator[dict[str, Any]]:
        """Stream a config's rows, each with its `split` added. An empty config yields none."""
        from mutacon.core.parquet import read_rows

        for split in splits:
            for name in self.manifest["data"].get(config, {}).get(split, {}).get("files", ()):
                for row in read_rows(self.path / name, columns):
                    yield row | {"split": split}
