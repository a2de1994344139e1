"""Rewords finished claims with the rewrites that apply to their source sentence."""

from __future__ import annotations

import re
from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.tells import new_words
from mutacon.core.hashing import content_hash
from mutacon.english.repair import apply_edits
from mutacon.english.spelling import upper_first
from mutacon.records import Edit

if TYPE_CHECKING:
    from mutacon.challenge.kind import Offer
    from mutacon.challenge.rows import Group, Row
    from mutacon.english.sentence import Sentence
    from mutacon.strategies.base import Strategy

_LAST_WORD = re.compile(r"(?:\w+\W+)?\w*$")
_NEXT_WORD = re.compile(r"\w*(?: \w+)?")


class Reworder:
    """A rewrite carries over to a claim that holds its words and both of their neighbours."""

    def __init__(self, rewrites: Sequence[Strategy], seed: int, errors: dict[str, str]) -> None:
        self._rewrites, self._seed, self._errors = rewrites, seed, errors
        self._known: dict[Sentence, list[tuple[str, str]]] = {}

    def evened(self, group: Sequence[Row]) -> Group:
        """The pairs, with the claims that lie nearest to the passage reworded to match the rest."""
        passage = group[0].premise
        most = max(new_words(row.offer.hypothesis, passage) for row in group)
        pairs = []
        for row in group:
            claim = row.offer.hypothesis
            if new_words(claim, passage) < most:
                wordings = self.wordings(row.offer)
                claim = min(wordings, key=lambda text: abs(new_words(text, passage) - most))
            pairs.append(row.pair(claim))
        return tuple(pairs)

    def wordings(self, offer: Offer) -> list[str]:
        """The claim as it is, then with one more rewrite each time."""
        found = [offer.hypothesis]
        for old, new in self._swaps(offer.claim.sentence):
            text = found[-1]
            if text.startswith(upper_first(old)):
                old, new = upper_first(old), upper_first(new)
            if text.count(old) == 1 and re.search(rf"(?<!\w){re.escape(old)}(?!\w)", text):
                found.append(text.replace(old, new))
        return found

    def _swaps(self, sentence: Sentence) -> list[tuple[str, str]]:
        if sentence not in self._known:
            rng = Random(content_hash(self._seed, sentence.text))
            swaps = []
            try:
                for rewrite in self._rewrites:
                    for proposal in rewrite.propose(sentence, rng):
                        if edits := apply_edits(sentence, proposal):
                            swaps.append(_in_context(sentence.text, edits))
            except Exception as error:  # the claims stand as they are
                self._errors["rewording"] = f"{type(error).__name__}: {error}"
            rng.shuffle(swaps)
            self._known[sentence] = swaps
        return self._known[sentence]


def _in_context(text: str, edits: Sequence[Edit]) -> tuple[str, str]:
    """The edited words with a neighbour on each side, before and after."""
    first, last = edits[0].start, edits[-1].end
    start = _LAST_WORD.search(text, max(first - 30, 0), first).start()  # type: ignore[union-attr]
    end = _NEXT_WORD.match(text, last).end()  # type: ignore[union-attr]
    new = text[start:end]
    for edit in reversed(edits):
        new = new[: edit.start - start] + edit.new + new[edit.end - start :]
    return text[start:end], new
