"""Finds the spaCy pipeline, and fetches it on first use."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from importlib.metadata import PackageNotFoundError, entry_points, version
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock
from packaging.requirements import Requirement
from platformdirs import user_cache_path

from mutacon.core.config.common import default_cache_dir
from mutacon.core.files import atomic_folder, expand_home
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
    return str(_meta(parser_folder(name, cache_dir))["version"])


def check_requirements(folder: Path) -> None:
    """A pipeline is fetched without the packages that it needs, such as a transformer's."""
    if missing := _missing_packages(folder):
        raise MutaConError(
            f"The spaCy pipeline in {folder} needs packages that are not installed. "
            f"Run `pip install {shlex.join(missing)}`, or choose another parser."
        )


def import_spacy_without_torch(name: str, cache_dir: Path) -> None:
    """Import spaCy now, and keep it from importing torch if this pipeline has no use for that.

    thinc then takes torch for missing as long as the process lives, so this is for MutaCon's own
    processes and not for the Python API. MutaCon's models can still import torch.
    """
    if sys.modules.keys() & {"thinc", "torch"} or entry_points(group="spacy_factories"):
        return
    folder = find_parser(name, cache_dir)
    if folder is None or re.search(rb"(?i)torch|transformer", (folder / "config.cfg").read_bytes()):
        return
    sys.modules["torch"] = None  # type: ignore[assignment]
    try:
        import spacy  # noqa: F401
    finally:
        del sys.modules["torch"]


def parser_folder(name: str, cache_dir: Path) -> Path:
    return find_parser(name, cache_dir) or _fetch(name, cache_dir)


def find_parser(name: str, cache_dir: Path) -> Path | None:
    """The pipeline's folder if it is on this machine. Fetches nothing."""
    places = [expand_home(name)]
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
        check_requirements(folder)
        if "[E002]" in str(error):
            raise MutaConError(
                f"The spaCy pipeline in {folder} has a component that no installed package "
                f"provides: {str(error).partition('. ')[0]}. Install the package that defines it, "
                "or choose another parser."
            ) from error
        raise _unusable(folder, error) from error


def _meta(folder: Path) -> dict[str, Any]:
    try:
        meta = json.loads((folder / "meta.json").read_text(encoding="utf-8"))
        requirements = [Requirement(line) for line in meta.get("requirements") or ()]
        return {"version": meta["version"], "requirements": requirements}
    except (OSError, ValueError, KeyError, AttributeError) as error:
        raise _unusable(folder, error) from error


def _missing_packages(folder: Path) -> list[str]:
    missing = []
    for requirement in _meta(folder)["requirements"]:
        try:
            version(requirement.name)
        except PackageNotFoundError:
            if requirement.marker is None or requirement.marker.evaluate():
                missing.append(str(requirement))
    return missing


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
                    shutil.rmtree(target, ignore_errors=True)
                    with atomic_folder(target) as staged:
                        shutil.copytree(config.parent, staged, dirs_exist_ok=True)
                    return target.resolve()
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
