"""Reads a release folder."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mutacon.errors import MutaConError
from mutacon.records import CONTRADICTION, Pair

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
CARD = "README.md"
LICENCE = "LICENSE"
MUTANT_CONFIGS = ("default", "disputed", "balanced")
CLAIM_CONFIGS = ("claims", "challenge")
CONFIGS = (*MUTANT_CONFIGS, *CLAIM_CONFIGS)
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
            for path in self.files(config, [split]):
                for row in read_rows(path, columns):
                    yield row | {"split": split}

    def files(self, config: str, splits: Sequence[str] = SPLITS) -> list[Path]:
        listed = self.manifest["data"].get(config, {})
        return [self.path / name for it in splits for name in listed.get(it, {}).get("files", ())]

    def pairs(self, config: str, splits: Sequence[str] = SPLITS) -> Iterator[Pair]:
        """Stream a config's rows in the one shape that all configs share."""
        return (_pair(config, row) for row in self.rows(config, splits))


def _pair(config: str, row: dict[str, Any]) -> Pair:
    shared = {name: row[name] for name in ("split", "id", "source_id")}
    shared |= {"config": config, "document": row.get("source_file")}
    if config in CLAIM_CONFIGS:
        own = ["premise", "hypothesis", "label", "kind", "group_id", "why"]
        return Pair(**{name: row[name] for name in own}, **shared)
    shared |= {"kind": row["strategy"], "contradiction_score": row["contradiction_score"]}
    if config == "balanced":
        own = ["premise", "hypothesis", "label", "group_id", "rewrite"]
        return Pair(**{name: row[name] for name in own}, **shared)
    return Pair(
        row["text"], row["mutant"], CONTRADICTION if config == "default" else None, **shared
    )
