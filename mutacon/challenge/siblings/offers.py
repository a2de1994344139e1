"""Claims about another thing of the same sort, and passages that go on to speak of it."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.amount_slots import amounts_of
from mutacon.challenge.kind import Offer
from mutacon.challenge.sequels import takes_a_sequel, with_sequel
from mutacon.challenge.siblings.places import argument_of, is_open_to_others
from mutacon.challenge.variants import variants
from mutacon.english.denial import denial
from mutacon.english.repair import apply_edits
from mutacon.english.spelling import lower_first
from mutacon.english.verb_group import VerbGroup
from mutacon.records import CONTRADICTION, ENTAILMENT, NEUTRAL, Edit, Label, splice

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

    from mutacon.challenge.siblings.lexicon import SiblingLexicon
    from mutacon.english.claim import Claim

# Each says yes or no of one thing and leaves a second open, so all three labels share its words.
_SEQUELS = (
    (
        "The same is true of {}, and it may be true of {}.",
        "The same is not true of {}, but it may be true of {}.",
    ),
    (
        "This also applies to {}, and it may apply to {}.",
        "This does not apply to {}, though it may apply to {}.",
    ),
    (
        "The same holds for {}, and possibly for {}.",
        "The same does not hold for {}, though it may for {}.",
    ),
)
_LONGEST_PHRASE = 6


def about_others(lexicon: SiblingLexicon, claim: Claim, rng: Random) -> Iterator[Offer]:
    if not is_open_to_others(claim):
        return
    for words, others in lexicon.find(claim):
        argument = argument_of(claim, words)
        if argument is None or not others:
            continue
        other, *rest = rng.sample(others, len(others))
        swap = claim.sentence.replace(words, other)
        why = f"The passage speaks of “{words}”, and says nothing of “{other}”."
        yield from (Offer(claim, text, NEUTRAL, why) for text in variants(claim, swap, rng))
        if rest and (phrase := _phrase(claim, argument)) is not None:
            yield from _continued(claim, phrase, swap, claim.sentence.replace(words, rest[0]), rng)


def _phrase(claim: Claim, argument: Token) -> Span | None:
    """The subject or object, if "the same" in a sequel can stand for the rest of the claim."""
    phrase = argument.doc[argument.left_edge.i : argument.right_edge.i + 1]
    if len(phrase) > _LONGEST_PHRASE or not claim.has(phrase) or amounts_of(claim):
        return None
    if not claim.words.isdisjoint(("and", "or", ",", "-")) or not takes_a_sequel(claim):
        return None
    is_object = argument.dep_ == "dobj" and claim.subject.lower_ in ("we", "you")
    return phrase if argument == claim.subject or is_object else None


def _continued(claim: Claim, phrase: Span, swap: Edit, decoy: Edit, rng: Random) -> Iterator[Offer]:
    group = VerbGroup.of(claim)
    negation = None if group is None or group.is_negated else denial(group)
    if negation is None:
        return
    thing, second = (_swapped(claim, phrase, edit) for edit in (swap, decoy))
    holds, fails = rng.choice(_SEQUELS)
    is_denied = rng.random() < 0.5
    sequels: dict[Label, str] = {
        ENTAILMENT: (fails if is_denied else holds).format(thing, second),
        NEUTRAL: rng.choice((holds, fails)).format(second, thing),
        CONTRADICTION: (holds if is_denied else fails).format(thing, second),
    }
    text = claim.render([swap, negation] if is_denied else [swap])
    for label, sequel in sequels.items():
        says = "may hold" if label == NEUTRAL else "holds"
        says = "does not hold" if sequel == fails.format(thing, second) else says
        why = f"The passage says that the same {says} for “{thing}”."
        yield with_sequel(claim, sequel, text, label, why)


def _swapped(claim: Claim, phrase: Span, swap: Edit) -> str:
    """The phrase with the other thing in it, as it stands in mid-sentence."""
    sentence = claim.sentence
    edited = splice(sentence.text, apply_edits(sentence, [swap]))
    text = edited[phrase.start_char : phrase.end_char + len(edited) - len(sentence.text)]
    opening = swap.new if swap.start == phrase.start_char else sentence.moved_text(phrase)
    return lower_first(text) if opening[0].islower() else text
