"""What each stage's result depends on, besides the rows that it reads.

A fingerprint covers settings, code, library versions, and the files and checkpoints that the
settings name. The CLI and DVC both rerun a stage exactly when its fingerprint or input changes.
"""

import inspect
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from mutacon.core.config.models import CheckpointSettings
from mutacon.core.config.rules import RuleSettings
from mutacon.core.config.run import RunSettings
from mutacon.core.hashing import content_hash, file_hash
from mutacon.core.tables.paths import path_hash
from mutacon.errors import MutaConError
from mutacon.models.checkpoints import resolve_revision
from mutacon.models.parser import parser_version
from mutacon.pipeline.sources.files import source_fingerprint
from mutacon.pipeline.stages.imports import (
    code_hash,
    find_module,
    imported_from_package,
    library_versions,
    module_file,
)
from mutacon.strategies.loading import rule_class

# Where each stage's code starts. The rest follows from the imports.
_STORE = "mutacon.pipeline.engine.store"
ENTRY_MODULES = {
    "source": ("mutacon.pipeline.sources.sharding", _STORE),
    "mutate": ("mutacon.pipeline.stages.mutate", _STORE),
    "filter": ("mutacon.pipeline.stages.filter", _STORE),
    "score": ("mutacon.pipeline.stages.score", _STORE),
    "release": ("mutacon.pipeline.release.build", "mutacon.pipeline.release.verdicts"),
    "audit": ("mutacon.analysis.after_run",),
}
STAGES = tuple(ENTRY_MODULES)
# It hands every stage its input. It imports them all, so its imports are not followed.
_RUNNER = "mutacon.pipeline.runner"
# These say where and how work is done, and change no row.
PLACEMENT_KEYS = {"output_dir", "cache_dir", "engine", "stop_after", "dry_run", "dry_run_sentences"}


def fingerprint(stage: str, settings: RunSettings) -> str:
    code = code_hash(*ENTRY_MODULES[stage]), file_hash(module_file(_RUNNER))
    return content_hash(code, _INGREDIENTS[stage](settings))[:32]


def _source(settings: RunSettings) -> list[object]:
    return [
        _values(settings, "source", "seed", "shard_size"),
        settings.source_columns,
        settings.claims.max_words,
        source_fingerprint(settings.source),
    ]


def _mutate(settings: RunSettings) -> list[object]:
    """Without claims, `exclude` is left out: it then re-cuts this stage's rows and makes none."""
    ingredients: list[object] = [
        _values(settings, "make", "strategies", "rewrites", "parser", "seed"),
        _rules("strategies", settings.strategies),
        _rules("rewrites", settings.rewrites),
        parser_version(settings.parser, settings.cache_path),
    ]
    if settings.make.claims:
        claims = settings.claims.model_dump(mode="json", exclude={"max_share"})
        ingredients += [claims, _rules("claims.kinds", settings.claims.kinds)]
        ingredients.append(settings.enabled_strategies)
    return ingredients


def _filter(settings: RunSettings) -> list[object]:
    if not settings.make.mutants:
        return []
    return [
        _values(settings, "grammar", "seed"),
        settings.balanced.max_squares,
        None if settings.grammar.kind == "none" else _model(settings, settings.grammar),
    ]


def _score(settings: RunSettings) -> list[object]:
    if not settings.make.mutants:
        return []
    return [_values(settings, "nli"), _model(settings, settings.nli)]


def _release(settings: RunSettings) -> list[object]:
    """The manifest records the whole config, so any change to it makes a new release."""
    release = settings.release
    return [
        settings.model_dump(mode="json", exclude=PLACEMENT_KEYS),
        [_named_file("release.reviews", path) for path in release.reviews],
        release.notes and _named_file("release.notes", release.notes),
        release.licence_file and _named_file("release.licence_file", release.licence_file),
        library_versions("mutacon"),
    ]


def _audit(settings: RunSettings) -> list[object]:
    audit, models = settings.audit, []
    if "finetuned" in (audit.partial, audit.full):
        models.append(_model(settings, audit.finetune))
    if audit.full == "nli":
        models.append(_model(settings, audit.nli))
    if audit.plausibility and audit.grammar.kind != "none":
        models.append(_model(settings, audit.grammar))
    return [_values(settings, "audit", "report", "seed"), models]


_INGREDIENTS: dict[str, Callable[[RunSettings], list[object]]] = {
    "source": _source,
    "mutate": _mutate,
    "filter": _filter,
    "score": _score,
    "release": _release,
    "audit": _audit,
}


def _values(settings: RunSettings, *keys: str) -> dict[str, object]:
    return settings.model_dump(mode="json", include=set(keys))


def _model(settings: RunSettings, checkpoint: CheckpointSettings) -> list[object]:
    return [_values(settings, "runtime", "device"), resolve_revision(checkpoint)]


def _rules(section: str, rules: Mapping[str, RuleSettings]) -> list[object]:
    """The rules' lexicons and code. The package's own classes are not imported for this."""
    lexicons, own, users = {}, [], {}
    for name, rule in rules.items():
        key, module = f"{section}.{name}", rule.target.rpartition(".")[0]
        lexicons[name] = [_named_file(f"{key}.lexicons", path) for path in rule.lexicon_paths]
        if find_module(module):
            own.append(module)
        else:
            users[name] = _users_code(key, rule)
    return [lexicons, code_hash(*own), users]


def _users_code(key: str, rule: RuleSettings) -> list[str]:
    """A user's module or whole package, and the modules of ours that it builds on."""
    factory = rule_class(key, rule)
    if find_module(factory.__module__):
        return [code_hash(factory.__module__)]
    top = sys.modules[factory.__module__.partition(".")[0]]
    files = [path for folder in getattr(top, "__path__", ()) for path in Path(folder).rglob("*.py")]
    files = sorted(files) or [Path(inspect.getfile(top))]
    return [*map(file_hash, files), code_hash(*imported_from_package(files))]


def _named_file(key: str, path: Path) -> str:
    try:
        return path_hash(path)
    except MutaConError as error:
        raise MutaConError(f"{key}: {error}") from error
