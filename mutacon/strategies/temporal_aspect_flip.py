"""Moves a claim in time: done or not yet done, going on or over, past or future."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from mutacon.english import polarity, tense
from mutacon.english.agreement import conjugate, number_of
from mutacon.english.clauses import (
    auxiliaries,
    child,
    children,
    finite_verb,
    is_set_off,
    subject_of,
)
from mutacon.english.contractions import full_form, is_clitic, replace_auxiliary
from mutacon.english.inflection import inflect
from mutacon.english.numbers import is_year
from mutacon.strategies.function_words import FunctionWords, into_verb_group, medial_verb

if TYPE_CHECKING:
    from collections.abc import Mapping

    from spacy.tokens import Span, Token

    from mutacon.english.sentence import Sentence
    from mutacon.records import Edit
    from mutacon.strategies.function_words import Use

_CLASHES = (
    *("despite", "but", "although", "though", "while", "yet", "unlike", "since"),
    *("even", "also", "well", "too", "some", "only", "%"),
)


def _group(verb: Token) -> list[str]:
    return [full_form(word) for word in auxiliaries(verb)]


def _marker(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "is still open" into "is no longer open"."""
    verb = medial_verb(words)
    if verb is None or not sentence.is_asserted(verb, ignoring=words):
        return []
    if verb.dep_ in ("advcl", "xcomp", "pcomp", "acl", "ccomp"):
        return []
    if polarity.clause_has_word(sentence, verb, _CLASHES, words):
        return []
    if words[0].lower_ in ("no", "not", "n't", "n’t", "never"):
        if polarity.has_word(sentence, polarity.CUES["needs_negative"], words):
            return []
    elif not polarity.has_definite_subject(verb):
        return []
    if polarity.has_follow_up(verb):
        return []
    if opposite == "not yet" and sentence.doc[words.start - 1].pos_ != "AUX":
        return []
    return [sentence.replace(words, f" {opposite}" if is_clitic(words[0]) else opposite)]


