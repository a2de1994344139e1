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
from mutacon.models.devices import placement
from mutacon.models.parser import parser_version
from mutacon.pipeline.engine.encoding import total
from mutacon.pipeline.engine.store import Shards
from mutacon.pipeline.release.folder import CONFIGS, FORMAT_VERSION, SPLITS
from mutacon.pipeline.stages.fingerprints import PLACEMENT_KEYS, library_versions
from mutacon.pipeline.stages.source import source_fingerprint

_LIBRARIES = ("spacy", "lemminflect", "num2words", "torch", "transformers", "tokenizers")
_FORMAT_LIBRARIES = ("pyarrow", "datasets", "hydra-core", "dvc")


def describe_release(
    settings: RunSettings, source: Shards, data: Mapping[str, Mapping[str, Any]]
) -> dict[str, Any]:
    """The manifest but for `files`. It holds no time or host, so equal builds are equal bytes."""
    where = placement(settings)
    runtime_libraries = ("onnx", "onnxruntime") if settings.runtime.name == "fast" else ()
    rules = [*settings.strategies.values(), *settings.rewrites.values()]
    lexicons = {
        name: path_hash(path)
        for rule in rules
        for name, path in zip(rule.lexicons or (), rule.lexicon_paths, strict=True)
    }
    return {
        "format_version": FORMAT_VERSION,
        "mutacon_version": version("mutacon"),
        "config": settings.model_dump(mode="json", exclude=PLACEMENT_KEYS),
        "models": {
            "nli": _model(settings.nli) | {"distillation": distillation(settings.nli)},
            **({} if settings.grammar.kind == "none" else {"grammar": _model(settings.grammar)}),
            "parser": {
                "name": settings.parser,
                "version": parser_version(settings.parser, settings.cache_path),
            },
        },
        "runtime": {
            "name": settings.runtime.name,
            "device": where.device,
            "precision": where.precision,
        },
        "libraries": {"python": platform.python_version()}
        | library_versions(*_LIBRARIES, *runtime_libraries, *_FORMAT_LIBRARIES),
        "source": settings.source.model_dump(include={"name", "licence", "credit", "url"})
        | {"hash": source_fingerprint(settings.source), "sentences": total(source.counts, "rows")},
        "lexicons": dict(sorted(lexicons.items())),
        "reviews": {str(path): path_hash(path) for path in settings.release.reviews},
        "data": data,
        "empty": [config for config in CONFIGS if config not in data]
        + [f"{config}/{split}" for config in data for split in SPLITS if split not in data[config]],
    }


def file_hashes(folder: Path) -> dict[str, str]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): file_hash(path) for path in files}


def _model(settings: CheckpointSettings) -> dict[str, Any]:
    return {"checkpoint": settings.checkpoint, "revision": resolve_revision(settings)}
