"""Claims about another thing of the same sort."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.kind import Offer
from mutacon.challenge.siblings.places import argument_of, is_open_to_others
from mutacon.challenge.variants import variants
from mutacon.records import NEUTRAL

if TYPE_CHECKING:
    from mutacon.challenge.siblings.lexicon import SiblingLexicon
    from mutacon.english.claim import Claim


def about_others(lexicon: SiblingLexicon, claim: Claim, rng: Random) -> Iterator[Offer]:
    if not is_open_to_others(claim):
        return
    for words, others in lexicon.find(claim):
        if not others or argument_of(claim, words) is None:
            continue
        other = rng.choice(others)
        swap = claim.sentence.replace(words, other)
        why = f"The passage speaks of “{words}”, and says nothing of “{other}”."
        yield from (Offer(claim, text, NEUTRAL, why) for text in variants(claim, swap, rng))