def _outcome(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "was eventually built" into "was never built", if nothing says when."""
    verb = medial_verb(words)
    if verb is None or tense.tells_time(sentence, words) or tense.is_measured(sentence, verb):
        return []
    if opposite == "never" and not polarity.takes_negative(sentence, verb, list(words)):
        return []
    return _marker(sentence, words, opposite)


def _state(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "owns the mill" into "no longer owns the mill"; in the past, only at a given time."""
    verb = words[0]
    finite = finite_verb(verb)
    if finite is None or finite.tag_ == "MD" or (finite != verb and finite.lemma_ != "be"):
        return []
    if finite.tag_ == "VBD" and (
        not tense.is_dated_state(verb) or tense.is_measured(sentence, verb)
    ):
        return []
    if verb.dep_ == "conj" and child(verb.head, "aux") is not None:
        return []  # it may share the "will" of the first verb
    if _cites_an_author(verb):
        return []
    if verb.dep_ == "relcl" and not _describes_subject(verb):
        return []
    if any(word.dep_ == "relcl" and is_set_off(word) for word in verb.subtree if word.i > verb.i):
        return []  # ", who ..." goes on as if the state still held
    if tense.is_lasting(sentence, verb) or sentence.words[max(finite.i - 1, 0)] == "there":
        return []
    return into_verb_group(sentence, verb, opposite)


def _cites_an_author(verb: Token) -> bool:
    """True of "Gibbon provides a table": the present tense of a text, which cannot stop."""
    subject = subject_of(verb)
    is_named = subject is not None and subject.pos_ == "PROPN" and child(subject, "det") is None
    return is_named and verb.lemma_ in tense.CUES["authoring"] and child(verb, "auxpass") is None


def _describes_subject(clause: Token) -> bool:
    """True of "is a singer who lives in Rome"; false of "is a process in which cells divide"."""
    is_predicate = clause.head.dep_ == "attr" and clause.head.head.lemma_ == "be"
    subject = subject_of(clause)
    return is_predicate and subject is not None and subject.tag_ in ("WDT", "WP")


def _ever(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "married" into "never married", if nothing says when or how often."""
    verb = words[0]
    finite = finite_verb(verb)
    if finite is None or verb.dep_ != "ROOT" or verb.tag_ not in ("VBD", "VBN"):
        return []
    if finite.tag_ != "VBD" and finite.lemma_ != "have":
        return []
    if tense.tells_time(sentence) or tense.is_measured(sentence, verb) or tense.has_setting(verb):
        return []
    return into_verb_group(sentence, verb, opposite)


def _perfect(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "has won" into "has yet to win"."""
    verb = words[0]
    group = _group(verb)
    if verb.tag_ != "VBN" or group not in (["has"], ["have"], ["has", "been"], ["have", "been"]):
        return []
    have = auxiliaries(verb)[0]
    if have.i + len(group) != verb.i or is_clitic(have) or verb.dep_ != "ROOT":
        return []
    if tense.tells_time(sentence) or tense.is_measured(sentence, verb):
        return []
    base = polarity.base_form(have.nbor())
    if base is None or not polarity.is_plain_claim(sentence, verb):
        return []
    return [sentence.replace(have.nbor(), f"{opposite} {base}")]


def _deadline(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "opened in 1820" into "had not yet opened by the end of 1820"."""
    verb = words[0]
    group = _group(verb)
    is_passive = verb.tag_ == "VBN" and group in (["was"], ["were"])
    if verb.dep_ != "ROOT" or not (is_passive or (verb.tag_ == "VBD" and not group)):
        return []
    dates = [(word, tense.date_after(word)) for word in children(verb, "prep")]
    dates = [(word, date) for word, date in dates if date and word.lower_ in ("in", "on")]
    if len(dates) != 1 or sum(map(is_year, sentence.words)) != 1:
        return []
    if polarity.has_word(sentence, tense.CUES["occasion"]) or tense.is_measured(sentence, verb):
        return []
    base = polarity.base_form(verb)
    if (
        base is None
        or child(verb, "advcl")
        or len(children(verb, "prep")) > 2
        or not polarity.is_plain_claim(sentence, verb)
    ):
        return []
    preposition = dates[0][0]
    if preposition.i > verb.i and "," in sentence.words[verb.i :]:
        return []
    limit = sentence.replace(preposition, "by" if preposition.lower_ == "on" else "by the end of")
    if is_passive:
        return [limit, sentence.replace(auxiliaries(verb)[0], f"had {opposite} been")]
    return [limit, sentence.replace(verb, f"had {opposite} {inflect(base, 'VBN')}")]


def _event(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "won" into "will win", and back."""
    verb = words[0]
    subject, finite = subject_of(verb), finite_verb(verb)
    if verb.dep_ != "ROOT" or subject is None or finite is None:
        return []
    group = _group(verb)
    if finite.i + len(group) != verb.i or polarity.is_inverted(verb) or child(verb, "conj"):
        return []
    if not tense.is_timeless(sentence, verb) or not polarity.has_definite_subject(verb):
        return []
    if not sentence.is_asserted(verb) or polarity.has_adverb(verb):
        return []
    if verb.tag_ == "VBN" and group in (["was"], ["were"]):
        return [sentence.replace(finite, f"{opposite} be")]
    if verb.tag_ == "VBD" and not group and (base := polarity.base_form(verb)):
        return [sentence.replace(verb, f"{opposite} {base}")]
    if verb.tag_ == "VBN" and group == ["will", "be"]:
        past = conjugate("be", past=True, number=number_of(subject))
        return [replace_auxiliary(sentence, finite, past), sentence.delete(finite.nbor())]
    if verb.tag_ == "VB" and group == ["will"] and not is_clitic(finite):
        return [sentence.replace(sentence.doc[finite.i : verb.i + 1], inflect(verb.lower_, "VBD"))]
    return []


class TemporalAspectFlip(FunctionWords):
    USES: ClassVar[Mapping[str, Use]] = {
        "marker": _marker,
        "outcome": _outcome,
        "state": _state,
        "ever": _ever,
        "perfect": _perfect,
        "deadline": _deadline,
        "event": _event,
    }
    USUAL_USES = ("marker",)
    VERB_USES = ("state", "ever", "perfect", "deadline", "event")
