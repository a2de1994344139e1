"""Looks at what a run needs, without fetching or loading any of it."""

import os
import platform
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Literal

from mutacon.core.config.root import config_root
from mutacon.core.config.run import RunSettings
from mutacon.errors import MutaConError
from mutacon.models.cache import CACHE_FILE, count_entries
from mutacon.models.checkpoints import CheckpointT, downloaded_folder, resolve_revision
from mutacon.models.devices import placement
from mutacon.models.grammar import grammar_scorer
from mutacon.models.nli import NliScorer
from mutacon.models.parser import find_parser, nearest_existing, parser_version

_LIBRARIES = ("torch", "transformers", "huggingface-hub", "spacy", "datasets", "hydra-core", "dvc")


@dataclass(frozen=True)
class Finding:
    status: Literal["ok", "missing", "problem"]
    detail: str


def examine(settings: RunSettings) -> dict[str, dict[str, Finding]]:
    """Findings by section and name."""
    # A missing GPU is one finding, not one for each model.
    on_cpu = settings.model_copy(update={"device": "cpu"})
    is_fast, uses_ray = settings.runtime.name == "fast", settings.engine.name == "ray"
    return {
        "Versions": {
            "mutacon": _library("mutacon"),
            "python": Finding("ok", f"{platform.python_version()} on {platform.platform()}"),
            **{name: _library(name) for name in _LIBRARIES},
            "onnx": _library("onnx", "fast", is_fast),
            "onnxruntime": _library("onnxruntime", "fast", is_fast),
            "ray": _library("ray", "ray", uses_ray),
            "git": _program("git", "DVC needs it"),
        },
        "Hardware": {"device": _caught(lambda: _device(settings))},
        "Models": {
            "parser": _caught(lambda: _parser(settings)),
            "grammar": _caught(
                lambda: _checkpoint(settings.grammar, lambda s: grammar_scorer(s, on_cpu))
            ),
            "nli": _caught(lambda: _checkpoint(settings.nli, lambda s: NliScorer(s, on_cpu))),
        },
        "Folders": {
            "config": Finding("ok", str(config_root())),
            "output_dir": _folder(settings.output_dir),
            "cache_dir": _folder(settings.cache_path),
            "scores": _scores(settings.cache_path / CACHE_FILE),
        },
    }


def _caught(check: Callable[[], Finding]) -> Finding:
    try:
        return check()
    except (MutaConError, OSError, ImportError) as error:
        return Finding("problem", str(error))


def _library(name: str, extra: str | None = None, is_needed: bool = True) -> Finding:
    try:
        return Finding("ok", version(name))
    except PackageNotFoundError:
        advice = f"pip install '.[{extra}]'" if extra else f"pip install {name}"
        return (
            Finding("problem", advice) if is_needed else Finding("missing", f"optional: {advice}")
        )


def _program(name: str, why: str) -> Finding:
    path = shutil.which(name)
    return Finding("ok", path) if path else Finding("missing", f"not on PATH; {why}")


def _device(settings: RunSettings) -> Finding:
    place = placement(settings)
    scorer = "; the NLI scorer in int8 on the CPU" if settings.runtime.name == "fast" else ""
    return Finding("ok", f"{place.device}, {place.precision}{scorer} ({os.cpu_count()} CPU cores)")


def _parser(settings: RunSettings) -> Finding:
    name = settings.parser
    if folder := find_parser(name, settings.cache_path):
        return Finding("ok", f"{name} {parser_version(name, settings.cache_path)} in {folder}")
    return Finding("missing", f"{name}: fetched on first use, or `python -m spacy download {name}`")


def _checkpoint(settings: CheckpointT, make_scorer: Callable[[CheckpointT], object]) -> Finding:
    folder = downloaded_folder(settings)
    if folder is None:
        return Finding("missing", f"{settings.checkpoint}: fetched from the hub on first use")
    if not Path(settings.checkpoint).expanduser().exists():
        # A snapshot is named after its commit; with that, nothing asks the hub about `main`.
        settings = settings.model_copy(update={"revision": folder.name})
    make_scorer(settings)
    return Finding("ok", f"{settings.checkpoint} at {resolve_revision(settings)[:12]}")


def _folder(path: Path) -> Finding:
    nearest = nearest_existing(path)
    if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        return Finding("problem", f"cannot write to {nearest}; choose another folder")
    return Finding("ok", f"{path.absolute()} ({shutil.disk_usage(nearest).free / 1e9:.1f} GB free)")


def _scores(path: Path) -> Finding:
    if not path.is_file():
        return Finding("ok", "none cached yet")
    entries = count_entries(path)
    if entries is None:
        return Finding("missing", f"{path} is unreadable; the next run mends it or starts anew")
    return Finding("ok", f"{entries:,} cached, {path.stat().st_size / 1e6:.1f} MB")
