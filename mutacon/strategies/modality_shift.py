"""Reverses how certain, how frequent or how binding a claim is."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from mutacon.english import polarity, tense
from mutacon.english.clauses import (
    finite_verb,
    is_set_off,
)
from mutacon.english.leaning import Change
from mutacon.english.norms import is_stated
from mutacon.english.quantity import CUES as QUANTITY_CUES
from mutacon.english.sentence import Reason, Scope
from mutacon.strategies import rule_words
from mutacon.strategies.function_words import FunctionWords, into_verb_group, medial_verb

if TYPE_CHECKING:
    from collections.abc import Mapping

    from spacy.tokens import Span

    from mutacon.english.sentence import Sentence
    from mutacon.records import Edit
    from mutacon.strategies.function_words import Use

# These give the other cases, or say how the claim goes on.
_OTHER_CASES = (
    "also", "sometimes", "occasionally", "only", "then", "even", "otherwise", "always", "unless",
    "except",
)  # fmt: skip
_NEGATIVE = ("never", "rarely", "seldom")
_BOUNDING = ("least", "most", "or", "and", "than", "once", "twice", "times", "to", "about")

_OTHER_CASE = Reason("other_cases", "stands beside a word that gives the other cases")
_MEASURED = Reason("measured", "comes with an amount or a time that holds always or not at all")
_SECOND_INTERVAL = Reason("second_interval", "is a bound, or one of several intervals")


def _adverb(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "is often used" into "is rarely used"."""
    verb = medial_verb(words)
    if verb is None or not is_stated(sentence, verb, ignoring=words):
        return []
    has_other_case = polarity.clause_has_word(sentence, verb, _OTHER_CASES, words) or any(
        word.dep_ in ("neg", "expl") and word not in words for word in verb.children
    )
    needs_negative = words[0].lower_ in _NEGATIVE and polarity.has_word(
        sentence, polarity.CUES["needs_negative"]
    )
    fits = (
        sentence.require(verb.dep_ not in ("xcomp", "acl"), words, polarity.SUBORDINATE)
        and sentence.require(not has_other_case, words, _OTHER_CASE)
        and sentence.require(not needs_negative, words, polarity.NEGATIVE)
        and (opposite != "never" or polarity.takes_negative(sentence, verb, list(words)))
    )
    return [sentence.replace(words, opposite)] if fits else []


def _habit(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "Owls hunt at night" into "Owls rarely hunt at night"."""
    verb = words[0]
    finite = finite_verb(verb)
    if finite is None or finite.tag_ == "MD" or verb.tag_ == "VBG" or verb.dep_ == "relcl":
        return []
    if finite != verb and finite.lemma_ != "be":
        return []
    is_fixed = tense.is_lasting(sentence, verb) or tense.is_measured(sentence, verb)
    if is_fixed or any(word.like_num or word.tag_ == "JJS" for word in sentence.tokens):
        return sentence.no_edits(verb, _MEASURED)
    return into_verb_group(sentence, verb, opposite)


def _interval(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "is paid quarterly" into "is paid monthly"."""
    others = [word for word in sentence.tokens if word not in words]
    has_second = sentence.words[max(words.start - 1, 0)] in _BOUNDING or any(
        word.lower_ in QUANTITY_CUES["periodic"]
        or word.lower_ in QUANTITY_CUES["calendar"]
        or word.lower_ in ("annual", "every", "per", "year", "week", "anniversary")
        or (word.is_title and word.lower_ in QUANTITY_CUES["month"] | QUANTITY_CUES["weekday"])
        for word in others
    )
    fits = is_stated(sentence, words.root, Scope.OBLIGATION | Scope.IDENTIFYING)
    if not (fits and sentence.require(not has_second, words, _SECOND_INTERVAL)):
        return []
    return Change([sentence.replace(words, opposite)], is_detail=True)


def _aside(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns ", commonly called the gum tree," into ", rarely called the gum tree,"."""
    verb = words[-1].head
    is_participle = verb.i == words.end and verb.tag_ == "VBN" and verb.left_edge == words[0]
    if not (is_participle and is_set_off(verb)):
        return []
    is_asserted = sentence.is_asserted(verb, allow=Scope.IDENTIFYING, ignoring=words)
    return [sentence.replace(words, opposite)] if is_asserted else []


def _clause(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "is probably true" into "is certainly not true": the opposite negates the clause."""
    verb = medial_verb(words)
    if verb is None or sentence.doc[words.start - 1].pos_ != "AUX":
        return []
    fits = polarity.takes_negative(sentence, verb, list(words))
    return [sentence.replace(words, opposite)] if fits else []


def _adjective(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "is likely to" into "is unlikely to"."""
    adjective = words[0]
    is_predicate = adjective.dep_ == "acomp" and adjective.head.i < adjective.i
    if not is_predicate or not sentence.is_asserted(adjective):
        return []
    is_tied = polarity.has_word(sentence, ("any", "ever", "than", "also"))
    fits = sentence.require(not is_tied, adjective, polarity.POSITIVE)
    return [sentence.replace(words, opposite)] if fits else []


class ModalityShift(FunctionWords):
    USES: ClassVar[Mapping[str, Use]] = {
        "modal": rule_words.modal,
        "adverb": _adverb,
        "habit": _habit,
        "auxiliary": rule_words.auxiliary,
        "right": rule_words.right,
        "denial": rule_words.denial,
        "enabling": rule_words.enabling,
        "interval": _interval,
        "aside": _aside,
        "clause": _clause,
        "adjective": _adjective,
    }
    VERB_USES = ("habit", "right", "denial", "enabling")
    USUAL_USES = ("modal", "adverb", "adjective")
