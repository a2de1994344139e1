"""`mutacon try`."""

import re
import sys
from collections import Counter
from typing import Any

from mutacon import api
from mutacon.cli.showing import show_claims, show_mutants, show_refusals, show_strategy_refusals
from mutacon.core.config.compose import load_settings
from mutacon.core.config.run import CONFIG_NAME, RunSettings
from mutacon.core.files import write_json
from mutacon.errors import MutaConError, valid_names

SUMMARY = "Show the mutants of a sentence or the claims of a passage, with the edit highlighted."
HELP = """\
Prints every candidate that the rules stand behind, before any cap or neural filter. Texts are
taken exactly as typed; with none, they are read from standard input, one a line.

options:
  --claims    take each text as a passage, and show its claims under the three labels
  --why       say what the rules looked at, and why they passed it over
  --score     add each pair's contradiction score (loads the NLI model)
  key=value   any setting of `mutacon run`, such as experiment=extended or nli=deberta_small

examples:
  mutacon try "The dog bit the postman."
  mutacon try --why "The dog may bite the postman."
  mutacon try --claims "The bridge opened in 1820. It has 12 arches."
"""

_FLAGS = ("--claims", "--score", "--why")
_FLAG = re.compile(r"--?[A-Za-z][\w.-]*(=.*)?")
_KEY = re.compile(r"[+~]{0,2}([a-z_]+)[\w./@]*=")


def main(arguments: list[str]) -> None:
    flags = {_known(word) for word in arguments if _FLAG.fullmatch(word)}
    overrides = [word for word in arguments if _is_override(word)]
    settings = load_settings(RunSettings, CONFIG_NAME, overrides)
    texts = _texts([word for word in arguments if word not in (*flags, *overrides, "--")])

    from mutacon.models.parser import import_spacy_without_torch

    import_spacy_without_torch(settings.parser, settings.cache_path)
    if "--claims" in flags:
        metrics = _try_claims(texts, overrides, flags)
    else:
        strategies = sorted(settings.enabled_strategies)
        metrics = _try_mutants(texts, overrides, flags, strategies)
    write_json(settings.output_dir / "try" / "metrics.json", {"texts": len(texts), **metrics})


def _try_mutants(
    texts: list[str], overrides: list[str], flags: set[str], strategies: list[str]
) -> dict[str, Any]:
    counts: Counter[str] = Counter()
    for text, outcome in api.outcomes(texts, overrides):
        counts.update(mutant.strategy for mutant in outcome.kept)
        pairs = [(mutant.text, mutant.mutant) for mutant in outcome.kept]
        scores = api.score(pairs, overrides) if "--score" in flags else None
        show_mutants(text, outcome.kept, scores)
        if "--why" in flags:
            show_strategy_refusals(outcome, strategies)
    return {"mutants": counts.total(), "by_strategy": dict(counts)}


def _try_claims(texts: list[str], overrides: list[str], flags: set[str]) -> dict[str, Any]:
    counts: Counter[str] = Counter()
    for text, made in api.claim_outcomes(texts, overrides):
        counts.update(pair.kind for pair in made.pairs)
        pairs = [(pair.premise, pair.hypothesis) for pair in made.pairs]
        scores = api.score(pairs, overrides) if "--score" in flags else None
        show_claims(text, made.pairs, scores, with_why="--why" in flags)
        if "--why" in flags or not made.pairs:
            show_refusals(made.refusals)
    return {"pairs": counts.total(), "by_kind": dict(counts)}


def _known(flag: str) -> str:
    if flag in _FLAGS:
        return flag
    key, _, value = flag.lstrip("-").partition("=")
    if key.partition(".")[0] in RunSettings.model_fields:
        raise MutaConError(f"A setting takes no dashes. Write {key}={value or 'VALUE'}.")
    raise MutaConError(f"Unknown option '{flag}'. {valid_names(flag, _FLAGS)}")


def _is_override(word: str) -> bool:
    """`x=1 is the answer.` is a sentence; a mistyped `sede=1` is a setting, and so an error."""
    if re.fullmatch(r"~[\w.]+", word):
        return True
    key = _KEY.match(word)
    return bool(key and (" " not in word or key[1] in RunSettings.model_fields))


def _texts(words: list[str]) -> list[str]:
    if len(words) > 1 and all(len(word.split()) == 1 for word in words):
        return [" ".join(words)]  # a sentence that was typed without quotes
    if not words and not sys.stdin.isatty():
        from mutacon.core.tables.decoding import decode

        words = decode(sys.stdin.buffer.read(), "Standard input").splitlines()
    if not (texts := [text for text in words if text.strip()]):
        raise MutaConError('Give a sentence in quotes: mutacon try "The dog bit the postman."')
    return texts
