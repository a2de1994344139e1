"""Runs every strategy on a parsed sentence, in a fixed order."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from mutacon.core.config.rules import RuleSettings
from mutacon.core.hashing import content_hash
from mutacon.english.leaning import stands_free
from mutacon.english.refusals import WEAK_REASONS, Reason, Refusal
from mutacon.english.repair import apply_edits
from mutacon.english.sentence import Sentence, bounds
from mutacon.records import Edit, Mutant, splice
from mutacon.strategies.base import Strategy
from mutacon.strategies.loading import build_rule

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_CODE = Reason("code", "is code")
_MARKUP = Reason("markup", "cannot be edited without cutting through a footnote mark or markup")


class _LateRandom(Random):
    """Seeded at its first draw. Seeding costs more than most strategies spend on a sentence."""

    def __init__(self, *key: str | int) -> None:
        self._key, self.gauss_next = key, None

    def _begin(self) -> None:
        if self._key:
            key, self._key = self._key, ()
            self.seed(content_hash(*key))

    def random(self) -> float:
        self._begin()
        return super().random()

    def getrandbits(self, k: int, /) -> int:
        self._begin()
        return super().getrandbits(k)


class _Notes(NamedTuple):
    """What a strategy noted. Most runs never ask, so it is sorted out only on demand."""

    sentence: Sentence
    noted: list[tuple[Reason, Token | Span]]
    mutants: list[Mutant]

    def refusals(self) -> list[Refusal]:
        """A strategy may try a word in several ways. If one works, it was not passed over."""
        as_read = self.sentence.typed.as_read
        edits = [edit for mutant in self.mutants for edit in as_read(mutant.edits)]
        best: dict[int, Refusal] = {}
        for reason, part in sorted(self.noted, key=lambda note: _vagueness(note[0])):
            start = bounds(part)[0]
            if not any(edit.start <= start <= edit.end for edit in edits):
                best.setdefault(start, Refusal(reason, part.text, start))
        return [best[start] for start in sorted(best)]


@dataclass
class Outcome:
    """What the strategies made of one sentence."""

    kept: list[Mutant] = field(default_factory=list)
    dropped: list[tuple[Mutant, str]] = field(default_factory=list)
    errors: dict[str, str] = field(default_factory=dict)
    notes: dict[str, _Notes] = field(default_factory=dict)

    @property
    def refusals(self) -> dict[str, list[Refusal]]:
        """By strategy, the best reason for each word that it passed over, from left to right."""
        found = {name: notes.refusals() for name, notes in self.notes.items()}
        return {name: refusals for name, refusals in found.items() if refusals}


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
        sentence.take_refusals()
        for name in self._strategies:
            try:
                mutants = list(self._mutants(name, sentence))
            except Exception as error:  # one odd sentence must not end a long run
                outcome.errors[name] = f"{type(error).__name__}: {error}"
                sentence.take_refusals()
                continue
            if noted := sentence.take_refusals():
                outcome.notes[name] = _Notes(sentence, noted, mutants)
            room = (self._caps[name] if capped else None) or len(mutants)
            for mutant in mutants:
                if mutant.mutant == mutant.text:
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
        text = sentence.typed.text
        rng = _LateRandom(self._seed, sentence.text, name)
        strategy = self._strategies[name]
        is_tested = getattr(strategy, "TEST_LEANING", False)
        for proposal in strategy.propose(sentence, rng):
            if is_tested and not stands_free(sentence, proposal):
                continue
            if edits := _restored(sentence, apply_edits(sentence, proposal)):
                yield Mutant(text, splice(text, edits), name, edits)
            elif edits is not None:
                yield Mutant(text, text, name, ())


def _vagueness(reason: Reason) -> int:
    return len(WEAK_REASONS) - WEAK_REASONS.index(reason) if reason in WEAK_REASONS else 0


def _restored(sentence: Sentence, edits: Sequence[Edit]) -> tuple[Edit, ...] | None:
    """The edits on the untouched text. None if they would change code or cut through markup."""
    touched = sentence.edited_words(edits)
    code = [word for word in touched if sentence.is_code(word)]
    restored = None if code else sentence.typed.restore(edits)
    if restored is None:
        sentence.refuse((code or touched or sentence.tokens)[0], _CODE if code else _MARKUP)
    return restored
