"""The manifest: what a release was made from, and the hash of each of its files."""

import platform
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from mutacon.core.config.models import CheckpointSettings
from mutacon.core.config.run import RunSettings
from mutacon.core.hashing import file_hash
from mutacon.core.tables.paths import path_hash
from mutacon.models.checkpoints import distillation, resolve_revision
from mutacon.models.parser import parser_version
from mutacon.pipeline.engine.encoding import total
from mutacon.pipeline.engine.store import Shards
from mutacon.pipeline.release.folder import CONFIGS, FORMAT_VERSION, SPLITS
from mutacon.pipeline.sources.files import source_fingerprint
from mutacon.pipeline.stages.fingerprints import PLACEMENT_KEYS
from mutacon.pipeline.stages.imports import library_versions
from mutacon.pipeline.stages.shard import SCORED_ON, Counts

_RULE_LIBRARIES = ("spacy", "lemminflect", "num2words")
_TORCH = ("torch", "transformers", "tokenizers")
_MODEL_LIBRARIES = {"exact": _TORCH, "fast": (*_TORCH, "onnx", "onnxruntime")}
_FORMAT_LIBRARIES = ("pyarrow", "datasets", "hydra-core", "dvc")


def describe_release(
    settings: RunSettings, stages: Mapping[str, Shards], data: Mapping[str, Mapping[str, Any]]
) -> dict[str, Any]:
    """The manifest but for `files`. It holds no time or host, so equal builds are equal bytes."""
    source = stages["source"].counts
    rules = [*settings.strategies.values(), *settings.rewrites.values()]
    if settings.make.claims:
        rules += settings.claims.kinds.values()
    lexicons = {
        name: path_hash(path)
        for rule in rules
        for name, path in zip(rule.lexicons or (), rule.lexicon_paths, strict=True)
    }
    libraries = [*_RULE_LIBRARIES, *_FORMAT_LIBRARIES]
    if settings.make.mutants:
        libraries += _MODEL_LIBRARIES[settings.runtime.name]
    return {
        "format_version": FORMAT_VERSION,
        "mutacon_version": version("mutacon"),
        "config": settings.model_dump(mode="json", exclude=PLACEMENT_KEYS),
        "models": _models(settings),
        "runtime": _runtime(settings, stages["score"].counts),
        "libraries": {"python": platform.python_version()} | library_versions(*libraries),
        "source": settings.source.model_dump(include={"name", "licence", "credit", "url"})
        | {"hash": source_fingerprint(settings.source)}
        | {"sentences": total(source, "rows"), "passages": total(source, "passages")},
        "lexicons": dict(sorted(lexicons.items())),
        "reviews": {str(path): path_hash(path) for path in settings.release.reviews},
        "data": data,
        "empty": [config for config in CONFIGS if config not in data]
        + [f"{config}/{split}" for config in data for split in SPLITS if split not in data[config]],
    }


def file_hashes(folder: Path) -> dict[str, str]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): file_hash(path) for path in files}


def _models(settings: RunSettings) -> dict[str, Any]:
    """Only those that ran."""
    models = {}
    if settings.make.mutants:
        models["nli"] = _model(settings.nli) | {"distillation": distillation(settings.nli)}
        if settings.grammar.kind != "none":
            models["grammar"] = _model(settings.grammar)
    parser_release = parser_version(settings.parser, settings.cache_path)
    return models | {"parser": {"name": settings.parser, "version": parser_release}}


def _runtime(settings: RunSettings, scored: Counts) -> dict[str, str]:
    """As the workers report it: each finds its own device."""
    places = [key for key in scored if key[0] == SCORED_ON]
    return {
        "name": settings.runtime.name,
        "device": " and ".join(sorted({device for _, device, _ in places})) or "cpu",
        "precision": " and ".join(sorted({precision for *_, precision in places})) or "float32",
    }


def _model(settings: CheckpointSettings) -> dict[str, Any]:
    return {"checkpoint": settings.checkpoint, "revision": resolve_revision(settings)}
