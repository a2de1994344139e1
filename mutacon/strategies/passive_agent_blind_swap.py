"""The king was betrayed by his brother -> The king betrayed his brother."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from mutacon.english.agreement import Number, conjugate
from mutacon.english.clauses import auxiliaries, child, is_passive, subject_of
from mutacon.english.contractions import full_form, is_clitic
from mutacon.english.inflection import inflect
from mutacon.english.noun_phrases import movable_phrase
from mutacon.english.participants import kinds_of
from mutacon.english.refusals import UNMOVABLE, Reason
from mutacon.english.sentence import Sentence
from mutacon.english.word_classes import word_class
from mutacon.records import Edit, LexiconRow
from mutacon.strategies.relations import Relations, are_peers, verb_key
from mutacon.strategies.role_fit import SAID_OF_ONE

if TYPE_CHECKING:
    from spacy.tokens import Token

_SPANS = word_class("period")
SHARED_AUXILIARY = Reason("shared_passive", "is in a passive with a second verb, object or agent")


class PassiveAgentBlindSwap:
    """Drops the passive auxiliary and "by", so that the patient does the act."""

    TEST_LEANING = True

    def __init__(self, *, lexicons: list[LexiconRow]) -> None:
        self.relations = Relations(lexicons)

    def propose(self, sentence: Sentence, rng: Random) -> Iterator[list[Edit]]:
        if "by" not in sentence.words:
            return
        for by in sentence.tokens:
            if by.lower_ != "by" or by.dep_ not in ("agent", "prep") or by.i < by.head.i:
                continue
            verb, agent = by.head, child(by, "pobj")
            patient = _patient(verb) if is_passive(verb) else None
            if patient is None or agent is None:
                continue
            keys = (verb_key(verb), f"be {verb.lower_} by")
            faults = [self.relations.fault(key, verb, patient, agent) for key in keys]
            if None not in faults:
                for fault in filter(None, faults):
                    sentence.refuse(verb, fault)
            elif edits := _make_active(sentence, by, patient, agent):
                yield edits


def _make_active(sentence: Sentence, by: Token, patient: Token, agent: Token) -> list[Edit]:
    verb = by.head
    if not sentence.is_asserted(verb) or sentence.is_protected(verb):
        return []
    is_one_of_two = verb.dep_ == "conj" or bool(patient.conjuncts)
    if not _is_plain(sentence, verb, by) or len(agent.conjuncts) > 1 or is_one_of_two:
        return sentence.no_edits(verb, SHARED_AUXILIARY)
    # "was invited by a panel to be its author" does not turn round.
    is_role = "person" in kinds_of(patient) and are_peers(patient, agent)
    if child(verb, "oprd") is not None or (not is_role and _says_more_of_patient(verb)):
        return sentence.no_edits(verb, SAID_OF_ONE)
    placing = _agent_edits(sentence, verb, by, agent)
    if not placing:
        return sentence.no_edits(verb, UNMOVABLE)
    return [*_verb_edits(sentence, verb), *placing]


def _patient(verb: Token) -> Token | None:
    """The noun that undergoes the act, also in "Ann, who was ..." and "after being ..."."""
    subject = subject_of(verb)
    if subject is None and verb.dep_ in ("pcomp", "advcl"):
        subject = subject_of(verb.head.head if verb.dep_ == "pcomp" else verb.head)
    if subject is not None and subject.tag_ in ("WDT", "WP") and subject.head.dep_ == "relcl":
        return subject.head.head
    return subject


def _says_more_of_patient(verb: Token) -> bool:
    return any(word.lower_ == "as" or word.tag_ == "TO" for word in verb.subtree if word.i > verb.i)


def _is_plain(sentence: Sentence, verb: Token, by: Token) -> bool:
    """Whether no other participle shares the auxiliary, and there is no second "by"."""
    be = child(verb, "auxpass")
    if be is None or be.lemma_ != "be" or child(verb, "dobj", "ccomp") is not None:
        return False
    if any(word.pos_ not in ("ADV", "AUX") for word in sentence.doc[be.i + 1 : verb.i]):
        return False
    for word in sentence.doc[by.i + 1 :]:
        is_bare = word.dep_ == "conj" and not auxiliaries(word) and child(word, "nsubj") is None
        if is_bare and word.tag_ in ("VBN", "VBD") and _may_be_passive(word):
            return False
        is_agent = word.lower_ == "by" and word.dep_ in ("conj", "agent")
        if is_agent and verb in word.ancestors and (word.head.pos_ != "VERB" or word.head == verb):
            return False
    return True


def _may_be_passive(verb: Token) -> bool:
    is_like_participle = inflect(verb.lemma_, "VBN") == verb.lower_
    return is_like_participle and (verb.tag_ == "VBN" or child(verb, "dobj") is None)


def _verb_edits(sentence: Sentence, verb: Token) -> list[Edit]:
    """The participle takes over the form of "be": "is being beaten" becomes "is beating"."""
    be = [word for word in auxiliaries(verb) if word.lemma_ == "be"][-1]
    form, lemma = full_form(be), verb.lemma_.lower()
    if form in ("is", "are", "am"):
        number = Number.SINGULAR if form == "is" else Number.PLURAL
        new = conjugate(lemma, past=False, number=number)
    else:
        new = inflect(lemma, {"be": "VB", "been": "VBN", "being": "VBG"}.get(form, "VBD"))
    if be.i + 1 == verb.i:
        space = " " if is_clitic(be) else ""
        return [sentence.replace(sentence.doc[be.i : verb.i + 1], space + new)]
    return [sentence.delete(be), sentence.replace(verb, new)]


def _agent_edits(sentence: Sentence, verb: Token, by: Token, agent: Token) -> list[Edit]:
    """Make the agent the object; it moves up past "in 1990" or "as mayor"."""
    last = child(verb, "prt") or verb
    if by.i == last.i + 1:
        return [sentence.delete(by)] if agent.left_edge.i == by.i + 1 else []
    phrase = movable_phrase(sentence, agent)
    between = sentence.doc[last.i + 1 : by.i]
    if phrase is None or phrase.has_aside or phrase.span.start != by.i + 1 or len(phrase.span) > 8:
        return []
    if (
        any(word.pos_ in ("VERB", "CCONJ") or word.lemma_ in _SPANS for word in between)
        or between[-1].pos_ in ("ADV", "ADP")
        or between[-1].is_punct
    ):
        return []
    whole = sentence.doc[last.i + 1 : phrase.span.end]
    return [sentence.replace(whole, f"{phrase.span.text} {between.text}")]
