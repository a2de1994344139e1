"""Where another thing of the same sort makes a claim that the passage leaves open."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mutacon.challenge.amount_slots import CUES as FIGURES
from mutacon.challenge.amount_slots import amounts_of
from mutacon.challenge.siblings.lexicon import CUES
from mutacon.english.clauses import child, is_passive, is_past
from mutacon.english.places import is_plain_text
from mutacon.english.topics import topic_of

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

    from mutacon.english.claim import Claim

_LONGEST = 24
_GRADED = ("JJR", "RBR", "JJS", "RBS")


def is_open_to_others(claim: Claim) -> bool:
    """False where the claim singles its things out, names them, or tells of one occasion."""
    verb = claim.head
    if len(claim.parts) > _LONGEST or not claim.words.isdisjoint(CUES["singling"]):
        return False
    if verb.lemma_ in CUES["naming"] or any(word.tag_ in _GRADED for word in claim.tokens):
        return False
    # Exact figures and quotations were written for the one thing.
    amounts = [amount.token for amount in amounts_of(claim)]
    figures = (word for word in claim.tokens if word.like_num and word not in amounts)
    if any(word.ent_type_ != "DATE" for word in figures) or not claim.words.isdisjoint('"“‘{'):
        return False
    if verb.lemma_ == "be" and any(amount.i > verb.i for amount in amounts):
        return False  # the unit suits one measure: "The median age was 50 years"
    if verb.pos_ not in ("VERB", "AUX") or claim.shape == "apposition":
        return False
    what = child(verb, "attr")
    if what is not None and child(verb, "expl") is None and what.left_edge.lower_ == "the":
        return False
    if topic_of(claim.passage) == "money":
        # Each item of the accounts has rules of its own, but any may rise or fall.
        return verb.lemma_ in FIGURES["change"] and is_past(verb)
    return not is_past(verb) or verb.lemma_ in CUES["sharing"] or verb.lemma_ == "be"


def argument_of(claim: Claim, words: Span) -> Token | None:
    """The head of the subject or object that holds these words, if others may stand there too."""
    if claim.text.lower().count(words[-1].lemma_.lower()) > 1 or not is_plain_text(claim, words):
        return None
    word = words.root
    while word.dep_ in ("compound", "amod", "nmod", "poss") or _is_listed(word):
        word = word.head
    # "The level of glucose", "a history of asthma"
    if word.dep_ == "pobj" and word.head.head.pos_ == "NOUN" and word.head.lower_ in ("of", "in"):
        word = word.head.head
    if word == claim.subject:
        # What a plain verb says of its subject may be beyond another thing.
        is_general = claim.head.lemma_ in CUES["sharing"] | {"be"} or is_passive(claim.head)
        return word if is_general or "can" in claim.words else None
    verb = word.head.head if word.dep_ == "pobj" else word.head
    is_object = word.dep_ == "dobj" or (word.dep_ == "pobj" and word.head.lower_ in CUES["about"])
    is_own = verb == claim.head or (verb.dep_ == "xcomp" and verb.head == claim.head)
    if not (is_object and is_own and verb.lemma_ in CUES["sharing"]):
        return None
    # What is used for a given end, or on one occasion, is the one thing used.
    is_means = verb.lemma_ == "use" and (is_past(claim.head) or "can" not in claim.words)
    has_second = word.dep_ == "pobj" and child(verb, "dobj") is not None
    return None if is_means or has_second else word


def _is_listed(word: Token) -> bool:
    return word.dep_ == "conj" and word.head.pos_ in ("NOUN", "PROPN")
