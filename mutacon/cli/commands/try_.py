"""`mutacon try`."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from rich.text import Text

from mutacon import api
from mutacon.core.config.compose import load_settings
from mutacon.core.config.run import CONFIG_NAME, RunSettings
from mutacon.core.files import write_json
from mutacon.core.terminal import console, say
from mutacon.errors import MutaConError
from mutacon.records import Mutant

if TYPE_CHECKING:
    from mutacon.strategies.mutator import Outcome

SUMMARY = "Show the mutants of a sentence, with the edit highlighted."
HELP = """\
Prints every candidate that the rules stand behind, before any cap or neural filter. Sentences
are taken exactly as typed; with none, they are read from standard input, one a line.

options:
  --score     add each mutant's contradiction score (loads the NLI model)
  --why       say, for each strategy, which words it looked at and why it passed them over
  key=value   any setting of `mutacon run`, such as experiment=extended or nli=deberta_small

example:
  mutacon try "The dog bit the postman."
"""

_SCORE_FLAG = "--score"
_WHY_FLAG = "--why"
_KEY = re.compile(r"[+~]{0,2}([a-z_]+)[\w./@]*=")
_HIGHLIGHT = "bold reverse"


def main(arguments: list[str]) -> None:
    words = [word for word in arguments if word not in (_SCORE_FLAG, _WHY_FLAG)]
    overrides = [word for word in words if _is_override(word)]
    settings = load_settings(RunSettings, CONFIG_NAME, overrides)
    texts = [word for word in words if word not in overrides]
    if not texts and not sys.stdin.isatty():
        texts = sys.stdin.read().splitlines()
    if not (texts := [text for text in texts if text.strip()]):
        raise MutaConError('Give a sentence in quotes: mutacon try "The dog bit the postman."')
    counts: Counter[str] = Counter()
    strategies = sorted(set(settings.strategies) - set(settings.exclude))
    for text, outcome in api.outcomes(texts, overrides):
        mutants = outcome.kept
        counts.update(mutant.strategy for mutant in mutants)
        labels = [mutant.strategy for mutant in mutants]
        if _SCORE_FLAG in arguments:
            scores = api.score([(mutant.text, mutant.mutant) for mutant in mutants], overrides)
            labels = [f"{score:.3f}  {label}" for score, label in zip(scores, labels, strict=True)]
        _show(text, mutants, labels)
        if _WHY_FLAG in arguments:
            _show_reasons(outcome, strategies)
    metrics = {"texts": len(texts), "mutants": counts.total(), "by_strategy": dict(counts)}
    write_json(settings.output_dir / "try" / "metrics.json", metrics)


def _is_override(word: str) -> bool:
    """`x=1 is the answer.` is a sentence; a mistyped `sede=1` is a setting, and so an error."""
    if re.fullmatch(r"~[\w.]+", word):
        return True
    key = _KEY.match(word)
    return bool(key and (" " not in word or key[1] in RunSettings.model_fields))


def _show(text: str, mutants: list[Mutant], labels: list[str]) -> None:
    say(text)
    if not mutants:
        say("  No rule found a safe contradiction in this sentence.")
    screen = console()
    width = max(map(len, labels), default=0)
    for mutant, label in zip(mutants, labels, strict=True):
        line = Text(f"  {label:<{width}}  ").append(mutant.mutant)
        start = len(line) - len(mutant.mutant)
        for left, right in _changed_spans(mutant):
            line.stylize(_HIGHLIGHT, start + left, start + right)
        if not screen.color_system or any(not edit.new for edit in mutant.edits):
            changes = "; ".join(
                f"{edit.old.strip()} -> {edit.new.strip()}" for edit in mutant.edits
            )
            line.append(f"  [{changes}]", style="dim")
        screen.print(line, soft_wrap=True)


def _show_reasons(outcome: Outcome, strategies: list[str]) -> None:
    refusals = outcome.refusals
    say("  Passed over:")
    for name in strategies:
        for refusal in refusals.get(name, ()):
            say(f"    {name}: {refusal.phrase}")
    heard = {*refusals, *outcome.errors, *(mutant.strategy for mutant in outcome.kept)}
    heard.update(mutant.strategy for mutant, _ in outcome.dropped)
    if silent := [name for name in strategies if name not in heard]:
        say(f"    No word to work on: {', '.join(silent)}")


def _changed_spans(mutant: Mutant) -> Iterator[tuple[int, int]]:
    shift = 0
    for edit in sorted(mutant.edits):
        yield edit.start + shift, edit.start + shift + len(edit.new)
        shift += len(edit.new) - len(edit.old)
