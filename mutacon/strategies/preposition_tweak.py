"""Replaces a preposition that carries its own meaning with one that excludes it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, ClassVar

from mutacon.english import polarity, tense
from mutacon.english.clauses import child, is_past
from mutacon.english.frames import is_point_in_time
from mutacon.english.leaning import Change
from mutacon.english.leaning.echoes import PAIR
from mutacon.english.numbers import is_year
from mutacon.english.refusals import Reason
from mutacon.english.sentence import Protection, Scope
from mutacon.english.slots import is_said_of_the_whole, is_single_valued
from mutacon.english.word_classes import word_class
from mutacon.strategies.function_words import FunctionWords

if TYPE_CHECKING:
    from collections.abc import Mapping

    from spacy.tokens import Span, Token

    from mutacon.english.sentence import Sentence
    from mutacon.records import Edit
    from mutacon.strategies.function_words import Use

ORDERED = Reason("leaning_order", "is one of several words that give the order of events")
PLACED = Reason("leaning_place", "is borne out by another word about the place")
BOAST = Reason("leaning_restatement", "is presented as a large figure by another word")
ON_RECORD = Reason("recent_date", "opens a recent date, which nobody gives as a mere bound")

_LAST_UNCERTAIN_YEAR = 1960
_LAST_UNCERTAIN_BIRTH = 1900
# Words that say which of two events came first, whatever the preposition says.
_SEQUENCE = (
    *("again", "later", "earlier", "then", "eventually", "finally", "subsequently", "already"),
    *("previously", "still", "until", "since", "before", "after", "following", "had"),
    *("prior", "immediately"),
)
# These present the number as a large one.
_BOASTS = ("largest", "biggest", "most", "record", "huge", "massive", "growing", "grown", "grew")
_BARE_YEAR = re.compile(r"[12]\d{3}(?=[.;]$|[.,;] | [a-z])(?!,? (and|or|to|through) (in )?\d| BC)")
_OCCASIONS = tense.CUES["occasion"] - {"as", "first", "originally", "initially"}
_NARROWING = ("and", "or", "from", "even", "only", "soon", "early", "late", "back")
_BEARING_OUT = ("where", "outside", "there", "local", "native", "hometown", "capital", "both")
_DEGREES = ("shortly", "just", "immediately", "right", "directly", "long", "well")


def _complement(sentence: Sentence, words: Span, opposite: str) -> Token | None:
    """What follows a true preposition that the sentence asserts and does not contrast."""
    preposition = words[-1]
    complement = child(preposition, "pobj", "pcomp")
    if preposition.dep_ != "prep" or complement is None or complement.i < preposition.i:
        return None
    if complement.tag_.startswith("W") or child(preposition, "conj", "cc") is not None:
        return None
    if words.start and words[0].nbor(-1).lower_ in _NARROWING:
        return None
    if opposite not in ("for", "to", "with", "like") and polarity.has_word(sentence, (opposite,)):
        sentence.refuse(words, PAIR)
        return None
    # "including" is itself what makes its object an example.
    allow = Scope.EXAMPLE if preposition.lower_ == "including" else Scope.NONE
    if sentence.is_protected(complement, allow=~Protection.IDIOM):
        return None
    is_claimed = sentence.is_asserted(words[0], allow) and is_said_of_the_whole(sentence, words[0])
    return complement if is_claimed else None


def _plain(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """ "inside the walls" to "outside the walls"."""
    is_modified = words.start > 0 and words[0].nbor(-1).head == words[0]
    if is_modified and words[0].lower_ not in ("above", "below"):
        return []
    return [sentence.replace(words, opposite)] if _complement(sentence, words, opposite) else []


def _place(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "is a village in Kent" into "is a village outside Kent", at the first place named."""
    preposition = words[-1]
    place = child(preposition, "pobj")
    if place is None or preposition.dep_ != "prep" or not _is_named_place(place):
        return []
    later = [*place.rights, *place.conjuncts, *preposition.rights]
    joined = (below for word in later for below in (word, *word.rights))
    if any(word.dep_ in ("cc", "relcl") for word in joined):
        return sentence.no_edits(words, PLACED)
    if sentence.words[words.start - 1] in _NARROWING or polarity.has_word(sentence, _BEARING_OUT):
        return sentence.no_edits(words, PLACED)
    owner = preposition.head
    if words.start < owner.i or sentence.words[words.start - 1] == ",":
        return []
    if any(_is_named_place(word) for word in sentence.tokens[owner.i + 1 : words.start]):
        return sentence.no_edits(words, PLACED)
    if owner.pos_ == "NOUN" and any(word.tag_ in ("JJS", "RBS") for word in owner.subtree):
        return []  # "the largest town in Kent" gives the field, not the place
    if sentence.text.count(place.text) > 1:
        return sentence.no_edits(words, PLACED)
    is_asserted = sentence.is_asserted(preposition, allow=sentence.parser_slip)
    is_sole = is_asserted and is_single_valued(sentence, place)
    is_region = place.lower_ in word_class("territory") or child(place, "amod", "det") is not None
    if is_sole and is_region:
        return sentence.no_edits(words, PLACED)  # nobody places a town by the county it is not in
    return _detail(sentence, words, opposite) if is_sole else []


