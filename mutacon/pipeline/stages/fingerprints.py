"""What each stage's result depends on, besides the rows that it reads.

A fingerprint covers settings, code, library versions, and the files and checkpoints that the
settings name. The CLI and DVC both rerun a stage exactly when its fingerprint or input changes.
"""

import inspect
import sys
from collections.abc import Callable
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from mutacon.core.config.models import CheckpointSettings
from mutacon.core.config.rules import RuleSettings
from mutacon.core.config.run import RunSettings
from mutacon.core.hashing import content_hash, file_hash
from mutacon.core.tables.paths import path_hash
from mutacon.errors import MutaConError
from mutacon.models.checkpoints import resolve_revision
from mutacon.models.parser import parser_version
from mutacon.pipeline.stages.source import source_fingerprint
from mutacon.strategies.loading import rule_class

_PACKAGE = Path(__file__).resolve().parents[2]
_SHARED_CODE = (
    "records.py",
    "core/schemas.py",
    "core/hashing.py",
    "pipeline/stages/shard.py",
    "pipeline/engine/encoding.py",
)
# These say where and how work is done, and change no row.
PLACEMENT_KEYS = {"output_dir", "cache_dir", "engine", "stop_after", "dry_run", "dry_run_sentences"}


def fingerprint(stage: str, settings: RunSettings) -> str:
    return content_hash(_code(*_SHARED_CODE), _INGREDIENTS[stage](settings))[:32]


def library_versions(*names: str) -> dict[str, str]:
    """The installed ones among `names`."""
    versions = {}
    for name in names:
        try:
            versions[name] = version(name)
        except PackageNotFoundError:
            continue
    return versions


def _source(settings: RunSettings) -> list[object]:
    return [
        _values(settings, "source", "seed", "shard_size"),
        settings.source_columns,
        source_fingerprint(settings.source),
        _code("pipeline/sources", "english/text", "core/tables", "pipeline/stages/source.py"),
    ]


def _mutate(settings: RunSettings) -> list[object]:
    """`exclude` is left out: it re-cuts this stage's rows without making any."""
    return [
        _values(settings, "strategies", "rewrites", "parser", "seed"),
        {name: _rule(f"strategies.{name}", rule) for name, rule in settings.strategies.items()},
        {name: _rule(f"rewrites.{name}", rule) for name, rule in settings.rewrites.items()},
        _code("english", "strategies", "rewrites", "core/tables"),
        _code("pipeline/stages/mutate.py"),
        library_versions("spacy", "lemminflect", "num2words"),
        parser_version(settings.parser, settings.cache_path),
    ]


def _filter(settings: RunSettings) -> list[object]:
    return [
        _values(settings, "grammar", "seed"),
        settings.balanced.max_squares,
        None if settings.grammar.kind == "none" else _model(settings, settings.grammar),
        _code("pipeline/stages/filter.py"),
    ]


def _score(settings: RunSettings) -> list[object]:
    return [
        _values(settings, "nli"),
        _model(settings, settings.nli),
        _code("pipeline/stages/score.py", "pipeline/stages/squares.py"),
    ]


def _release(settings: RunSettings) -> list[object]:
    """The manifest records the whole config, so any change to it makes a new release."""
    return [
        settings.model_dump(mode="json", exclude=PLACEMENT_KEYS),
        [_named_file("release.reviews", path) for path in settings.release.reviews],
        _code("pipeline/release", "core/tables", "pipeline/stages/squares.py"),
        library_versions("mutacon", "pyarrow"),
    ]


def _audit(settings: RunSettings) -> list[object]:
    return [
        _values(settings, "audit", "report", "seed"),
        _code("analysis/audit", "analysis/report", "core/stats.py", "core/plots.py"),
        library_versions("scikit-learn", "matplotlib"),
    ]


_INGREDIENTS: dict[str, Callable[[RunSettings], list[object]]] = {
    "source": _source,
    "mutate": _mutate,
    "filter": _filter,
    "score": _score,
    "release": _release,
    "audit": _audit,
}
STAGES = tuple(_INGREDIENTS)


def _values(settings: RunSettings, *keys: str) -> dict[str, object]:
    return settings.model_dump(mode="json", include=set(keys))


def _model(settings: RunSettings, checkpoint: CheckpointSettings) -> list[object]:
    return [
        _values(settings, "runtime", "device"),
        resolve_revision(checkpoint),
        _code("models"),
        library_versions("torch", "transformers"),
    ]


def _rule(key: str, rule: RuleSettings) -> list[object]:
    """A rule's lexicons, and the code of a user's own class: its module or its whole package."""
    lexicons = [_named_file(f"{key}.lexicons", path) for path in rule.lexicon_paths]
    top_name = rule_class(key, rule).__module__.partition(".")[0]
    if top_name == "mutacon":
        return [lexicons]
    top = sys.modules[top_name]
    files = [path for folder in getattr(top, "__path__", ()) for path in Path(folder).rglob("*.py")]
    return [lexicons, [file_hash(path) for path in sorted(files) or [Path(inspect.getfile(top))]]]


def _named_file(key: str, path: Path) -> str:
    try:
        return path_hash(path)
    except MutaConError as error:
        raise MutaConError(f"{key}: {error}") from error


@cache
def _code(*parts: str) -> str:
    for part in parts:
        if not (_PACKAGE / part).exists():
            raise MutaConError(f"{_PACKAGE / part} is missing. Install MutaCon again.")
    paths = [path for part in parts for path in (_PACKAGE / part, *(_PACKAGE / part).rglob("*"))]
    files = [path for path in paths if path.is_file() and "__pycache__" not in path.parts]
    return content_hash({path.relative_to(_PACKAGE).as_posix(): file_hash(path) for path in files})
