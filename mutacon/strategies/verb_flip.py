"""Replaces a verb with the one that undoes or reverses it, in the same form and frame."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING

from mutacon.strategies.lexicon_flip import LexiconFlip
from mutacon.strategies.mirrored_trend import mirror_trend

if TYPE_CHECKING:
    from mutacon.english.sentence import Sentence
    from mutacon.records import Edit


class VerbFlip(LexiconFlip):
    DEFAULT_POS = "verb"

    def propose(self, sentence: Sentence, rng: Random) -> Iterator[Sequence[Edit]]:
        yield from super().propose(sentence, rng)
        if edits := mirror_trend(sentence):
            yield edits