def _is_named_place(noun: Token) -> bool:
    """True of "Kent", "the Fenland district" and "the county of Kent"; false of "east Kent"."""
    lefts = (word for left in noun.lefts for word in left.subtree)
    if any(
        word.lower_ in word_class("compass") or word.lower_ == "century" or word.dep_ == "poss"
        for word in lefts
    ):
        return False
    if noun.pos_ == "PROPN":
        # The tagger takes many a small town for a person, but not the country after it.
        has_address = any(word.ent_type_ == "GPE" for word in noun.doc[noun.i + 2 : noun.i + 3])
        is_addressed = has_address and noun.nbor().text == ","
        is_around_town = noun.head.head.lower_ in word_class("settlement")
        is_known = (
            is_around_town
            or noun.ent_type_ in ("GPE", "LOC")
            or noun.lower_ in word_class("territory")
        )
        return is_known or is_addressed
    is_named = any(word.pos_ == "PROPN" for word in noun.lefts) or any(
        word.lower_ == "of" and word.nbor().pos_ == "PROPN" for word in noun.rights if word.n_rights
    )
    return is_named and noun.tag_ == "NN" and noun.lower_ in word_class("territory")


def _time(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "before the vote" into "after the vote", if nothing else gives the order of events."""
    if polarity.has_word(sentence, _SEQUENCE, words):
        return sentence.no_edits(words, ORDERED)
    complement = _complement(sentence, words, opposite)
    if complement is None:
        return []
    if words.start and words[0].nbor(-1).pos_ == "ADV":
        previous = words[0].nbor(-1)
        if previous.lower_ not in _DEGREES or words[0].lower_ not in ("before", "after"):
            return []
    verb = words[0].head
    if verb.pos_ not in ("VERB", "AUX") and not is_point_in_time(verb):
        return []
    if any(word.dep_ in ("relcl", "acl", "advcl", "conj") for word in complement.subtree):
        return sentence.no_edits(words, ORDERED)
    inside = range(complement.left_edge.i, complement.right_edge.i + 1)
    years = [index in inside for index, word in enumerate(sentence.words) if is_year(word)]
    is_dated_twice = len(years) > 1 or (years == [False] and complement.pos_ == "PROPN")
    if is_dated_twice:
        return sentence.no_edits(words, ORDERED)
    return [sentence.replace(words, opposite)]


def _date(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "founded in 1820" into "founded before 1820", if other years keep their order."""
    verb, year = words[0].head, _year_after(sentence, words)
    if year is None or words.start < verb.i or child(verb, "aux") is not None:
        return []
    if int(year.text) > (_LAST_UNCERTAIN_BIRTH if verb.lower_ == "born" else _LAST_UNCERTAIN_YEAR):
        return sentence.no_edits(words, ON_RECORD)
    if not (is_past(verb) or verb.tag_ == "VBN") or not is_single_valued(sentence, year):
        return []
    is_pinned = polarity.has_word(sentence, (*_SEQUENCE, *_OCCASIONS), words) or any(
        word.is_title and word.lower_ in word_class("month") for word in sentence.tokens
    )
    years = sorted(word[:4] for word in sentence.words if is_year(word))
    outermost = years[0 if opposite.endswith("before") else -1]
    if is_pinned or year.text != outermost or years.count(outermost) > 1:
        return sentence.no_edits(words, ORDERED)
    harmless = Scope.RESTRICTIVE | Scope.IDENTIFYING | sentence.parser_slip
    return _detail(sentence, words, opposite) if sentence.is_asserted(words[0], harmless) else []


def _year_after(sentence: Sentence, words: Span) -> Token | None:
    """The year, if it is the whole date and nothing narrows the preposition."""
    is_plain = words[0].dep_ == "prep" and sentence.words[words.start - 1] not in _NARROWING
    is_year_alone = _BARE_YEAR.match(sentence.text, words.end_char + 1) is not None
    return sentence.tokens[words.end] if is_plain and is_year_alone else None


def _span(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "served until 1990" into "served from 1990", if the other end is not given."""
    if _year_after(sentence, words) is None or not sentence.is_asserted(words[0]):
        return []
    is_bounded = polarity.has_word(sentence, (*_SEQUENCE, *_OCCASIONS, "from"), words)
    if is_bounded or sum(map(is_year, sentence.words)) > 1:
        return sentence.no_edits(words, ORDERED)
    return [sentence.replace(words, opposite)]


def _detail(sentence: Sentence, words: Span, opposite: str) -> Change:
    return Change([sentence.replace(words, opposite)], is_detail=True)


def _bound(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "over 200 awards" into "under 200 awards"."""
    word = words[0]
    number = word.head
    if word.dep_ not in ("quantmod", "advmod") or not number.like_num or number.i < word.i:
        return []
    if not sentence.is_asserted(number, ignoring=words):
        return []
    if polarity.has_word(sentence, ("over", "under"), words):
        return sentence.no_edits(words, PAIR)
    if opposite.startswith("just "):
        return _detail(sentence, words, opposite)  # the figure stays as large as it was
    if polarity.has_word(sentence, _BOASTS):
        return sentence.no_edits(words, BOAST)
    return [sentence.replace(words, opposite)]


class PrepositionTweak(FunctionWords):
    USES: ClassVar[Mapping[str, Use]] = {
        "plain": _plain,
        "place": _place,
        "time": _time,
        "date": _date,
        "span": _span,
        "bound": _bound,
    }
    USUAL_USES = ("plain",)
