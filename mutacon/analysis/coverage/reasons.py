"""Counts why the strategies pass a corpus's words over."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from mutacon.english.refusals import WEAK_REASONS, Refusal

if TYPE_CHECKING:
    from mutacon.strategies.mutator import Outcome

COLUMNS = ("strategy", "reason", "words", "example", "sentence")
_WEAK_NAMES = {reason.name for reason in WEAK_REASONS}


@dataclass
class ReasonCounts:
    words: Counter[tuple[str, str]] = field(default_factory=Counter)
    examples: dict[tuple[str, str], tuple[Refusal, str]] = field(default_factory=dict)

    def add(self, text: str, outcome: Outcome) -> None:
        """The example of each reason is its shortest sentence."""
        for strategy, refusals in outcome.refusals.items():
            for refusal in refusals:
                key = (strategy, refusal.reason.name)
                self.words[key] += 1
                if key not in self.examples or len(text) < len(self.examples[key][1]):
                    self.examples[key] = (refusal, text)

    def by_strategy(self) -> dict[str, dict[str, int]]:
        """Each strategy's reasons, the commonest first."""
        found: dict[str, dict[str, int]] = {name: {} for name, _ in sorted(self.words)}
        for (strategy, reason), count in self.words.most_common():
            found[strategy][reason] = count
        return found

    def rows(self) -> Iterator[dict[str, object]]:
        for strategy, reasons in self.by_strategy().items():
            for reason, count in reasons.items():
                refusal, text = self.examples[strategy, reason]
                cells = (strategy, reason, count, refusal.phrase, text)
                yield dict(zip(COLUMNS, cells, strict=True))

    def commonest(self, limit: int) -> list[tuple[str, str, int, str]]:
        """Less the reasons that only say that no lexicon line was about the word."""
        telling = [key for key, _ in self.words.most_common() if key[1] not in _WEAK_NAMES]
        return [(*key, self.words[key], self.examples[key][0].phrase) for key in telling[:limit]]
