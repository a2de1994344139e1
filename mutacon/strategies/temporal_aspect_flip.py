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
    subject_of,
)
from mutacon.english.contractions import full_form, is_clitic, replace_auxiliary
from mutacon.english.frames import objects
from mutacon.english.inflection import inflect
from mutacon.english.numbers import is_year
from mutacon.english.refusals import Reason
from mutacon.strategies.function_words import FunctionWords, into_verb_group, medial_verb

if TYPE_CHECKING:
    from collections.abc import Mapping

    from spacy.tokens import Span, Token

    from mutacon.english.sentence import Sentence
    from mutacon.records import Edit
    from mutacon.strategies.function_words import Use

TIMED = Reason("timed", "is tied to a time, which its opposite would not fit")
MEASURED = Reason("measured", "is in a clause that says how many or how much")
LASTING = Reason("lasting", "names a state that does not come to an end")
HISTORY = Reason("history", "belongs to the past, where a future tense reads oddly")
UNDATED = Reason("undated", "names a past state, with no time at which it could have been over")
RECURRING = Reason("recurring", "names an act that can be done again")

_NEEDS_POSITIVE = ("even", "also", "well", "too", "some", "only", "%", "since")
# Nobody says at length what has not yet happened. Names do not count towards it.
_MOST_DETAIL = 6
_NEXT_AND_LAST = {"last": "next", "next": "last"}
_PERIODS = ("year", "month", "week", "season", "spring", "summer", "autumn", "winter")


def _group(verb: Token) -> list[str]:
    return [full_form(word) for word in auxiliaries(verb)]


def _is_unqualified(sentence: Sentence, verb: Token, ignoring: polarity.Words = ()) -> bool:
    """Whether nothing says when or how much, so that the whole event can be denied."""
    return sentence.require(
        not tense.tells_time(sentence, ignoring), verb, TIMED
    ) and sentence.require(not tense.is_measured(sentence, verb), verb, MEASURED)


