"""Builds strategies and rewrites from their settings and lexicon files."""

import importlib
import inspect
import sys
from pathlib import Path
from typing import Any

from mutacon.core.config.rules import RuleSettings
from mutacon.errors import MutaConError
from mutacon.records import LexiconRow
from mutacon.strategies.lexicon.files import read_lexicon


def rule_class(key: str, settings: RuleSettings) -> Any:
    """The class that `_target_` names, from an installed package or the working directory."""
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    module, _, name = settings.target.rpartition(".")
    try:
        return getattr(importlib.import_module(module), name)
    except Exception as error:  # a user's module can raise anything as it is imported
        raise MutaConError(
            f"{key}._target_: cannot import '{settings.target}' ({type(error).__name__}: {error}). "
            "Name a class as module.Class, installed or in the working directory."
        ) from error


def lexicon_rows(settings: RuleSettings) -> list[LexiconRow]:
    return [row for path in settings.lexicon_paths for row in read_lexicon(path)]


def build_rule(key: str, settings: RuleSettings, rows: list[LexiconRow] | None = None) -> Any:
    """The rule that `key` (such as `strategies.word_flip`) configures, on `rows` if given."""
    factory = rule_class(key, settings)
    options = dict(settings.model_extra or {})
    if settings.lexicons is not None:
        options["lexicons"] = lexicon_rows(settings) if rows is None else rows
    try:
        inspect.signature(factory).bind(**options)
        return factory(**options)
    except (TypeError, ValueError) as error:
        raise MutaConError(
            f"{key} has a setting that {settings.target} rejects: {error}"
        ) from error
