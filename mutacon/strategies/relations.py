"""The lexicon of one-way relations that the role and passive swaps share."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mutacon.english.clauses import child, finite_verb, is_passive
from mutacon.english.participants import KINDS, kinds_of
from mutacon.english.refusals import OTHER_SENSE, Reason
from mutacon.errors import valid_names
from mutacon.records import LexiconRow

if TYPE_CHECKING:
    from spacy.tokens import Token

READINGS = ("always", "event", "past", "mutual")
ANY_VERB = "*"
BOTH_WAYS = Reason("both_ways", "names a relation that may hold both ways")
UNFIT = Reason("unfit_role", "relates two things that cannot fill each other's role")


@dataclass(frozen=True, slots=True)
class Relation:
    """`kinds` can fill both roles. `reading` says when the reverse is ruled out."""

    kinds: frozenset[str]
    reading: str

    def fault(self, verb: Token, first: Token, second: Token) -> Reason | None:
        """None if these two fit each other's role, and cannot both hold it at once."""
        agent, patient = (second, first) if is_passive(verb) else (first, second)
        if self.reading == "mutual":
            return BOTH_WAYS if "actor" in kinds_of(agent) & kinds_of(patient) else OTHER_SENSE
        if not self._fits(kinds_of(agent), kinds_of(patient)):
            return UNFIT
        is_present = not _is_in_past(verb)
        # "Teachers help pupils" leaves room for pupils who help teachers.
        is_habit = is_present and (_is_generic(first) or _is_generic(second))
        is_open = is_present if self.reading == "past" else is_habit and self.reading != "always"
        return BOTH_WAYS if is_open else None

    def _fits(self, agent: frozenset[str], patient: frozenset[str]) -> bool:
        if "any" in self.kinds:
            return bool(agent and patient)
        if "human" in patient and {"person", "name"} <= agent:
            agent |= {"human", "individual"}  # a name that acts on a human is taken for one too
        if _is_one_against_many(agent, patient) or _is_one_against_many(patient, agent):
            return False
        if self.kinds & agent & patient == {"thing"} and ("name" in agent) != ("name" in patient):
            return False  # "the word" and "Latin" are both things, but not of one kind
        if self.kinds & agent & patient:
            return not ("human" in agent | patient and "place" in agent | patient)
        # "person animal" lets a dog bite a man.
        return "animal" in self.kinds and bool(self.kinds & agent and self.kinds & patient)


def _is_one_against_many(first: frozenset[str], second: frozenset[str]) -> bool:
    """An army can capture a man, but a man hardly an army."""
    is_person = "person" in first and "group" not in first
    return is_person and "actor" in second and not second & {"person", "animal"}


def _is_in_past(verb: Token) -> bool:
    """A verb with no tense of its own takes that of the verb it hangs on."""
    for word in (verb, *verb.ancestors):
        if (finite := finite_verb(word)) is not None:
            return finite.tag_ == "VBD" or (finite.lemma_ == "have" and finite != word)
    return verb.tag_ == "VBN"


def _is_generic(noun: Token) -> bool:
    return noun.pos_ == "NOUN" and child(noun, "det", "poss", "nummod") is None


class Relations:
    """Relations by their words, such as "defeat", "lose to" or "be part of"."""

    def __init__(self, rows: Iterable[LexiconRow]) -> None:
        self._by_words: dict[str, list[Relation]] = {}
        for row in rows:
            words = " ".join(row.cells.get("relation", "").lower().split())
            if not words:
                raise row.error("each line needs a `relation`, such as `defeat` or `lose to`.")
            self._by_words.setdefault(words, []).append(_read_relation(row))

    def fault(self, words: str, verb: Token, first: Token, second: Token) -> Reason | None:
        """Why the two cannot change roles under any line for these words; None if they can."""
        relations = self._by_words.get(words)
        lemma, space, rest = words.partition(" ")
        if relations is None and lemma != "be" and not self._is_mutual(lemma):
            if "human" not in kinds_of(first if is_passive(verb) else second):
                return OTHER_SENSE  # the tagger takes many a town or band for a person
            relations = self._by_words.get(ANY_VERB + space + rest)
        faults = [relation.fault(verb, first, second) for relation in relations or ()]
        return None if None in faults else next(iter(faults), OTHER_SENSE)

    def _is_mutual(self, lemma: str) -> bool:
        return any(relation.reading == "mutual" for relation in self._by_words.get(lemma, ()))


def _read_relation(row: LexiconRow) -> Relation:
    kinds = row.cells.get("kinds", "").split() or ["actor"]
    reading = row.cells.get("reading") or "event"
    for kind in kinds:
        if kind not in (*KINDS, "any"):
            raise row.error(f"unknown kind '{kind}'. {valid_names(kind, KINDS)}")
    if reading not in READINGS:
        raise row.error(f"unknown reading '{reading}'. {valid_names(reading, READINGS)}")
    return Relation(frozenset(kinds), reading)


def verb_key(verb: Token) -> str:
    """The verb's lemma with its particle: "take over"."""
    particle = child(verb, "prt")
    lemma = verb.lemma_.lower()
    return lemma if particle is None else f"{lemma} {particle.lower_}"


def are_peers(first: Token, second: Token) -> bool:
    """Whether what is said of one can be said of the other: two people, two firms, two towns."""
    own, other = kinds_of(first), kinds_of(second)
    is_nation_and_group = "actor" in own & other and not (own | other) & {"person", "animal"}
    return (
        is_nation_and_group
        or bool((own & other) - {"actor", "name", "individual"})
        or (
            "name" in own & other
            and "human" not in own | other
            and first.tag_ == second.tag_ == "NNP"
        )
    )
