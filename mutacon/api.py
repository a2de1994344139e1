"""The Python API: the pipeline's own rules and scorer, on texts held in memory."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from mutacon.core.arguments import given_pairs, given_texts
from mutacon.core.quiet import silence_libraries
from mutacon.errors import MutaConError
from mutacon.records import ClaimPair, Mutant

if TYPE_CHECKING:
    from mutacon.challenge.maker import ClaimMaker, Made
    from mutacon.core.config.run import RunSettings
    from mutacon.strategies.mutator import Mutator, Outcome

_Stamps = tuple[tuple[Path, int, int], ...]
_LONGEST = 100_000  # characters of one sentence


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
    sentences = [part for text in _readable(texts, "texts") for part in _sentences(text)]
    mutator = _mutator(settings.model_dump_json(), _lexicon_stamps(settings))
    parser = load_parser(settings.parser, settings.cache_path)
    for text, sentence in zip(sentences, read_sentences(parser, sentences), strict=True):
        outcome = mutator.mutate(sentence, capped=False)
        outcome.kept = [found for found in outcome.kept if found.strategy not in settings.exclude]
        _warn_of(outcome.errors, text)
        yield text, outcome


def claim_pairs(passages: Iterable[str], overrides: Sequence[str] = ()) -> list[ClaimPair]:
    """Every pair that the rules stand behind, grouped or not: no cap, and no model but the parser.

    A text of more than `claims.max_words` is cut between sentences, into several passages.
    """
    return [pair for _, made in claim_outcomes(passages, overrides) for pair in made.pairs]


def claim_outcomes(
    passages: Iterable[str], overrides: Sequence[str] = ()
) -> Iterator[tuple[str, Made]]:
    """Each passage, with its pairs and the reasons for what was passed over."""
    from mutacon.challenge.reading import parse_passages
    from mutacon.english.text.passages import cut_passages
    from mutacon.models.parser import load_parser

    settings = _settings(overrides)
    cut = [
        (passage.text, passage.sentences)
        for text in _readable(passages, "passages")
        for passage in cut_passages(text, settings.claims.max_words)
    ]
    maker = _claim_maker(settings.model_dump_json(), _lexicon_stamps(settings))
    parser = load_parser(settings.parser, settings.cache_path)
    for passage in parse_passages(parser, cut):
        made = maker.pairs(passage)
        _warn_of(made.errors, passage.text)
        yield passage.text, made


def score(pairs: Iterable[tuple[str, str]], overrides: Sequence[str] = ()) -> list[float]:
    """P(contradiction) of each (premise, hypothesis). The model stays loaded between calls."""
    settings = _settings(overrides)
    listed = given_pairs(pairs)

    from mutacon.models.nli import NliScorer

    contradictions = []
    for index, result in enumerate(NliScorer(settings.nli, settings).score(listed)):
        if result is None:
            raise MutaConError(
                f"Pair {index} is too long for {settings.nli.checkpoint}, and cutting it could "
                "cut the edit off. Shorten it, or leave it out."
            )
        contradictions.append(result.contradiction)
    return contradictions


def _readable(texts: Iterable[str], name: str) -> Iterator[str]:
    from mutacon.english.text.splitting import split_sentences

    for index, text in enumerate(given_texts(texts, name)):
        if len(text) > _LONGEST and max(map(len, split_sentences(text)), default=0) > _LONGEST:
            raise MutaConError(
                f"{name}[{index}] runs on for more than {_LONGEST:,} characters with no end of a "
                "sentence. Split it, or leave it out."
            )
        try:
            text.encode()
        except UnicodeEncodeError:
            warnings.warn(f"{text!a} is not valid Unicode, and was passed over.", stacklevel=3)
        else:
            yield text


def _sentences(text: str) -> list[str]:
    from mutacon.english.text.splitting import split_sentences

    parts = split_sentences(text)
    return [text] if len(parts) == 1 else parts


def _warn_of(errors: Mapping[str, str], text: str) -> None:
    for rule, error in errors.items():
        warnings.warn(f"{rule} raised on {text!r}: {error}", stacklevel=3)


def _settings(overrides: Sequence[str]) -> RunSettings:
    from mutacon.core.config.root import config_root

    silence_libraries()
    config_files = _stamps(sorted(config_root().rglob("*.yaml")))
    return _composed(tuple(given_texts(overrides, "overrides")), config_files)


def _lexicon_stamps(settings: RunSettings) -> _Stamps:
    groups = settings.strategies, settings.rewrites, settings.claims.kinds
    return _stamps(it for rules in groups for rule in rules.values() for it in rule.lexicon_paths)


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


@lru_cache(maxsize=4)
def _claim_maker(settings_json: str, _lexicon_files: _Stamps) -> ClaimMaker:
    from mutacon.challenge.maker import ClaimMaker
    from mutacon.core.config.run import RunSettings

    return ClaimMaker(RunSettings.model_validate_json(settings_json))
