"""Whether a slot has one value, so that another value there contradicts the sentence.

"Born in 1820" rules out 1821, but "It snowed in 1820" does not. Likewise two closed shops leave
room for two open ones.
"""

from __future__ import annotations

import re
from itertools import takewhile
from typing import TYPE_CHECKING

from mutacon.english import frames
from mutacon.english.clauses import auxiliaries, child, children, subject_of
from mutacon.english.numbers import YEAR_PATTERN, is_year, month_number
from mutacon.english.refusals import Reason
from mutacon.english.wordlists import word_lists

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.sentence import Sentence

CUES = word_lists("slots")
_CITATION = Reason("citation", "is the year of a citation")
_RECURS = Reason("recurring", "dates something that may be so at other times too")
_ELSEWHERE = Reason("several_places", "places something that may be in other places too")
_PICKS_OUT = Reason("picks_out", "says which things are meant, and claims nothing of them")
_COUNTED_FEW = Reason("counted_few", "is said of a counted few, and the others may differ")
_RECORD = Reason("record", "is in a tally, which leaves room for the opposite too")
_TWO_WAY = Reason("two_way_habit", "is a habit that may run both ways")

_CITED = re.compile(
    rf"\({YEAR_PATTERN}[a-z]?(?:[,:;] ?(?:pp?\. ?)?\d[^()]*)?\)"
    rf"|\((?:see |cf\. |e\.g\.,? )?(?:[A-Z][\w'’-]+,? (?:(?:and|&|et al\.?,?) )?)+{YEAR_PATTERN}"
    r"[^()]*\)"
)
_INDEFINITE = ("a", "an", "another", "some", "any", "several", "many", "numerous", "various")


def is_single_valued(sentence: Sentence, token: Token) -> bool:
    """For a word of a date, the head of a place's name, or the number of an amount."""
    if is_year(token.text) and _is_cited(sentence.text, token):
        return sentence.refuse(token, _CITATION)
    if _is_in_date(token) or token.lower_ == "quarter":
        return sentence.require(_has_one_time(token), token, _RECURS)
    if token.like_num or any(map(str.isdigit, token.text)):
        return sentence.require(not _picks_out(token), token, _PICKS_OUT)
    return sentence.require(_has_one_place(token), token, _ELSEWHERE)


def _is_cited(text: str, year: Token) -> bool:
    return any(
        match.start() < year.idx < match.end() and not month_number(match[0].split()[0][1:].lower())
        for match in _CITED.finditer(text)
    )


def _is_calendar_word(word: Token) -> bool:
    is_month = word.is_title and month_number(word.lower_.rstrip(".")) is not None
    return is_month or is_year(word.text) or word.lower_ in CUES["calendar"]


def _is_in_date(token: Token) -> bool:
    if token.dep_ == "nummod" and token.head.tag_ == "NNS" and token.ent_type_ != "DATE":
        return False
    beside = token.doc[max(token.i - 1, 0) : token.i + 3]
    is_part = any(word.lower_ in CUES["date_part"] or month_number(word.lower_) for word in beside)
    is_counted = token.head.lower_ in CUES["span"] and token.head.i > token.i
    is_early_year = token.shape_ == "ddd" and token.dep_ == "pobj" and token.head.lower_ == "in"
    is_numbered = token.text[0].isdigit() or token.like_num
    return _is_calendar_word(token) or is_early_year or (is_numbered and is_part and not is_counted)


def _whole_date(token: Token) -> Token:
    """The head of "the summer of 1941" or "3 May 1941"."""
    while True:
        above = token.head.head if token.head.lower_ == "of" else token.head
        is_date = _is_calendar_word(above) or above.like_num or above.lower_ in CUES["stretch"]
        if above == token or not is_date:
            return token
        token = above


