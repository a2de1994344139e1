"""The dog bit the postman -> The postman bit the dog."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from mutacon.english.agreement import number_of
from mutacon.english.clauses import child
from mutacon.english.names import name_at, place_after
from mutacon.english.noun_phrases import Phrase, movable_phrase, subject_phrase
from mutacon.english.participants import kinds_of
from mutacon.english.refusals import UNMOVABLE
from mutacon.english.scope import SUBJECTS
from mutacon.english.sentence import Protection, Scope, Sentence
from mutacon.english.slots import is_said_of_the_whole
from mutacon.english.swapping import swap
from mutacon.records import Edit, LexiconRow
from mutacon.strategies.arguments import arguments, container
from mutacon.strategies.relations import UNFIT, Relations, are_peers
from mutacon.strategies.role_fit import NAMED_AGAIN, predicates, role_fault

if TYPE_CHECKING:
    from spacy.tokens import Token

_PLACINGS = ("be in", "be within", "be located", "be situated", "lie in", "lie within")


class RoleSwap:
    """Makes the subject and an object of a one-way relation change places."""

    TEST_LEANING = True

    def __init__(self, *, lexicons: list[LexiconRow]) -> None:
        self.relations = Relations(lexicons)

    def propose(self, sentence: Sentence, rng: Random) -> Iterator[list[Edit]]:
        for subject, role in zip(sentence.tokens, sentence.roles, strict=True):
            if role not in SUBJECTS:
                continue
            is_relative = subject.lower_ in ("who", "which") and subject.head.dep_ == "relcl"
            noun = subject.head.head if is_relative else subject
            if noun.pos_ not in ("NOUN", "PROPN", "PRON"):
                continue
            if edits := _swap_places(sentence, subject):
                yield edits
                continue
            for verb in predicates(subject) if kinds_of(noun) else ():
                for key, other in arguments(verb):
                    if fault := self.relations.fault(key, verb, noun, other):
                        sentence.refuse(verb, fault)
                    elif edits := _swap_roles(sentence, verb, key, subject, other):
                        yield edits
                        break


def _swap_places(sentence: Sentence, subject: Token) -> list[Edit]:
    """Names alone change places in "Ely is a city in the Fenland district"."""
    preposition = container(subject.head)
    if preposition is None or subject.i > preposition.i or not sentence.is_asserted(preposition):
        return []
    first, second = name_at(sentence, subject), place_after(sentence, preposition)
    if first is None or second is None:
        return sentence.no_edits(subject, UNMOVABLE)
    if sentence.text.count(first.head.text) > 1:
        return sentence.no_edits(subject, NAMED_AGAIN)
    # "Stow on the Wold", "the London Borough of Brent", or a list of counties.
    rest = sentence.words[second.span.end :]
    is_cut = first.head.nbor().pos_ == "ADP" or rest[:1] == ["borough"]
    if is_cut or (rest[:1] == [","] and "and" in rest[:5]):
        return sentence.no_edits(subject, UNMOVABLE)
    names = [(first, second), (second, first)]
    return [sentence.replace(old.span, new.span.text) for old, new in names]


def _swap_roles(
    sentence: Sentence, verb: Token, key: str, subject: Token, other: Token
) -> list[Edit]:
    # The tagger often takes a past tense for a participle, and the clause for a fragment.
    is_clause = verb.tag_ == "VBN" and child(verb, "dobj") and sentence.text.endswith(".")
    allow = Scope.FRAGMENT if is_clause else Scope.NONE
    if not all(sentence.is_asserted(word, allow) for word in (subject.head, verb, other)):
        return []
    if sentence.is_protected(verb) or sentence.is_protected(other, allow=~Protection.IDIOM):
        return []
    if not is_said_of_the_whole(sentence, verb):
        return []
    fault = UNMOVABLE
    for find in (_whole_phrases, _names):
        first, second = find(sentence, subject, other)
        if first is None or second is None:
            continue
        if key.startswith(_PLACINGS) and not (first.is_bare_name and second.is_bare_name):
            return sentence.no_edits(verb, UNFIT)
        found = role_fault(sentence, verb, subject, first, second)
        if found is None:
            return swap(sentence, first, second)
        fault = found
    return sentence.no_edits(verb, fault)


_Pair = tuple[Phrase | None, Phrase | None]


def _whole_phrases(sentence: Sentence, subject: Token, other: Token) -> _Pair:
    if subject.tag_ in ("WDT", "WP"):
        return None, None
    # In "Ely is part of Fenland, England", the country stays where it is.
    rest = sentence.tokens[other.i + 1 : other.i + 3]
    has_address = len(rest) == 2 and rest[0].text == "," and rest[1].ent_type_ == "GPE"
    is_address = has_address and "place" in kinds_of(other) and child(rest[1], "conj") is None
    first = subject_phrase(sentence, subject)
    second = movable_phrase(sentence, other, stop_at_comma=is_address)
    return _if_compact(first), _if_compact(second)


def _if_compact(phrase: Phrase | None) -> Phrase | None:
    """None for "Ann, who won": a clause between commas stays where it is."""
    is_long = (
        phrase is not None
        and phrase.has_aside
        and any(w.pos_ in ("VERB", "AUX") for w in phrase.span)
    )
    return None if is_long else phrase


def _names(sentence: Sentence, subject: Token, other: Token) -> _Pair:
    """Where the phrases are too long or too doubtful to move, two names of a kind still can."""
    noun = subject
    if subject.tag_ in ("WDT", "WP"):
        noun = subject.head.head
        if noun.i + 2 != subject.i:
            return None, None
    if not are_peers(noun, other) or number_of(noun) is not number_of(other):
        return None, None
    return name_at(sentence, noun), name_at(sentence, other)
