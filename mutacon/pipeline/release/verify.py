"""Checks a release against its manifest."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow.parquet as pq

from mutacon.core.hashing import file_hash
from mutacon.errors import MutaConError
from mutacon.pipeline.release.folder import MANIFEST, Release
from mutacon.pipeline.release.replacing import PLACES_FOR_EDITS


def verify_release(path: Path) -> list[str]:
    """What is wrong with the release at `path`; an empty list if nothing is."""
    release = Release.open(path)
    try:
        return list(_file_problems(release)) or list(_count_problems(release))
    except (AttributeError, KeyError, TypeError) as error:
        raise MutaConError(f"{path / MANIFEST} is damaged. Build or fetch it again.") from error


def explain_problems(path: Path, problems: list[str]) -> str:
    lines = [f"{path} does not match its manifest:", *(f"  {problem}" for problem in problems)]
    lines.append("Build or fetch it again.")
    for name, setting in PLACES_FOR_EDITS.items():
        if f"{name} has changed" in problems:
            lines.append(
                f"For text of your own in {name}, save it in a file and build with {setting}=FILE. "
                "A build keeps a copy of the edited file."
            )
    return "\n".join(lines)


def _file_problems(release: Release) -> Iterator[str]:
    listed = release.manifest["files"]
    for name, expected in listed.items():
        if Path(name).is_absolute() or ".." in Path(name).parts:
            yield f"{name} lies outside the release"
        elif not (release.path / name).is_file():
            yield f"{name} is missing"
        elif file_hash(release.path / name) != expected:
            yield f"{name} has changed"
    for file in sorted(release.path.glob("data/**/*.parquet")):
        if (name := file.relative_to(release.path).as_posix()) not in listed:
            yield f"{name} is not in the manifest"


def _count_problems(release: Release) -> Iterator[str]:
    for config, splits in release.manifest["data"].items():
        for split, entry in splits.items():
            if unhashed := [f for f in entry["files"] if f not in release.manifest["files"]]:
                yield f"{unhashed[0]} has no hash in the manifest"
                continue
            rows = sum(pq.read_metadata(release.path / name).num_rows for name in entry["files"])
            if rows != entry["rows"]:
                yield f"{config}/{split} has {rows} rows, but the manifest says {entry['rows']}"
