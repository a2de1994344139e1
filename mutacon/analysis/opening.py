"""Opens the pairs that a command works on: a release, or a user's file."""

from pathlib import Path

from mutacon.core.config.table import TableOptions
from mutacon.core.tables.pairs import LabelMap, PairFile, read_pair_file
from mutacon.pipeline.release.folder import MANIFEST, Release


def open_pairs(
    release_dir: Path,
    file: Path | None,
    table: TableOptions,
    threshold: float,
    labels: LabelMap = None,
) -> Release | PairFile:
    """`file` if given. Either setting may name either thing."""
    path = file or release_dir
    if (path / MANIFEST).is_file() or not (file or path.is_file()):
        return Release.open(path)
    return read_pair_file(path, table, threshold, labels)


def set_name(path: Path) -> str:
    """What a test file is called in tables: `wice` for data/wice.jsonl.gz."""
    return Path(path.name.removesuffix(".gz")).stem