def _has_one_time(token: Token) -> bool:
    date = _whole_date(token)
    link = date.head.lower_ if date.dep_ == "pobj" else ""
    owner = date.head.head if link else date.head
    words = [word.lower_ for word in date.subtree]
    if link in ("since", "until", "till") or _is_in_life_span(token):
        return True
    if date.lower_.endswith("days") or "every" in words:
        return False  # on Mondays
    if owner.pos_ in ("NOUN", "PROPN"):
        if owner.lemma_.lower() in CUES["sole_event"] and _is_one_thing(owner):
            return True
        if not link and date.i < owner.i:
            return owner.tag_ != "NNS"  # a 1995 film
    verb = owner if owner.pos_ in ("VERB", "AUX") else frames.governing_verb(owner)
    if verb is None or verb.lemma_ in CUES["weather"]:
        return False
    if happens_once(verb):
        return True
    # A past act told with its day is one occasion. A state may last into the next day.
    has_day = any(map(month_number, words)) and any(re.match(r"\d\d?(\D|$)", w) for w in words)
    is_act = verb.lemma_ not in CUES["lasting"] and verb.tag_ in ("VBD", "VBN")
    return has_day and is_act and link in ("on", "") and "ended" not in words


def _is_in_life_span(token: Token) -> bool:
    """True in "(1811–1891)" and "(born 3 May 1974)"."""
    before = token.doc.text[max(token.idx - 40, 0) : token.idx + len(token)]
    inside = before.rpartition("(")[2] if before.rfind("(") > before.rfind(")") else ""
    is_span = inside and re.search(r"\d ?[–—-]", inside + token.doc[token.i + 1 :][:5].text)
    return bool(is_span) or re.search(r"\b(born|died|b\.|d\.) ", inside) is not None


def happens_once(verb: Token) -> bool:
    """Whether the act can befall this subject or object only once."""
    things = frames.objects(verb) or frames.subjects(verb)
    lemma, particle = verb.lemma_.lower(), child(verb, "prt")
    if any(word.lower_ in CUES["unique"] for word in children(verb, "advmod")):
        return True
    ranks = (word for thing in things for word in thing.lefts)
    if any(word.lower_ in CUES["unique"] for word in ranks) and lemma not in CUES["lasting"]:
        return True
    if lemma == "be":
        has_quality = child(verb, "attr", "acomp", "expl") is not None
        return not has_quality and any(thing.lemma_ in CUES["occasion"] for thing in things)
    phrases = [f"{lemma} {word.lemma_.lower()}" for word in (particle, *things) if word]
    if not CUES["once_phrase"].isdisjoint(phrases):
        return all(map(_is_one_thing, frames.subjects(verb)))
    if lemma in CUES["held"]:
        return any(thing.lemma_.lower() in CUES["occasion"] for thing in things) and all(
            map(_is_one_thing, things)
        )
    is_habit_of_kind = is_habit(verb) and lemma not in CUES["scheduled"]
    return lemma in CUES["once"] and not is_habit_of_kind and all(map(_is_one_thing, things))


def _is_one_thing(noun: Token) -> bool:
    """False of "a branch" and "branches": there may be more of them in another year."""
    if noun.pos_ in ("PROPN", "PRON") or child(noun, "appos", "nummod") or noun.like_num:
        return True
    opener = child(noun, "det", "poss")
    if opener is None:
        return noun.tag_ == "NN"
    return opener.lower_ not in _INDEFINITE


def _picks_out(number: Token) -> bool:
    """True of "12-year-olds", "5-year survival", "at 6 months" and "the lowest 46 nations"."""
    noun = number
    while noun.dep_ in ("nummod", "compound", "quantmod", "npadvmod", "amod", "nmod"):
        noun = noun.head
    before = number.doc[max(number.i - 1, 0)]
    if before.tag_ == "JJS" and before.lower_ not in ("least", "most"):
        return True
    is_hyphenated = number.doc.text[number.idx + len(number) :].startswith("-")
    if is_hyphenated and noun.dep_ != "attr":
        return noun.tag_ != "NNP" and child(noun, "det", "poss") is None
    if noun.lemma_ not in CUES["span"] and noun.lower_ not in CUES["span"]:
        return before.lower_ == "aged" and before.head.tag_ == "NNS"
    is_checkpoint = noun.dep_ == "pobj" and noun.head.lower_ in ("at", "by")
    return is_checkpoint or any(
        word.tag_ == "NNS" and word.dep_ == "nsubj" for word in noun.ancestors
    )


def _has_one_place(place: Token) -> bool:
    owner = place.head.head if place.dep_ == "pobj" else place.head
    if owner.pos_ in ("NOUN", "PROPN") and owner.dep_ in ("attr", "appos"):
        return owner.tag_ != "NNS"  # is a village in Kent
    verb = owner if owner.pos_ in ("VERB", "AUX") else frames.governing_verb(owner)
    if verb is None:
        return False
    things = frames.objects(verb) or frames.subjects(verb)
    is_sited = verb.lemma_ in CUES["sited"] and all(map(_is_one_thing, things))
    return is_sited or (verb.lemma_ not in CUES["spreading"] and happens_once(verb))


