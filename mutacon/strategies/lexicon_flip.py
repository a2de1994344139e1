"""The shared part of the strategies that put a listed opposite in place of a word or phrase."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, ClassVar

from mutacon.english import frames
from mutacon.english.leaning import Change
from mutacon.strategies.lexicon.entries import read_entries
from mutacon.strategies.lexicon.guards import fits
from mutacon.strategies.lexicon.matching import Index, Match, edits_for

if TYPE_CHECKING:
    from mutacon.english.sentence import Sentence
    from mutacon.records import Edit, LexiconRow


class LexiconFlip:
    TEST_LEANING = True
    DEFAULT_POS: ClassVar[str] = ""  # for a line that names no part of speech

    def __init__(self, *, lexicons: Sequence[LexiconRow]) -> None:
        self._index = Index(
            entry if entry.pos else replace(entry, pos=self.DEFAULT_POS)
            for row in lexicons
            for entry in read_entries(row)
        )

    def propose(self, sentence: Sentence, rng: Random) -> Iterator[Sequence[Edit]]:
        """At most one mutant for each place: that of the first entry that fits."""
        found = []
        done = 0
        for match in self._index.matches(sentence):
            if match.words.start < done or not fits(sentence, match):
                continue
            if edits := edits_for(sentence, match):
                done = match.words.end
                found.append((_doubt(match), _change(match, edits)))
        return (edits for _, edits in sorted(found))


def _change(match: Match, edits: list[Edit]) -> Change:
    ignored = match.entry.conditions.ignored
    rivals = frozenset() if "repeats" in ignored else match.entry.rivals
    return Change(edits, is_detail="reasons" in ignored, rivals=rivals)


def _doubt(match: Match) -> tuple[int, int]:
    """Lower for a word in a sure position, then for one near the main verb."""
    word = match.words.root
    is_placed = match.pos in ("adj", "noun", "adv")
    place = frames.POSITIONS.index(frames.position(word)) if is_placed else 0
    return place, sum(1 for _ in word.ancestors)
