"""Says something new of a thing that a claim names: "The loan is not transferable"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from mutacon.challenge.kind import Offer, Reading
from mutacon.challenge.swaps import quoted
from mutacon.english.agreement import number_of
from mutacon.english.clauses import child, is_past
from mutacon.english.denial import WORDS
from mutacon.english.inflection import is_common_word
from mutacon.english.participants import kinds_of
from mutacon.english.scope import CUES, Scope
from mutacon.english.topics import TOPICS, topic_of
from mutacon.english.verb_group import VerbGroup, finite_form
from mutacon.english.voicing import words_of
from mutacon.errors import valid_names
from mutacon.records import NEUTRAL

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.claim import Claim
    from mutacon.records import LexiconRow

_TENSES = ("past", "present")
_STEM = 5  # letters that "insured" and "insurance" share
_MAX_NAME = 10
_GIVEN = ("the", "our", "your")
_NAMING = ("det", "poss", "case", "amod", "compound", "nmod", "punct")
_REAL = Scope.IDENTIFYING | Scope.POSSIBILITY | Scope.OBLIGATION
_PLAIN = WORDS["light"] | {"with", "from", "between"}
_UNFIT = CUES["negative"] | CUES["existential"] | WORDS["scoping"] | WORDS["picking"]


class _Entry(NamedTuple):
    topic: str
    tense: str
    predicates: list[str]
    unless: frozenset[str]


class Predicates:
    def __init__(self, rows: Sequence[LexiconRow]) -> None:
        self._entries: dict[str, list[_Entry]] = {}
        for row in rows:
            nouns, predicates, unless = (
                [part.strip() for part in row.cells.get(column, "").split(",") if part.strip()]
                for column in ("noun", "predicates", "unless")
            )
            topic, tense = (row.cells.get(column, "").lower() for column in ("topic", "tense"))
            for column, value, valid in (("topic", topic, TOPICS), ("tense", tense, _TENSES)):
                if value and value not in valid:
                    raise row.error(f"unknown {column} '{value}'. {valid_names(value, valid)}")
            if not (nouns and predicates):
                raise row.error("fill in `noun` and `predicates`.")
            entry = _Entry(topic, tense, predicates, frozenset(map(str.lower, unless)))
            for noun in nouns:
                self._entries.setdefault(noun.lower(), []).append(entry)

    def offers(self, reading: Reading, rng: Random) -> Iterator[Offer]:
        topic = topic_of(reading.passage)
        for claim in reading.claims:
            for noun in claim.tokens:
                key = _key(claim, noun)
                if key not in self._entries or (name := _name(claim, noun)) is None:
                    continue
                if unsaid := list(self._unsaid(claim, key, topic)):
                    yield from _offers(claim, noun, name, rng.choice(unsaid))

    def _unsaid(self, claim: Claim, key: str, topic: str | None) -> Iterator[str]:
        passage = claim.passage
        text, tense = passage.text.lower(), "past" if is_past(claim.head) else "present"
        for entry in self._entries[key]:
            is_fitting = entry.topic in ("", topic) and entry.tense in ("", tense)
            if is_fitting and entry.unless.isdisjoint([*passage.words, *passage.lemmas]):
                for predicate in entry.predicates:
                    words = (word for word in predicate.lower().split() if len(word) > 3)
                    if not any(word[:_STEM] in text for word in words if word not in _PLAIN):
                        yield predicate


def _key(claim: Claim, noun: Token) -> str:
    if noun.pos_ not in ("NOUN", "PROPN") or claim.sentence.is_code(noun):
        return ""
    if noun == claim.subject and noun.ent_type_ == "PERSON" and noun.is_title:
        is_sure = "human" in kinds_of(noun) and not is_common_word(noun.text)
        return "@person" if is_sure else ""
    if noun.i + 1 < len(noun.doc) and noun.nbor().is_title:
        return ""  # the start of a name
    is_named = noun.pos_ == "PROPN" and child(noun, "det", "poss") is None
    return "" if is_named else noun.lemma_.lower()


def _name(claim: Claim, noun: Token) -> str | None:
    """The noun's phrase, if it stands for given things and can be the subject of a new claim."""
    words = [word for word in claim.tokens if noun.left_edge.i <= word.i <= noun.right_edge.i]
    is_subject = noun == claim.subject and noun.dep_ in ("nsubj", "nsubjpass")
    if not is_subject and (noun.dep_ not in ("dobj", "pobj") or noun.n_rights):
        return None
    if len(words) > _MAX_NAME or any(word.lower_ in _UNFIT or word.like_num for word in words):
        return None
    before = [word for word in words if word.i < noun.i]
    if any(word.dep_ not in _NAMING or word.tag_ in ("JJR", "JJS") for word in before):
        return None
    if noun.nbor().lower_ == "of" and noun.lemma_ in ("member", "version", "type", "number"):
        return None
    if any(word.pos_ in ("VERB", "AUX", "CCONJ", "PUNCT") for word in words if word.i > noun.i):
        return None
    start, end = claim.parts.index(words[0].i), claim.parts.index(words[-1].i) + 1
    start -= start > 0 and claim.parts[start - 1] == "the"
    name = words_of(claim, claim.parts[start:end])
    is_bare = is_subject and child(noun, "det", "poss") is None and start == 0
    if not (name.split()[0].lower() in _GIVEN or is_bare):
        return None
    is_cut = not is_subject and noun.nbor().pos_ in ("ADP", "NOUN", "PROPN", "PART", "NUM", "VERB")
    is_setting = noun.dep_ == "pobj" and noun.head.lower_ in ("in", "at", "as") and not before[1:]
    if is_cut or is_setting or claim.sentence.scope(noun) & ~_REAL or "if" in claim.words:
        return None
    return name


def _offers(claim: Claim, noun: Token, name: str, predicate: str) -> Iterator[Offer]:
    verb, _, rest = predicate.partition(" ")
    group = VerbGroup.of(claim) if noun == claim.subject else None
    number = number_of(noun) if group is None else group.number
    for negated in (False, True):
        said = f"{finite_form(verb, number, past=is_past(claim.head), negated=negated)} {rest}"
        why = f"The passage speaks of {quoted(name)}, but does not say {quoted(said)}."
        yield Offer(claim, claim.finish(name, said), NEUTRAL, why)
