"""Adds a negative to the main claim, or takes one away."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from mutacon.english import polarity, tense
from mutacon.english.clauses import auxiliaries, finite_verb
from mutacon.english.contractions import full_form
from mutacon.english.inflection import inflect
from mutacon.english.refusals import Reason
from mutacon.strategies.function_words import FunctionWords

if TYPE_CHECKING:
    from collections.abc import Mapping

    from spacy.tokens import Span, Token

    from mutacon.english.sentence import Sentence
    from mutacon.records import Edit
    from mutacon.strategies.function_words import Use

_MEASURED = Reason("measured", "comes with an amount, which a negative would leave in doubt")
_DO = {"VBD": "did", "VBZ": "does", "VBP": "do"}
_TAG_OF_DO = {form: tag for tag, form in _DO.items()}


def with_negative(sentence: Sentence, verb: Token, negative: str) -> list[Edit]:
    """Turns "is open" into "is not open", and "won" into "did not win"."""
    finite = finite_verb(verb)
    if finite is None:
        return []
    if finite != verb or verb.lemma_ == "be":
        return [sentence.insert_after(finite, negative)]
    if negative != "not":
        return [sentence.insert_before(verb, negative)]
    base = polarity.base_form(verb)
    return [sentence.replace(verb, f"{_DO[verb.tag_]} not {base}")] if base else []


def without_negative(sentence: Sentence, negative: Token) -> list[Edit]:
    """Turns "is not open" into "is open", and "did not win" into "won"."""
    verb = negative.head
    finite = finite_verb(verb)
    if finite is None or finite.tag_ == "MD" or finite.lower_ == "ai":
        return []
    tag = _TAG_OF_DO.get(full_form(finite)) if finite != verb else None
    if tag is None:
        return [sentence.delete(negative)]
    if auxiliaries(verb) != [finite] or verb.i != finite.i + 2:
        return []
    return [sentence.replace(sentence.doc[finite.i : verb.i + 1], inflect(verb.lower_, tag))]


def _add(sentence: Sentence, words: Span, negative: str) -> list[Edit]:
    verb = words[0]
    finite = finite_verb(verb)
    if finite is None or finite.tag_ == "MD" or verb.dep_ != "ROOT":
        return []
    fits = polarity.is_plain_claim(sentence, verb) and sentence.require(
        not tense.is_measured(sentence, verb), verb, _MEASURED
    )
    return with_negative(sentence, verb, negative) if fits else []


def _remove(sentence: Sentence, words: Span, _: str) -> list[Edit]:
    negative, verb = words[0], words[0].head
    finite = finite_verb(verb)
    if negative.dep_ != "neg" or finite is None or negative.i not in (finite.i + 1, verb.i - 1):
        return []
    fits = (
        polarity.sheds_negative(sentence, verb, [negative])
        and sentence.require(not polarity.is_inverted(verb), verb, polarity.INVERTED)
        and sentence.require(not polarity.has_adverb(verb), verb, polarity.ADVERB)
        and sentence.require(polarity.has_definite_subject(verb), verb, polarity.INDEFINITE)
    )
    return without_negative(sentence, negative) if fits else []


class Negation(FunctionWords):
    USES: ClassVar[Mapping[str, Use]] = {"add": _add, "remove": _remove}
    USUAL_USES = ("add",)
    VERB_USES = ("add",)
