"""Finds the spaCy pipeline, and fetches it on first use."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock
from platformdirs import user_cache_path

from mutacon.core.config.common import default_cache_dir
from mutacon.errors import MutaConError

if TYPE_CHECKING:
    from spacy.language import Language

# Larger batches parse no faster, and take several times the memory.
PARSER_BATCH = 64
_PIPELINE_NAME = re.compile(r"[a-z]{2,3}(_[a-z0-9]+)+")
_FETCH_SECONDS = 600


def load_parser(name: str, cache_dir: Path) -> "Language":
    """The pipeline with this package name, or in this folder. It is loaded once a process."""
    return _load(parser_folder(name, cache_dir))


def parser_version(name: str, cache_dir: Path) -> str:
    """The pipeline's version, without importing spaCy."""
    folder = parser_folder(name, cache_dir)
    try:
        return str(json.loads((folder / "meta.json").read_text(encoding="utf-8"))["version"])
    except (OSError, ValueError, KeyError) as error:
        raise _unusable(folder, error) from error


def parser_folder(name: str, cache_dir: Path) -> Path:
    return find_parser(name, cache_dir) or _fetch(name, cache_dir)


def find_parser(name: str, cache_dir: Path) -> Path | None:
    """The pipeline's folder if it is on this machine. Fetches nothing."""
    places = [Path(name).expanduser()]
    if _PIPELINE_NAME.fullmatch(name):
        package = find_spec(name)
        places += map(Path, (package and package.submodule_search_locations) or ())
        roots = (default_cache_dir(), user_cache_path("mutacon"), cache_dir)
        places += [_kept_at(root, name) for root in roots]
    for place in places:
        # A package keeps its pipeline one folder down.
        for folder in (place, *sorted(place.glob(f"{place.name}-*"))):
            if (folder / "config.cfg").is_file():
                return folder.resolve()
    if not _PIPELINE_NAME.fullmatch(name):
        raise MutaConError(
            f"'{name}' is neither a folder that holds a spaCy pipeline nor the name of one, "
            "such as en_core_web_sm."
        )
    return None


@cache
def _load(folder: Path) -> "Language":
    import spacy

    try:
        return spacy.load(folder)
    except Exception as error:  # each component's reader fails in its own way
        raise _unusable(folder, error) from error


def _unusable(folder: Path, error: Exception) -> MutaConError:
    return MutaConError(
        f"Cannot load the spaCy pipeline in {folder}: {error}. Install it again; "
        "if MutaCon fetched it, delete that folder and it is fetched anew."
    )


def _spacy_series() -> str:
    return ".".join(version("spacy").split(".")[:2])


def _kept_at(root: Path, name: str) -> Path:
    return root / "parsers" / f"{name}-{_spacy_series()}"


def _fetch(name: str, cache_dir: Path) -> Path:
    target = _kept_at(_writable_root(cache_dir), name)
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{target}.lock"):
        if found := find_parser(name, cache_dir):
            return found
        print(f"Fetching the spaCy pipeline {name}, once.", file=sys.stderr, flush=True)
        failures = []
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".fetch-") as scratch:
            for tool, command in _fetch_commands(name):
                prefix = Path(scratch, tool)
                failure = _run([*command, str(prefix)])
                config = next(prefix.rglob(f"{name}-*/config.cfg"), None)
                if config and not failure:
                    staged = shutil.copytree(config.parent, Path(scratch, "pipeline"))
                    shutil.rmtree(target, ignore_errors=True)
                    return Path(staged).rename(target).resolve()
                failures.append(f"  {tool}: {failure or 'the package holds no pipeline'}")
    raise MutaConError(
        f"Cannot fetch the spaCy pipeline {name}. Install it with `python -m spacy download "
        f"{name}`, or put micromamba, mamba or conda on PATH to get conda-forge's build.\n"
        + "\n".join(failures)
    )


def _writable_root(cache_dir: Path) -> Path:
    """The user's cache folder, so that a new `cache_dir` does not fetch the pipeline again."""
    root = default_cache_dir().absolute()
    return root if os.access(nearest_existing(root), os.W_OK) else cache_dir.absolute()


def nearest_existing(path: Path) -> Path:
    return next(place for place in (path, *path.absolute().parents) if place.exists())


def _fetch_commands(name: str) -> Iterator[tuple[str, list[str]]]:
    """Commands that unpack the pipeline under the folder given as their last argument."""
    yield "spacy", [sys.executable, "-m", "spacy", "download", name, "--no-deps", "--target"]
    package = f"spacy-model-{name}={_spacy_series()}"
    for tool in ("micromamba", "mamba", "conda"):
        if client := shutil.which(tool):
            only_conda_forge = ["--override-channels", "--channel", "conda-forge"]
            options = ["--yes", "--quiet", "--no-deps", *only_conda_forge]
            yield tool, [client, "create", package, *options, "--prefix"]


def _run(command: list[str]) -> str | None:
    """Why the command failed, or None."""
    try:
        result = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_FETCH_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    if result.returncode == 0:
        return None
    lines = (result.stderr.strip() or result.stdout.strip() or "failed").splitlines()
    return lines[-1][:200]
