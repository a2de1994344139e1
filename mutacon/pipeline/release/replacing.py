"""Which files of a release folder a rebuild replaces, and how an edit to one is kept."""

import re
import shutil
from pathlib import Path

from mutacon.core.folders import OutputFolder
from mutacon.core.hashing import file_hash
from mutacon.core.terminal import warn
from mutacon.errors import MutaConError
from mutacon.pipeline.release.folder import CARD, CONFIGS, LICENCE, SPLITS, Release

_SPLIT = f"({'|'.join(CONFIGS)})/({'|'.join(SPLITS)})"
_HASHED = r"-\d{5}-[0-9a-f]{12}\.parquet"
_SIGNATURE = rf"data/{_SPLIT}{_HASHED}|plots/release_(funnel|scores)\.csv"
_OURS = (
    rf"{_SIGNATURE}|(squares/|claims/|challenge/)?rejects/part{_HASHED}"
    rf"|exports/{_SPLIT}\.(jsonl|csv)|README\.md|manifest\.json|metrics\.json"
)
# The files that people edit, and the setting under which their text survives a rebuild.
PLACES_FOR_EDITS = {CARD: "release.notes", LICENCE: "release.licence_file"}


def release_folder(output_dir: Path, *, with_licence: bool = False) -> OutputFolder:
    """A LICENSE is the user's, unless the last build or this one writes it."""
    path = output_dir / "release"
    ours = f"{_OURS}|{LICENCE}" if with_licence or LICENCE in _built_hashes(path) else _OURS
    return OutputFolder(path, re.compile(ours), re.compile(_SIGNATURE))


def keep_edits(current: Path, draft: Path) -> None:
    """Copies each edited file that `draft` is about to replace out of the release."""
    built = _built_hashes(current)
    for name, setting in PLACES_FOR_EDITS.items():
        old, new = current / name, draft / name
        if not old.is_file() or not (name in built or new.exists()):
            continue
        found = file_hash(old)
        if found not in (built.get(name), new.exists() and file_hash(new)):
            copy = current.with_name(f"edited-{found[:8]}-{name}")
            shutil.copyfile(old, copy)
            warn(
                f"{old} was edited, and a build writes it anew. Your version is kept as {copy}. "
                f"To have your text in every build, put it in a file and set {setting}=FILE."
            )


def _built_hashes(path: Path) -> dict[str, str]:
    try:
        return dict(Release.open(path).manifest["files"])
    except (MutaConError, TypeError, ValueError):
        return {}
