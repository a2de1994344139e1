"""Takes a detail out of the passage, so that the claim says more than is left."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.dates import CUES
from mutacon.challenge.details.places import says_more_with_more
from mutacon.challenge.kind import Offer
from mutacon.english.clauses import child
from mutacon.english.places import is_plain_text
from mutacon.english.scope import Scope
from mutacon.records import NEUTRAL

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

    from mutacon.english.claim import Claim


def omissions(claim: Claim, rng: Random) -> Iterator[Offer]:
    phrases = [phrase for phrase in _optional(claim) if _is_only_here(claim, phrase)]
    for phrase in rng.sample(phrases, min(len(phrases), 1)):
        edits = claim.passage.edits(claim.sentence, [claim.sentence.delete(phrase)])
        yield Offer(claim, claim.text, NEUTRAL, f"The passage does not say “{phrase}”.", edits)


def _optional(claim: Claim) -> Iterator[Span]:
    """Who did it, with what, and where: phrases at the end of a clause that is whole without."""
    verb, doc = claim.head, claim.sentence.doc
    if not child(verb, "dobj", "auxpass") or not says_more_with_more(claim, verb, Scope.OBLIGATION):
        return
    for word in verb.rights:
        noun = child(word, "pobj")
        if (
            noun is not None
            and word.nbor(-1).dep_ not in ("cc", "punct")
            and _is_adjunct(word, noun)
        ):
            yield doc[word.i : word.right_edge.i + 1]


def _is_adjunct(preposition: Token, noun: Token) -> bool:
    if preposition.dep_ == "agent":
        return preposition.head.lemma_ in CUES["whole_alone"]
    if preposition.lower_ in ("via", "within", "during"):
        return True
    is_named = noun.ent_type_ in ("GPE", "DATE") and preposition.lower_ in ("in", "on")
    return is_named and preposition.head.lemma_ in CUES["whole_alone"]


def _is_only_here(claim: Claim, phrase: Span) -> bool:
    """Whether its clause ends with it, and no word of it comes up again."""
    words = [word for word in phrase if word.pos_ in ("NOUN", "PROPN", "NUM", "ADJ", "VERB")]
    is_last = claim.sentence.words[phrase.end : phrase.end + 1] == ["."]
    is_once = all(claim.passage.lemmas[word.lemma_.lower()] == 1 for word in words)
    return (
        is_last and is_once and bool(words) and claim.has(phrase) and is_plain_text(claim, phrase)
    )
