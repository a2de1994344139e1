"""Finds the files of a source. What MutaCon wrote is never among those of a folder or a pattern."""

import glob
from pathlib import Path

from mutacon.core.config.source import HubSource, SampleSource, SourceSettings
from mutacon.core.hashing import content_hash, file_hash
from mutacon.core.ownership import SIGNATURE
from mutacon.core.tables import paths
from mutacon.core.tables.hub import resolve_dataset_revision
from mutacon.core.tables.paths import Found, find_files, path_hash, relative_names
from mutacon.core.tables.walking import Walk
from mutacon.english.text.words import word_set
from mutacon.pipeline.engine.store import MARKER
from mutacon.pipeline.release.folder import MANIFEST
from mutacon.pipeline.sources.documents import formats

SAMPLE_PATH = Path(__file__).with_name("sample.txt")
SAMPLE_DOCUMENTS = Path(__file__).with_name("sample_documents")
_SUFFIXES = (*dict.fromkeys([*paths.FORMATS, *formats.FORMATS]), *formats.UNSUPPORTED)
# The folders that commands and sweeps write, each known by one of the summaries.
_RESULTS = word_set(
    "ablation agreement audit context doctor dry_run evaluate lexicon publish report review sweep "
    "train try verify"
)
_SUMMARIES = ("metrics.json", "summary.json")
# What `mutacon init` and DVC put beside the user's text.
_PROJECT_FILES = frozenset({"conf", "conf.lock.yaml", "dvc.lock", "dvc.yaml", "params.yaml"})


def source_path(settings: SourceSettings) -> Path:
    if isinstance(settings, HubSource):
        return Path(settings.dataset)
    if isinstance(settings, SampleSource):
        return SAMPLE_PATH if settings.kind == "sample" else SAMPLE_DOCUMENTS
    return settings.path


def source_files(settings: SourceSettings) -> Found:
    return find_files(source_path(settings), _SUFFIXES, Walk(is_output))


def source_fingerprint(settings: SourceSettings) -> str:
    """A hash of the source's content, or its commit on the hub. It does not cover the settings."""
    if isinstance(settings, HubSource):
        commit = resolve_dataset_revision(settings.dataset, settings.revision)
        # The card chooses a dataset folder's files, so every file counts.
        return commit or path_hash(Path(glob.escape(settings.dataset)) / "**")
    found = source_files(settings)
    if found.files == [source_path(settings)]:
        return file_hash(found.files[0])
    hashes = [(name, file_hash(file)) for name, file in relative_names(found.files)]
    return content_hash(hashes + [(place.name, why) for place, why in found.problems.items()])


def is_output(path: Path) -> bool:
    """Whether MutaCon wrote this file or folder, in this run or another."""
    if path.name in _PROJECT_FILES:
        return _holds(path.parent / "dvc.yaml", b"mutacon stage")
    if path.name.endswith(".html"):
        return _holds(path, SIGNATURE.encode())
    if path.name in _RESULTS and any(_holds(path / name) for name in _SUMMARIES):
        return True
    return _holds(path / MARKER) or _holds(path / MANIFEST, b'"mutacon_version"')


def _holds(file: Path, signature: bytes = b"") -> bool:
    """Whether the file exists, and has this near its start."""
    try:
        with file.open("rb") as stream:
            return signature in stream.read(4096)
    except OSError:
        return False
