"""The nouns that a clause relates to its subject, under the role lexicon's names."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from mutacon.english.clauses import child, children, is_passive
from mutacon.english.participants import kinds_of
from mutacon.english.word_classes import word_class
from mutacon.strategies.relations import verb_key

if TYPE_CHECKING:
    from spacy.tokens import Token

_BEARING = re.compile(r"(north|south)-?(east|west)?|east|west|upstream|downstream")
_PLACING_VERBS = ("be", "lie", "locate", "situate", "sit", "stand")


def arguments(verb: Token) -> Iterator[tuple[str, Token]]:
    """Pairs such as ("lose to", the winner). A noun may come under two names."""
    if verb.pos_ not in ("VERB", "AUX"):
        return
    if any(word.dep_ == "prep" and not word.n_rights for word in verb.rights):
        return  # was paid for by
    key = verb_key(verb)
    if verb.lemma_ in _PLACING_VERBS:
        yield from _bearings(verb)
    if is_passive(verb):
        for agent in children(verb, "agent"):
            for noun in children(agent, "pobj"):
                yield key, noun
                yield f"be {verb.lower_} by", noun
        key = f"be {verb.lower_}"
        yield from ((key, noun) for noun in children(verb, "oprd"))
    elif (first_object := _object(verb)) is not None:
        yield key, first_object
        if first_object.dep_ == "dative" or len(children(verb, "dobj")) > 1:
            yield f"{key} something", first_object
    if child(verb, "attr", "acomp") is None:
        yield from _prepositional(key, verb)
    if verb.lemma_ in ("be", "become", "remain", "form"):
        for predicate in children(verb, "attr", "acomp", "dobj"):
            yield from _prepositional(f"be {predicate.lower_}", predicate)
    elif (thing := child(verb, "dobj")) is not None:
        # The parser hangs "to Ann" in "sold the farm to Ann" on either word.
        yield from (pair for pair in _prepositional(key, thing) if not pair[0].endswith(" of"))


def container(verb: Token) -> Token | None:
    """The "in" of "is a small village and parish in Kent"."""
    noun = child(verb, "attr") if verb.lemma_ == "be" else None
    if noun is None or noun.pos_ != "NOUN" or "place" not in kinds_of(noun):
        return None
    if not any(word.lower_ in ("a", "an") for word in noun.lefts):
        return None
    for word in verb.doc[noun.i + 1 : noun.i + 7]:
        if word.pos_ == "ADP":
            return word if word.lower_ in ("in", "of", "within") else None
        if word.is_punct and word.text != "-":
            break
    return None


def _object(verb: Token) -> Token | None:
    for noun in children(verb, "dative", "dobj"):
        if noun.pos_ != "ADP" and noun.i > verb.i:
            return noun
    return None


def _prepositional(key: str, head: Token) -> Iterator[tuple[str, Token]]:
    for preposition in children(head, "prep", "dative"):
        if preposition.i > head.i and (noun := child(preposition, "pobj")) is not None:
            yield f"{key} {preposition.lower_}", noun


def _bearings(verb: Token) -> Iterator[tuple[str, Token]]:
    """The Y of "lies 5 km north of Y", whose parse varies too much to follow."""
    predicate = child(verb, "attr")
    is_classed = predicate is not None and predicate.left_edge.lower_ in ("a", "an")
    if predicate is not None and is_classed and predicate.lower_ not in word_class("settlement"):
        return  # a town cannot be "a watermill north of" anything
    for word in verb.doc[verb.i + 1 : verb.i + 14]:
        if word.lower_ == "of" and _BEARING.fullmatch(word.nbor(-1).text):
            before = [token.lower_ for token in verb.doc[verb.i : word.i - 1]]
            is_inside = "the" in before[-3:] and "to" not in before[-4:]
            if not is_inside and (noun := child(word, "pobj")) is not None:
                yield "be north of", noun
            return
        if (word.pos_ == "VERB" and word.lemma_ not in _PLACING_VERBS) or word.lower_ in (
            "and",
            "which",
            "that",
        ):
            return
