"""Makes a user's own DVC project from the files that ship with the package."""

import shutil
import subprocess
from contextlib import chdir
from pathlib import Path

from mutacon.core.config.compose import compose_config
from mutacon.core.config.root import shipped_root
from mutacon.core.config.run import CONFIG_NAME, RunSettings
from mutacon.errors import MutaConError
from mutacon.pipeline import params

_COPIED = ("conf", "dvc.yaml", ".dvc/config", ".dvc/stage.sh", ".dvc/hydra_plugins")
_WRITTEN = {
    ".gitignore": "/build/\n/dvc_plots/\n__pycache__/\n",
    ".dvcignore": "__pycache__\n",
    ".dvc/.gitignore": "/config.local\n/tmp\n/cache\n",
}
# With someone else's file in one of these places, the project could not work.
_ESSENTIAL = ("dvc.yaml", "params.yaml", "conf/config.yaml", ".dvc/config")


def create_project(folder: Path) -> tuple[int, list[str]]:
    """Returns the number of files written, and the names of differing files that were kept."""
    if folder.exists() and not folder.is_dir():
        raise MutaConError(f"{folder} is a file. Name a folder.")
    if not shutil.which("git"):
        raise MutaConError("DVC needs Git, which is not on PATH. Install Git first.")
    files = _template()
    if not (folder / params.LOCK).exists():
        for name in _ESSENTIAL:
            if (folder / name).exists() and (folder / name).read_bytes() != files.get(name):
                raise MutaConError(
                    f"{folder / name} belongs to another project, and nothing is overwritten. "
                    "Name a new folder; one inside this project will do."
                )
    folder.mkdir(parents=True, exist_ok=True)
    # A folder that an enclosing repository ignores needs one of its own.
    if _git(folder, "check-ignore", "--quiet", "dvc.yaml") != 1 and _git(folder, "init") != 0:
        raise MutaConError(f"`git init` failed in {folder}. Run it there to see why.")
    written, kept = 0, []
    for name, content in files.items():
        path = folder / name
        if not (path.exists() or path.is_symlink()):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            written += 1
        elif not path.is_file() or path.read_bytes() != content:
            kept.append(name)
    if not (folder / params.PARAMS).exists():
        with chdir(folder):
            composed = compose_config(RunSettings, CONFIG_NAME)
        params.write_params(folder, composed, composed, fingerprints={})
        written += 2
    return written, kept


def _template() -> dict[str, bytes]:
    root = shipped_root().parent
    paths = [path for name in _COPIED for path in (root / name, *sorted((root / name).rglob("*")))]
    return {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in paths
        if path.is_file() and "__pycache__" not in path.parts
    } | {name: text.encode() for name, text in _WRITTEN.items()}


def _git(folder: Path, *arguments: str) -> int:
    return subprocess.run(["git", *arguments], cwd=folder, capture_output=True).returncode
