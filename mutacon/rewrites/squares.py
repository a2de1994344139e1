"""Finds, for each mutant, one rewrite that applies to both it and its source sentence."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from mutacon.english.repair import apply_edits
from mutacon.records import Edit, Mutant, Square, splice
from mutacon.rewrites.footprint import Footprint, words_in
from mutacon.rewrites.rewording import Rewording, overlaps

if TYPE_CHECKING:
    from mutacon.english.sentence import Sentence
    from mutacon.strategies.base import Strategy

_ENDS_IN_ARTICLE = re.compile(r"\ban? ?$", re.IGNORECASE)


class _Option(NamedTuple):
    rewrite: str
    edits: Sequence[Edit]
    footprint: Footprint


class SquareMaker:
    """Prefers the rewrite that word overlap can least tell from the mutant."""

    def __init__(self, rewrites: Mapping[str, Strategy], seed: int) -> None:
        self._rewrites = dict(sorted(rewrites.items()))
        self._seed = seed

    def squares(self, sentence: Sentence, mutants: Sequence[Mutant]) -> list[Square | None]:
        """One entry for each mutant: None where no rewrite applies to both sentences."""
        if not mutants:
            return []
        words = words_in(sentence.text)
        options = [
            _Option(name, edits, Footprint.of(words, splice(sentence.text, edits)))
            for name, rewrite in self._rewrites.items()
            for edits in rewrite.propose(sentence, self._rng(sentence.text, name))
            if edits
        ]
        return [self._best_square(sentence, words, mutant, options) for mutant in mutants]

    def _rng(self, text: str, purpose: str) -> Random:
        return Random(ascii((self._seed, text, purpose)))

    def _best_square(
        self, sentence: Sentence, words: list[str], mutant: Mutant, options: list[_Option]
    ) -> Square | None:
        read = splice(sentence.text, sentence.typed.as_read(mutant.edits))
        footprint = Footprint.of(words, read)
        rng = self._rng(sentence.text, read)
        # One lot for each kind, so that a kind with many options is no likelier to win a tie.
        lots = {name: rng.random() for name in self._rewrites}
        ranked = sorted(
            options, key=lambda o: (o.footprint.distance(footprint), lots[o.rewrite], rng.random())
        )
        squares = (make_square(sentence, mutant, o.rewrite, o.edits) for o in ranked)
        return next(filter(None, squares), None)


def make_square(
    sentence: Sentence, mutant: Mutant, rewrite: str, edits: Sequence[Edit]
) -> Square | None:
    """The square of this mutant and these edits, or None if they get in each other's way."""
    mutation = sentence.typed.as_read(mutant.edits)
    carried = edits.carry(mutation) if isinstance(edits, Rewording) else (edits, mutation)
    if carried is None:
        return None
    folded, outside = carried
    repaired = apply_edits(sentence, folded)
    if any(_clash(theirs, ours) for theirs in outside for ours in (*folded, *repaired)):
        return None
    alone = apply_edits(sentence, edits)
    if any(sentence.is_code(word) for word in sentence.edited_words(alone)):
        return None
    of_text, of_mutant = map(sentence.typed.restore, (alone, [*repaired, *outside]))
    if of_text is None or of_mutant is None:
        return None
    rewritten_text, rewritten_mutant = splice(mutant.text, of_text), splice(mutant.text, of_mutant)
    if len({mutant.text, mutant.mutant, rewritten_text, rewritten_mutant}) < 4:
        return None
    return Square(rewrite, rewritten_text, rewritten_mutant)


def _clash(mutation: Edit, rewrite: Edit) -> bool:
    """Whether they meet, or the mutation chose "a" or "an" for a word that the rewrite changes."""
    is_just_before = 0 <= rewrite.start - mutation.end <= 1
    if is_just_before and any(map(_ENDS_IN_ARTICLE.search, (mutation.old, mutation.new))):
        return True
    return overlaps(mutation, rewrite.start, rewrite.end)
