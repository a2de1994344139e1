"""Runs every strategy on a parsed sentence, in a fixed order."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING

from mutacon.core.config.rules import RuleSettings
from mutacon.core.hashing import content_hash
from mutacon.english.repair import apply_edits
from mutacon.records import Mutant, splice
from mutacon.strategies.base import Strategy
from mutacon.strategies.loading import build_rule

if TYPE_CHECKING:
    from mutacon.english.sentence import Sentence


@dataclass
class Outcome:
    """What the strategies made of one sentence."""

    kept: list[Mutant] = field(default_factory=list)
    dropped: list[tuple[Mutant, str]] = field(default_factory=list)
    errors: dict[str, str] = field(default_factory=dict)


class Mutator:
    def __init__(self, strategies: Mapping[str, RuleSettings], seed: int) -> None:
        self._seed = seed
        self._caps = {name: settings.max_per_sentence for name, settings in strategies.items()}
        self._strategies: dict[str, Strategy] = {
            name: build_rule(f"strategies.{name}", strategies[name]) for name in sorted(strategies)
        }

    def mutate(self, sentence: Sentence, *, capped: bool) -> Outcome:
        outcome = Outcome()
        seen: set[str] = set()
        for name in self._strategies:
            try:
                mutants = list(self._mutants(name, sentence))
            except Exception as error:  # one odd sentence must not end a long run
                outcome.errors[name] = f"{type(error).__name__}: {error}"
                continue
            room = (self._caps[name] if capped else None) or len(mutants)
            for mutant in mutants:
                if mutant.mutant == sentence.text:
                    outcome.dropped.append((mutant, "unchanged"))
                elif mutant.mutant in seen:
                    outcome.dropped.append((mutant, "duplicate"))
                elif not room:
                    outcome.dropped.append((mutant, "over_sentence_cap"))
                else:
                    room -= 1
                    seen.add(mutant.mutant)
                    outcome.kept.append(mutant)
        return outcome

    def _mutants(self, name: str, sentence: Sentence) -> Iterator[Mutant]:
        rng = Random(content_hash(self._seed, sentence.text, name))
        for proposal in self._strategies[name].propose(sentence, rng):
            edits = tuple(apply_edits(sentence, proposal))
            yield Mutant(sentence.text, splice(sentence.text, edits), name, edits)