def _marker(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "is still open" into "is no longer open"."""
    verb = medial_verb(words)
    if verb is None or not sentence.is_asserted(verb, ignoring=words):
        return []
    if verb.dep_ in ("advcl", "xcomp", "pcomp", "acl", "ccomp"):
        return sentence.no_edits(words, polarity.SUBORDINATE)
    if polarity.clause_has_word(sentence, verb, _NEEDS_POSITIVE, words):
        return sentence.no_edits(words, polarity.POSITIVE)
    if words[0].lower_ in ("no", "not", "n't", "n’t", "never"):
        if polarity.has_word(sentence, polarity.CUES["needs_negative"], words):
            return sentence.no_edits(words, polarity.NEGATIVE)
    elif not polarity.has_definite_subject(verb):
        return sentence.no_edits(words, polarity.INDEFINITE)
    elif tense.is_measured(sentence, verb):
        return sentence.no_edits(words, MEASURED)
    if opposite == "not yet" and sentence.doc[words.start - 1].pos_ != "AUX":
        return []
    return [sentence.replace(words, f" {opposite}" if is_clitic(words[0]) else opposite)]


def _outcome(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "was eventually built" into "was never built", if nothing says when."""
    verb = medial_verb(words)
    if verb is None or not _is_unqualified(sentence, verb, words):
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
    if verb.dep_ == "conj" or (verb.dep_ == "relcl" and not _describes_subject(verb)):
        return sentence.no_edits(verb, polarity.SUBORDINATE)
    if finite.tag_ == "VBD" and not tense.is_dated_state(verb):
        return sentence.no_edits(verb, UNDATED)
    if tense.is_measured(sentence, verb):
        return sentence.no_edits(verb, MEASURED)
    is_existential = sentence.words[max(finite.i - 1, 0)] == "there"
    if is_existential or tense.is_lasting(sentence, verb) or _cites_an_author(verb):
        return sentence.no_edits(verb, LASTING)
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
    if tense.has_setting(verb):
        return sentence.no_edits(verb, TIMED)
    return into_verb_group(sentence, verb, opposite) if _is_unqualified(sentence, verb) else []


def _perfect(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "has won" into "has yet to win"."""
    verb = words[0]
    have = _have_before(verb)
    if have is None or not _is_unqualified(sentence, verb):
        return []
    base = polarity.base_form(have.nbor())
    if base is None or not polarity.is_plain_claim(sentence, verb):
        return []
    return [sentence.replace(have.nbor(), f"{opposite} {base}")]


def _have_before(verb: Token) -> Token | None:
    """The "has" of a main verb in the present perfect, with no word between."""
    group = _group(verb)
    if verb.tag_ != "VBN" or group not in (["has"], ["have"], ["has", "been"], ["have", "been"]):
        return None
    have = auxiliaries(verb)[0]
    is_plain = have.i + len(group) == verb.i and not is_clitic(have) and verb.dep_ == "ROOT"
    return have if is_plain else None


def _since(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "has lived here since 1990" into "lived here until 1990"."""
    verb = words[0]
    have, subject = _have_before(verb), subject_of(verb)
    since = next((word for word in sentence.tokens if word.lower_ == "since"), None)
    if have is None or subject is None or since is None or not tense.date_after(since):
        return []
    if not sentence.is_asserted(verb):
        return []
    has_other_tense = any(word.tag_ in ("VBZ", "VBP") and word != have for word in sentence.tokens)
    if has_other_tense or sum(map(is_year, sentence.words)) > 1 or "ever" in sentence.words:
        return sentence.no_edits(verb, TIMED)
    first = have.nbor()
    past = conjugate(first.lemma_, past=True, number=number_of(subject))
    return [
        sentence.replace(sentence.doc[have.i : first.i + 1], past),
        sentence.replace_word(since, opposite),
    ]


def _deadline(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "opened in 1820" into "had not yet opened by the end of 1820"."""
    verb = words[0]
    group, base = _group(verb), polarity.base_form(verb)
    is_passive = verb.tag_ == "VBN" and group in (["was"], ["were"])
    if (
        verb.dep_ != "ROOT"
        or base is None
        or not (is_passive or (verb.tag_ == "VBD" and not group))
    ):
        return []
    phrases = children(verb, "prep")
    dates = [word for word in phrases if word.lower_ in ("in", "on") and tense.date_after(word)]
    if len(dates) != 1:
        return []
    preposition = dates[0]
    is_last = preposition.right_edge.i + 2 >= len(sentence.tokens)
    if (
        sum(map(is_year, sentence.words)) != 1
        or polarity.has_word(sentence, tense.CUES["occasion"])
        or len(phrases) > 2
        or sum(word.is_alpha and word.is_lower for word in sentence.tokens[verb.i + 1 :])
        > _MOST_DETAIL
        or any(
            word.dep_ in ("appos", "xcomp", "advcl") and not word.like_num
            for word in sentence.tokens[verb.i :]
        )
        or (preposition.i > verb.i and not is_last)
    ):
        return sentence.no_edits(verb, TIMED)
    if tense.is_measured(sentence, verb):
        return sentence.no_edits(verb, MEASURED)
    if not polarity.is_plain_claim(sentence, verb):
        return []
    limit = sentence.replace(preposition, "by" if preposition.lower_ == "on" else "by the end of")
    if is_passive:
        return [limit, sentence.replace(auxiliaries(verb)[0], f"had {opposite} been")]
    return [limit, sentence.replace(verb, f"had {opposite} {inflect(base, 'VBN')}")]


def _event(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "won" into "will win", and back. "Last year" becomes "next year" with it."""
    verb = words[0]
    subject, finite = subject_of(verb), finite_verb(verb)
    if verb.dep_ != "ROOT" or subject is None or finite is None or subject.i > verb.i:
        return []
    edits = _other_tense(sentence, verb, subject, opposite)
    if not edits or finite.i + len(_group(verb)) != verb.i or not sentence.is_asserted(verb):
        return []
    if polarity.is_inverted(verb) or polarity.has_adverb(verb):
        return sentence.no_edits(verb, polarity.ADVERB)
    if not polarity.has_definite_subject(verb):
        return sentence.no_edits(verb, polarity.INDEFINITE)
    if tense.is_measured(sentence, verb):
        return sentence.no_edits(verb, MEASURED)
    when = _relative_date(verb)
    if not when and not all(map(_is_one_thing, objects(verb))):
        return sentence.no_edits(verb, RECURRING)
    if not tense.is_timeless(sentence, verb, when):
        return sentence.no_edits(verb, TIMED if tense.tells_time(sentence, when) else HISTORY)
    return edits + [sentence.replace(word, _NEXT_AND_LAST[word.lower_]) for word in when[:1]]


def _other_tense(sentence: Sentence, verb: Token, subject: Token, future: str) -> list[Edit]:
    group = _group(verb)
    finite = next(iter(auxiliaries(verb)), verb)
    if verb.tag_ == "VBN" and group in (["was"], ["were"]):
        return [sentence.replace(finite, f"{future} be")]
    if (
        verb.tag_ == "VBD"
        and not (group or is_clitic(verb.nbor(-1)))
        and (base := polarity.base_form(verb))
    ):
        return [sentence.replace(verb, f"{future} {base}")]
    if verb.tag_ == "VBN" and group == ["will", "be"]:
        past = conjugate("be", past=True, number=number_of(subject))
        return [replace_auxiliary(sentence, finite, past), sentence.delete(finite.nbor())]
    if verb.tag_ == "VB" and group == ["will"] and not is_clitic(finite):
        return [sentence.replace(sentence.doc[finite.i : verb.i + 1], inflect(verb.lower_, "VBD"))]
    return []


def _relative_date(verb: Token) -> list[Token]:
    """The two words of the verb's "last year" or "next month"."""
    for noun in children(verb, "npadvmod"):
        first = noun.left_edge
        is_whole = first.i + 1 == noun.i == noun.right_edge.i
        if is_whole and first.lower_ in _NEXT_AND_LAST and noun.lower_ in _PERIODS:
            return [first, noun]
    return []


def _is_one_thing(noun: Token) -> bool:
    """Whoever sold "cars" or "a car" may sell more."""
    determiner = child(noun, "det", "poss")
    if determiner is None:
        return noun.pos_ in ("PROPN", "PRON")
    return determiner.lower_ not in ("a", "an", "some", "another", "each", "every")


class TemporalAspectFlip(FunctionWords):
    USES: ClassVar[Mapping[str, Use]] = {
        "marker": _marker,
        "outcome": _outcome,
        "state": _state,
        "ever": _ever,
        "perfect": _perfect,
        "since": _since,
        "deadline": _deadline,
        "event": _event,
    }
    USUAL_USES = ("marker",)
    VERB_USES = ("state", "ever", "perfect", "since", "deadline", "event")
