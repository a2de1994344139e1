"""Looks at what a run needs, without fetching or loading any of it."""

import os
import platform
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Literal

from mutacon.core.config.models import GrammarChoice
from mutacon.core.config.root import config_root
from mutacon.core.config.run import RunSettings
from mutacon.errors import MutaConError
from mutacon.models.cache import CACHE_FILE, count_entries
from mutacon.models.checkpoints import CheckpointT, downloaded_folder, is_folder, resolve_revision
from mutacon.models.devices import placement
from mutacon.models.grammar import grammar_scorer
from mutacon.models.nli import NliScorer
from mutacon.models.parser import check_requirements, find_parser, nearest_existing, parser_version

_LIBRARIES = ("torch", "transformers", "huggingface-hub", "spacy", "datasets", "hydra-core", "dvc")
_INT8_LIBRARIES = ("onnx", "onnxruntime")


@dataclass(frozen=True)
class Finding:
    status: Literal["ok", "missing", "problem"]
    detail: str


def examine(settings: RunSettings) -> dict[str, dict[str, Finding]]:
    """Findings by section and name."""
    # A missing GPU is one finding, not one for each model.
    on_cpu = settings.model_copy(update={"device": "cpu"})
    return {
        "Versions": {
            "mutacon": _library("mutacon"),
            "python": Finding("ok", f"{platform.python_version()} on {platform.platform()}"),
            **{name: _library(name) for name in _LIBRARIES},
            **{name: _library(name, settings.runtime.name == "fast") for name in _INT8_LIBRARIES},
            "ray": _library("ray", settings.engine.name == "ray", extra="ray"),
            "git": _program("git", "DVC needs it"),
        },
        "Hardware": {"device": _caught(lambda: _device(settings))},
        "Models": {
            "parser": _caught(lambda: _parser(settings)),
            "grammar": _caught(lambda: _grammar(settings.grammar, on_cpu)),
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


def _library(name: str, is_needed: bool = True, extra: str | None = None) -> Finding:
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
        check_requirements(folder)
        return Finding("ok", f"{name} {parser_version(name, settings.cache_path)} in {folder}")
    return Finding("missing", f"{name}: fetched on first use, or `python -m spacy download {name}`")


def _grammar(grammar: GrammarChoice, settings: RunSettings) -> Finding:
    if grammar.kind == "none":
        return Finding("ok", "none: the filter is off")
    return _checkpoint(grammar, lambda chosen: grammar_scorer(chosen, settings))


def _checkpoint(settings: CheckpointT, make_scorer: Callable[[CheckpointT], object]) -> Finding:
    folder = downloaded_folder(settings)
    if folder is None:
        return Finding("missing", f"{settings.checkpoint}: fetched from the hub on first use")
    if not is_folder(settings):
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
