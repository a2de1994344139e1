"""When a clause can gain or lose a negative, and still read well and contradict its source."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from mutacon.english.clauses import (
    child,
    is_finite,
    is_set_off,
    subject_of,
)
from mutacon.english.inflection import lemmas
from mutacon.english.leaning import claim_stands_free
from mutacon.english.refusals import Reason
from mutacon.english.scope import CUES as SCOPE_CUES
from mutacon.english.wordlists import word_lists

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

    from mutacon.english.sentence import Sentence

    Words = Collection[Token] | Span

CUES = word_lists("polarity")
SUBORDINATE = Reason("subordinate", "heads no claim of its own")
POSITIVE = Reason("needs_positive", "is in a clause with a word that rules out a negative")
NEGATIVE = Reason("needs_negative", "is in a clause with a word that needs the negative")
INVERTED = Reason("inverted", "is in a clause with an inverted word order")
ADVERB = Reason("adverb", "has an adverb where the negative would go")
INDEFINITE = Reason("indefinite_subject", "has a subject that stands for only some of a kind")

_AGAINST_NEGATIVE = SCOPE_CUES["negative"] | CUES["needs_positive"]
_DESCRIBING = ("relcl", "acl", "appos")


def has_word(sentence: Sentence, words: Collection[str], ignoring: Words = ()) -> bool:
    return any(True for _ in _find(sentence, words, ignoring))


def _find(sentence: Sentence, words: Collection[str], ignoring: Words) -> Iterator[Token]:
    for index, word in enumerate(sentence.words):
        if word in words and all(token.i != index for token in ignoring):
            yield sentence.tokens[index]


def clause_has_word(
    sentence: Sentence, verb: Token, words: Collection[str], ignoring: Words = ()
) -> bool:
    """Like `has_word`, but blind to what lies across the edge of a clause that describes a noun."""
    return any(_island(word) == _island(verb) for word in _find(sentence, words, ignoring))


def _island(token: Token) -> int:
    return next((word.i for word in (token, *token.ancestors) if word.dep_ in _DESCRIBING), -1)


def is_main_claim(sentence: Sentence, verb: Token, ignoring: Words = ()) -> bool:
    """Whether the verb makes a claim of its own."""
    is_clause = verb.pos_ in ("VERB", "AUX") and is_finite(verb) and subject_of(verb) is not None
    is_aside = verb.dep_ == "relcl" and (is_set_off(verb) or verb.head.dep_ == "attr")
    is_second = verb.dep_ == "conj" and verb.head.dep_ == "ROOT" and _is_tensed_alone(verb)
    return sentence.is_asserted(verb, ignoring=ignoring) and sentence.require(
        is_clause and (verb.dep_ == "ROOT" or is_aside or is_second), verb, SUBORDINATE
    )


def _is_tensed_alone(verb: Token) -> bool:
    """False of "was built and opened", where the second verb shares an auxiliary."""
    owns = child(verb, "aux", "auxpass", "nsubj", "nsubjpass", "dobj") is not None
    return owns or verb.lemma_ == "be" or child(verb.head, "aux", "auxpass") is None


def has_definite_subject(verb: Token, *, generic: bool = False) -> bool:
    """Whether the subject is a given thing or a whole kind, not "a man" or "two cars".

    In a `generic` statement, such as "A visitor must sign in", "a" names the whole kind.
    """
    subject = subject_of(verb)
    if subject is None or subject.dep_ in ("csubj", "csubjpass"):
        return False
    words = [subject, *subject.lefts]
    given = ("the", "these", "this", "a", "an") if generic else ("the", "these", "this")
    if any(word.lower_ in given or word.dep_ == "poss" for word in words):
        return True
    return not any(word.lower_ in CUES["indefinite"] or word.tag_ == "CD" for word in words)


def takes_negative(sentence: Sentence, verb: Token, ignoring: Words = ()) -> bool:
    """Whether a negative can enter the clause, in place of the words in `ignoring`."""
    return (
        is_main_claim(sentence, verb, ignoring)
        and sentence.require(
            not clause_has_word(sentence, verb, _AGAINST_NEGATIVE, ignoring), verb, POSITIVE
        )
        and claim_stands_free(sentence, verb, ignoring)
    )


def sheds_negative(sentence: Sentence, verb: Token, negative: Words) -> bool:
    """Whether the clause can do without the words in `negative`."""
    clashing = SCOPE_CUES["negative"] | CUES["needs_negative"]
    return is_main_claim(sentence, verb, negative) and sentence.require(
        not has_word(sentence, clashing, negative), verb, NEGATIVE
    )


def has_adverb(verb: Token, ignoring: Words = ()) -> bool:
    """Whether an adverb stands between the subject and the verb, or right after the verb."""
    subject = subject_of(verb)
    start = subject.i if subject is not None else 0
    return any(
        word.dep_ == "advmod" and start < word.i <= verb.i + 1 and word not in ignoring
        for word in verb.children
    )


def is_inverted(verb: Token) -> bool:
    """Whether the subject follows its verb, or the complement comes first."""
    if any(word.dep_ in ("acomp", "attr", "ccomp", "dep") for word in verb.lefts):
        return True
    subject, auxiliary = subject_of(verb), child(verb, "aux", "auxpass")
    return subject is None or subject.i > (verb if auxiliary is None else auxiliary).i


def is_plain_claim(sentence: Sentence, verb: Token, ignoring: Words = ()) -> bool:
    """Whether "not" or "no longer" can go straight into the verb group."""
    return (
        takes_negative(sentence, verb, ignoring)
        and sentence.require(not is_inverted(verb), verb, INVERTED)
        and sentence.require(not has_adverb(verb, ignoring), verb, ADVERB)
        and sentence.require(has_definite_subject(verb), verb, INDEFINITE)
    )


def base_form(verb: Token) -> str | None:
    """The form that follows "did" or "will"; None if the parser's lemma does not give the verb."""
    lemma = verb.lemma_.lower()
    return lemma if lemma in lemmas(verb.lower_, "VERB") else None
