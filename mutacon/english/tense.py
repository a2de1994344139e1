"""What, other than the tense of its verb, places a sentence in time."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from mutacon.english.clauses import FINITE_TAGS, auxiliaries, child, children
from mutacon.english.inflection import is_common_word
from mutacon.english.numbers import YEAR_PATTERN, is_year
from mutacon.english.polarity import clause_has_word, has_word
from mutacon.english.wordlists import word_lists

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.polarity import Words
    from mutacon.english.sentence import Sentence

CUES = word_lists("tense")
_DATE = re.compile(
    rf"(\d\d? )?([A-Z][a-z]+ )?(\d\d?, )?{YEAR_PATTERN}(?=[.,;]| [A-Za-z])(?! (and|or|to) \d| BC)"
)
# A longer sentence about a named person is nearly always biography.
_LONGEST_NEWS_OF_A_PERSON = 10
# The names of peoples, who are mostly spoken of in history: Romans, Hittites, Aztecs.
_PEOPLES = ("ans", "ites", "ids", "ecs", "ings", "ons", "ols", "oths", "elts", "eeks", "cas")


def date_after(preposition: Token) -> str | None:
    """The date that follows: "1820", "3 May 1820" or "May 3, 1820", but no span of years."""
    following = preposition.doc[preposition.i + 1 : preposition.i + 9].text
    match = _DATE.match(following)
    return match[0] if match else None


def tells_time(sentence: Sentence, ignoring: Words = ()) -> bool:
    return (
        has_word(sentence, CUES["time"], ignoring)
        or any(map(is_year, sentence.words))
        or any(w.ent_type_ in ("DATE", "TIME") and w not in ignoring for w in sentence.tokens)
    )


def is_measured(sentence: Sentence, verb: Token) -> bool:
    """Whether the verb's clause says how many or how much, which "never" cannot deny whole."""
    return clause_has_word(sentence, verb, CUES["amount"]) or any(
        (word.dep_ == "nummod" and word.ent_type_ != "DATE")
        or word.tag_ in ("JJR", "RBR")
        or word.ent_type_ == "ORDINAL"
        for word in sentence.tokens[verb.i :]
    )


def has_setting(verb: Token) -> bool:
    """Whether a clause or an opening phrase ties the verb to one occasion."""
    return any(word.dep_ in ("advcl", "prep", "npadvmod") for word in verb.lefts) or any(
        word.dep_ == "advcl" and child(word, "mark") is not None for word in verb.rights
    )


def is_dated_state(verb: Token) -> bool:
    """True of "By 1900, he owned ..." and "At the time, it was ..."."""
    if verb.lemma_ not in CUES["stative"]:
        return False
    for phrase in verb.lefts:
        if phrase.dep_ == "prep" and phrase.lower_ in ("in", "by", "at", "as", "during"):
            return any(is_year(word.text) or word.lower_ == "time" for word in phrase.subtree)
    return False


def is_lasting(sentence: Sentence, verb: Token) -> bool:
    """Whether "no longer" would clash with the time of a state, or with its count or rank."""
    nearby = sentence.words[max(verb.i - 2, 0) : verb.i + 4]
    return (
        not CUES["graded"].isdisjoint(nearby)
        or any(word.tag_ == "JJS" for word in verb.doc[verb.i : verb.i + 4])
        or any(word.dep_ == "relcl" for noun in children(verb, "dobj") for word in noun.rights)
        or has_word(sentence, ("since",))
        or clause_has_word(sentence, verb, CUES["lasting"])
    )


def _names_a_people(word: Token) -> bool:
    is_plural = word.tag_ in ("NNS", "NNPS") or word.left_edge.lower_ == "the"
    return is_plural and (word.lower_.endswith(_PEOPLES) or not is_common_word(word.text))


def is_timeless(sentence: Sentence, verb: Token, ignoring: Words = ()) -> bool:
    """Whether the verb's tense and `ignoring` are all that places the sentence in time."""
    if tells_time(sentence, ignoring):
        return False
    group = (verb, *auxiliaries(verb))
    is_long = len(sentence.tokens) > _LONGEST_NEWS_OF_A_PERSON and not ignoring
    for word in sentence.tokens:
        if word.lemma_.lower() in CUES["historical"] or word.ent_type_ == "EVENT":
            return False
        if word.is_title and word.lower_.endswith("s") and _names_a_people(word):
            return False
        if word.ent_type_ == "NORP" and word.dep_ != "amod":
            return False
        if is_long and (word.ent_type_ in ("PERSON", "NORP") or word.lower_ in ("he", "she")):
            return False
        is_tensed = word.tag_ in FINITE_TAGS or (word.tag_ == "VBN" and word.dep_ == "conj")
        if (is_tensed or word.lower_ == "having") and word not in group:
            return False
    return True
