"""The Python API: the pipeline's own rules and scorer, on texts held in memory."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from mutacon.core.quiet import silence_libraries
from mutacon.errors import MutaConError
from mutacon.records import Mutant

if TYPE_CHECKING:
    from mutacon.core.config.run import RunSettings
    from mutacon.strategies.mutator import Mutator, Outcome

_Stamps = tuple[tuple[Path, int, int], ...]


def mutate(texts: Iterable[str], overrides: Sequence[str] = ()) -> list[Mutant]:
    """Every candidate that the rules stand behind: no cap and no neural filter.

    A text of several sentences is split, and each mutant's `text` is then one of them.
    `overrides` are those of `mutacon run`, such as `["experiment=extended"]`.
    """
    return [mutant for _, outcome in outcomes(texts, overrides) for mutant in outcome.kept]


def outcomes(texts: Iterable[str], overrides: Sequence[str] = ()) -> Iterator[tuple[str, Outcome]]:
    """Each sentence, with its mutants and the strategies' reasons for passing words over."""
    from mutacon.english.reading import read_sentences
    from mutacon.models.parser import load_parser

    settings = _settings(overrides)
    lexicons = [path for rule in settings.strategies.values() for path in rule.lexicon_paths]
    mutator = _mutator(settings.model_dump_json(), _stamps(lexicons))
    parser = load_parser(settings.parser, settings.cache_path)
    sentences = [part for text in _listed(texts) for part in _sentences(text)]
    for text, sentence in zip(sentences, read_sentences(parser, sentences), strict=True):
        outcome = mutator.mutate(sentence, capped=False)
        outcome.kept = [found for found in outcome.kept if found.strategy not in settings.exclude]
        for strategy, error in outcome.errors.items():
            warnings.warn(f"{strategy} raised on {text!r}: {error}", stacklevel=2)
        yield text, outcome


def score(pairs: Iterable[tuple[str, str]], overrides: Sequence[str] = ()) -> list[float]:
    """P(contradiction) of each (premise, hypothesis). The model stays loaded between calls."""
    from mutacon.models.nli import NliScorer

    settings = _settings(overrides)
    listed = [_pair(pair) for pair in pairs]
    contradictions = []
    for index, result in enumerate(NliScorer(settings.nli, settings).score(listed)):
        if result is None:
            raise MutaConError(
                f"Pair {index} is too long for {settings.nli.checkpoint}, and cutting it could "
                "cut the edit off. Shorten it, or leave it out."
            )
        contradictions.append(result.contradiction)
    return contradictions


def _listed(strings: Iterable[str]) -> list[str]:
    """A lone string is one item, not a sequence of letters."""
    return [strings] if isinstance(strings, str) else list(strings)


def _pair(pair: Sequence[str]) -> tuple[str, str]:
    if isinstance(pair, str) or len(pair) != 2 or not all(isinstance(p, str) for p in pair):
        raise MutaConError(f"{pair!r} is not a pair. Pass a list of (premise, hypothesis) strings.")
    return pair[0], pair[1]


def _sentences(text: str) -> list[str]:
    from mutacon.english.text.splitting import split_sentences

    if not isinstance(text, str):
        raise MutaConError(f"{text!r} is not text. Pass a list of strings.")
    try:
        text.encode()
    except UnicodeEncodeError:
        warnings.warn(f"{text!a} is not valid Unicode, and was passed over.", stacklevel=2)
        return []
    parts = list(split_sentences(text))
    return [text] if len(parts) == 1 else parts


def _settings(overrides: Sequence[str]) -> RunSettings:
    from mutacon.core.config.root import config_root

    silence_libraries()
    return _composed(tuple(_listed(overrides)), _stamps(sorted(config_root().rglob("*.yaml"))))


def _stamps(paths: Iterable[Path]) -> _Stamps:
    """A cache key that changes when one of the files does."""
    files = [(path.absolute(), path.stat()) for path in paths if path.exists()]
    return tuple((path, status.st_mtime_ns, status.st_size) for path, status in files)


@lru_cache(maxsize=16)
def _composed(overrides: tuple[str, ...], _config_files: _Stamps) -> RunSettings:
    from mutacon.core.config.compose import load_settings
    from mutacon.core.config.run import CONFIG_NAME, RunSettings

    return load_settings(RunSettings, CONFIG_NAME, overrides)


@lru_cache(maxsize=4)
def _mutator(settings_json: str, _lexicon_files: _Stamps) -> Mutator:
    from mutacon.core.config.run import RunSettings
    from mutacon.strategies.mutator import Mutator

    settings = RunSettings.model_validate_json(settings_json)
    return Mutator(settings.strategies, settings.seed)
