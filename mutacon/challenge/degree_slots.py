"""Finds the word of degree that governs a whole claim, and writes another in its place."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from mutacon.challenge.scales import Degree
from mutacon.english.agreement import Number
from mutacon.english.clauses import child, is_aim, is_finite, is_passive
from mutacon.english.denial import (
    WORDS,
    denial,
    has_given_subject,
    is_of_every_case,
    is_one_predicate,
    is_plain,
)
from mutacon.english.polarity import CUES as POLARITY
from mutacon.english.scope import CUES
from mutacon.english.topics import is_of_an_example
from mutacon.english.verb_group import VerbGroup, finite_form

if TYPE_CHECKING:
    from mutacon.english.claim import Claim
    from mutacon.records import Edit

Scales = Mapping[str, Mapping[str, Degree]]
_FREELY = ("any", "anytime", "want", "wish", "like", "prefer", "optional", "discretion")
_UNRULY = CUES["negative"] | WORDS["focusing"] | WORDS["unruly"] | {"but"}
_NO_OPTION = CUES["existential"] | {"effect", "effects", "impact", "consequences", "influence"}
_CLASHING = CUES["negative"] | WORDS["scoping"] | POLARITY["contrast"] | CUES["occasional"]


class DegreeSlot(NamedTuple):
    """`write` gives None for a degree whose words do not fit the place."""

    said: Degree
    write: Callable[[Degree], Edit | None]


def degree_slots(claim: Claim, scales: Scales) -> Iterator[DegreeSlot]:
    yield from _amounts(claim, scales["amount"])
    if (group := VerbGroup.of(claim)) is not None:
        yield from _frequencies(group, scales["frequency"])
        yield from _modals(group, scales)
        yield from _enablings(group, scales["enabling"])


def _amounts(claim: Claim, degrees: Mapping[str, Degree]) -> Iterator[DegreeSlot]:
    """ "Most plans" and "most of the plans", as the subject."""
    subject, sentence = claim.subject, claim.sentence
    word = subject.left_edge
    if not claim.has(word) or word.lower_ not in degrees or not is_one_predicate(claim):
        return
    if "%" in claim.text:
        return  # "all deaths (52%)"
    if word.lower_ in ("several", "many") and word != subject:
        return  # "several advances" are not some of a given lot
    if word.i and word.nbor(-1).pos_ in ("ADP", "ADV", "PART"):
        return
    if word.lower_ == "no" and claim.head.lemma_ in WORDS["finding"]:
        return  # "no faults were found" speaks of no given lot
    following = word.nbor()
    is_partitive = word == subject and following.lower_ == "of"
    noun = child(following, "pobj") if is_partitive else subject
    if noun is None or noun.tag_ != "NNS" or child(noun, "nummod", "conj") is not None:
        return
    if not is_partitive and (word.head != noun or following.pos_ in ("DET", "PRON", "NUM")):
        return
    others = claim.words - {word.lower_}
    if others & (
        _CLASHING | CUES["existential"] | CUES["possibility"] | POLARITY["needs_positive"]
    ):
        return
    if sentence.is_protected(word) or noun.ent_type_ == "DATE" or noun.lemma_ in WORDS["uncounted"]:
        return
    if any(verb.tag_ == "VBZ" or verb.lower_ == "was" for verb in (claim.head, *claim.head.lefts)):
        return

    def write(degree: Degree) -> Edit | None:
        if degree.words == ("no" if is_partitive else "none"):
            return None
        return sentence.replace(word, degree.words)

    yield DegreeSlot(degrees[word.lower_], write)


def _frequencies(group: VerbGroup, degrees: Mapping[str, Degree]) -> Iterator[DegreeSlot]:
    claim = group.claim
    place = group.span.end if group.is_auxiliary else group.span.start - 1
    word = claim.sentence.tokens[place]
    if group.is_negated or word.lower_ not in degrees or not claim.has(word):
        return
    is_tensed = not group.is_modal or group.lemma == "will"
    is_timeless = group.lemma != "have" and not (group.is_past and word.lower_ == "never")
    is_free = word.head == claim.head and not claim.sentence.is_protected(word)
    is_free &= child(claim.head, "ccomp") is None and claim.head.tag_ != "VBG"
    if is_tensed and is_timeless and is_free and is_plain(group, ignoring=word):
        yield DegreeSlot(degrees[word.lower_], lambda to: claim.sentence.replace(word, to.words))


def _modals(group: VerbGroup, scales: Scales) -> Iterator[DegreeSlot]:
    claim, head = group.claim, group.claim.head
    found = _modal(group, scales) if group.is_modal else _phrase(group, scales)
    if found is None or not _takes_another_modal(group):
        return
    said, last = found
    is_deniable = denial(group) is not None if said.scale == "certainty" else is_plain(group)
    has_aim = any(map(is_aim, claim.tokens))
    # Nobody says "if necessary, we must not", or "to help you, we cannot".
    is_deniable &= said.is_negative or not (has_aim or claim.words & {"necessary", "needed"})
    is_prerequisite = said.least == 100 and (has_aim or "before" in claim.words)
    is_prerequisite &= said.scale == "duty"
    act = head if last is None else group.span.doc[last + 1]
    is_free = head.lemma_ in WORDS["choosing"] or not claim.words.isdisjoint(_FREELY)

    def write(degree: Degree) -> Edit | None:
        verb, _, rest = degree.words.partition(" ")
        if degree.is_negative != said.is_negative and not is_deniable:
            return None
        is_reversed = {said[2:4], degree[2:4]} == {(0, 0), (100, 100)}
        if is_reversed and said.scale != "certainty":
            return None  # a ban makes no sense as a duty, nor a duty as a ban
        if is_prerequisite and degree.least != 100 and degree.most != 95:
            return None  # "may register to sign in"
        if said.scale == "duty" and act.lemma_ in WORDS["owed"] and degree.least == 5:
            return None  # "is allowed to comply"
        if verb == act.lemma_ == "have":
            return None
        if verb == "be" and not group.has_actor:
            return None  # a password is not "allowed to" be long
        if is_free and (degree.least == 100 or degree.most == 95) != (said.least == 100):
            return None  # "must cancel at any time"
        if verb not in ("be", "have", "do"):
            return group.edit(degree.words, last)
        if group.number is not Number.PLURAL and claim.subject.tag_ == "NNPS":
            return None
        return group.edit(f"{finite_form(verb, group.number, past=False)} {rest}", last)

    yield DegreeSlot(said, write)


def _enablings(group: VerbGroup, degrees: Mapping[str, Degree]) -> Iterator[DegreeSlot]:
    """ "allows you to" and "requires you to"."""
    following = group.claim.sentence.words[group.span.end : group.span.end + 2]
    if group.is_past or group.is_auxiliary or following not in (["you", "to"], ["us", "to"]):
        return
    said = degrees.get(f"do not {group.lemma}" if group.is_negated else group.lemma)

    def write(degree: Degree) -> Edit | None:
        negated = degree.words.startswith("do not ")
        if negated != group.is_negated and not is_plain(group):
            return None
        if degree.least == 100 and not group.claim.words.isdisjoint(WORDS["choosing"]):
            return None
        if said is not None and said.least == 5 and degree.most == 95:
            return None  # nobody says of a feature that it "does not require you to" use it
        return group.edit(group.tensed(degree.words.split()[-1], negated=negated))

    if said is not None and _takes_another_modal(group):
        yield DegreeSlot(said, write)


def _takes_another_modal(group: VerbGroup) -> bool:
    claim = group.claim
    clause = child(claim.head, "ccomp")
    others = {word.lower_ for word in claim.tokens if word not in group.span}
    if (clause is not None and is_finite(clause)) or others & (_UNRULY | {"may", "might"}):
        return False
    return is_one_predicate(claim) and has_given_subject(claim) and is_of_every_case(claim)


def _modal(group: VerbGroup, scales: Scales) -> tuple[Degree, None] | None:
    if any(word.lemma_ == "have" and word.dep_ == "aux" for word in group.claim.head.lefts):
        return None  # "must have left" is a guess
    scale = _scale_of(group)
    said = scales[scale].get(group.worded(negated=group.is_negated)) if scale else None
    return None if said is None else (said, None)


def _phrase(group: VerbGroup, scales: Scales) -> tuple[Degree, int] | None:
    """ "has to" or "is not allowed to", and the index of its "to"."""
    following = group.claim.sentence.words[group.span.end : group.span.end + 2]
    if group.is_past or "to" not in following:
        return None
    rest = following[: following.index("to") + 1]
    opening = [group.lemma, "not"] if group.lemma == "be" else ["do", "not", group.lemma]
    words = " ".join([*(opening if group.is_negated else [group.lemma]), *rest])
    said = scales["duty"].get(words) or scales["ability"].get(words)
    last = group.span.end + len(rest) - 1
    is_act = said is not None and group.span.doc[last + 1].tag_ == "VB"
    is_ruled = group.lemma == "be" or group.claim.subject.lower_ == "you"
    return (said, last) if said and is_act and is_ruled else None


def _scale_of(group: VerbGroup) -> str | None:
    """Which of its senses the modal has here."""
    head = group.claim.head
    is_act = head.lemma_ not in WORDS["not_an_act"]
    if group.lemma == "must":
        return "duty" if is_act or head.lemma_ in ("be", "have") else None
    if group.lemma == "will":
        is_outline = group.claim.subject.lower_ == "we" and head.lemma_ in WORDS["outlining"]
        is_outline |= is_of_an_example(group.claim)
        return None if is_outline or head.lemma_ in WORDS["undeniable"] else "certainty"
    if group.lemma == "can":
        is_chosen = group.has_actor or (is_passive(head) and head.lemma_ in WORDS["deliberate"])
        is_option = head.lemma_ in WORDS["option"] and not group.claim.words & _NO_OPTION
        return "ability" if (is_act and is_chosen) or is_option else None
    is_leave = group.has_actor and head.lemma_ in WORDS["permitted"]
    return "duty" if is_leave and group.lemma in ("may", "shall") else None