def is_sole_setting(sentence: Sentence, word: Token) -> bool:
    """For a word that narrows a time or a place: "late" in "in late May", or "southern".

    An act has one time. A state, such as "was popular", may hold early and late alike.
    """
    steps = [word, *takewhile(lambda above: above.pos_ not in ("VERB", "AUX"), word.ancestors)]
    link, verb = steps[-1], steps[-1].head
    if link.dep_ not in ("prep", "npadvmod", "advmod") or link.lower_ in CUES["end_point"]:
        return True
    is_time = any(step.ent_type_ in ("DATE", "TIME") or _is_calendar_word(step) for step in steps)
    is_ongoing = verb.tag_ == "VBG" and bool(auxiliaries(verb))
    is_state = is_ongoing or (verb.lemma_ in CUES["state"] and not happens_once(verb))
    if is_time:
        is_bound = link.lower_ in ("by", "as", "before", "after")
        return sentence.require(not (is_state or is_bound), word, _RECURS)
    is_scene = link.i < verb.i and link.lower_ == "in" and is_state
    return sentence.require(not (is_scene or child(verb, "expl")), word, _ELSEWHERE)


def is_said_of_the_whole(sentence: Sentence, word: Token) -> bool:
    """Whether the opposite of this verb, or of its adjective or preposition, is ruled out."""
    verb = word if word.pos_ in ("VERB", "AUX") else word.head
    is_predicate = word == verb or word.dep_ in ("acomp", "prep", "prt", "advmod", "oprd", "attr")
    if not is_predicate or verb.pos_ not in ("VERB", "AUX"):
        return True
    subject = subject_of(verb)
    if subject is not None and _is_counted_part(subject):
        return sentence.refuse(word, _COUNTED_FEW)
    if word.dep_ in ("acomp", "attr", "oprd") or verb.lemma_ not in CUES["two_way"]:
        return True
    things = frames.objects(verb)
    if _is_repeated(verb) or any(_is_tallied(verb, thing) for thing in things):
        return sentence.refuse(word, _RECORD)
    is_general = all(thing.pos_ == "NOUN" and not child(thing, "det", "poss") for thing in things)
    has_run = is_habit(verb) or any(helper.lemma_ == "have" for helper in auxiliaries(verb))
    is_two_way = word == verb and bool(things) and is_general and has_run
    return sentence.require(not is_two_way, word, _TWO_WAY)


def is_habit(verb: Token) -> bool:
    """Whether it is in the simple present, which says what is done time and again."""
    helpers = auxiliaries(verb)
    if not helpers:
        return verb.tag_ in ("VBZ", "VBP")
    return verb.tag_ == "VBN" and [word.lower_ for word in helpers] in (["is"], ["are"])


def _is_counted_part(noun: Token) -> bool:
    """True of "five members", "two of them" and "a third of the class"; not of "all five"."""
    words = [*noun.lefts, noun]
    if any(word.lower_ in ("the", "all", "both", "these") or word.dep_ == "poss" for word in words):
        return False
    has_whole = any(word.lower_ == "of" for word in noun.rights)
    if noun.lower_ in CUES["share"] or noun.like_num:
        return (has_whole or noun.lower_ in ("half", "%")) or not is_year(noun.text)
    count = child(noun, "nummod")
    return count is not None and count.i < noun.i and not is_year(count.text)


def _is_repeated(verb: Token) -> bool:
    adverbs = children(verb, "advmod", "npadvmod", "dobj")
    return any(word.lower_ in ("twice", "thrice", "times", "repeatedly") for word in adverbs)


def _is_tallied(verb: Token, thing: Token) -> bool:
    if any(word.lower_ in CUES["many"] for word in (thing, *thing.lefts)):
        return True
    before = thing.doc[thing.left_edge.i : thing.i]
    is_numbered = any(word.like_num and not is_year(word.text) for word in before)
    is_ranked = is_numbered and before[0].dep_ == "poss"  # their 22nd title
    return verb.lemma_ in CUES["contesting"] and (is_ranked or _is_counted_part(thing))
