"""How long an act took, or a practice has held. The passage is told so in a new sentence."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from mutacon.challenge.amounts import meaning
from mutacon.challenge.dates import CUES
from mutacon.challenge.kind import Offer
from mutacon.challenge.sequels import can_be_continued, continued
from mutacon.challenge.slot import Phrase
from mutacon.english.clauses import auxiliaries, child, is_passive
from mutacon.english.denial import WORDS
from mutacon.english.numbers import spell
from mutacon.english.participants import kinds_of
from mutacon.english.topics import topic_of
from mutacon.english.verb_group import VerbGroup

if TYPE_CHECKING:
    from mutacon.english.claim import Claim


class _Scale(NamedTuple):
    """One `large` is `size` of `small`.

    Each of `marks` is a number of the large unit, with round numbers of the small one on each side.
    """

    large: str
    small: str
    size: int
    marks: tuple[tuple[int, int, int], ...]


class _Frame(NamedTuple):
    in_claim: str
    in_passage: str
    scale: _Scale


_YEARS = _Scale("years", "months", 12, ((2, 18, 30), (2, 20, 28), (3, 30, 40), (3, 30, 42)))
_WEEKS = _Scale("weeks", "days", 7, ((2, 10, 20), (4, 25, 30), (6, 40, 45), (8, 50, 60)))
_DECADES = _Scale("decades", "years", 10, ((2, 15, 25), (3, 25, 35), (4, 35, 45), (5, 40, 60)))
_WORK = _Frame("and this took {}", "This took {}.", _WEEKS)
_LONG_WORK = _Frame("and this took {}", "This took {}.", _YEARS)
_PRACTICE = _Frame("a practice that began {} ago", "This practice began {} ago.", _YEARS)
_RULE = _Frame("and this rule took effect {} ago", "This rule took effect {} ago.", _YEARS)
_OPTION = _Frame("and this became possible {} ago", "This became possible {} ago.", _YEARS)
_BEHAVIOR = _Frame(
    "and this behavior was introduced {} ago", "This behavior was introduced {} ago.", _YEARS
)
_STATE = _Frame("and this has been the case for {}", "This has been the case for {}.", _YEARS)
_PLANNING = _Frame("and this followed {} of planning", "This followed {} of planning.", _WEEKS)
_FOLLOW_UP = _Frame(
    "and this was found after {} of follow-up", "This was found after {} of follow-up.", _YEARS
)
_KNOWN = _Frame("and this has been known for {}", "This has been known for {}.", _DECADES)
_SIDES = ("more than", "less than")


def timespans(claim: Claim, rng: Random, *, converted: bool) -> Iterator[Offer]:
    """A bound against figures on each side of it, which are in a smaller unit if `converted`."""
    frame = _frame(claim)
    if frame is None:
        return
    large, small, size, marks = frame.scale
    if converted:
        (limit, *numbers), unit = rng.choice(marks), small
    else:
        step, large = (5, small) if frame.scale is _DECADES else (1, large)
        limit, unit, size = step * rng.randint(5, 12), large, 1
        numbers = [limit + way * step * rng.randint(2, 3) for way in (-1, 1)]
    claimed = _phrase(rng.choice(_SIDES), limit, large, size)
    told = [_phrase(side, number, unit, 1) for side in ("", *_SIDES) for number in numbers]
    yield from continued(claim, frame.in_claim, claimed, frame.in_passage, told)


def _phrase(side: str, number: int, unit: str, size: int) -> Phrase:
    words = f"{side} {spell(number) if number < 10 else number} {unit}"
    return Phrase(words.lstrip(), meaning(side, Decimal(number * size)))


@lru_cache(maxsize=64)
def _frame(claim: Claim) -> _Frame | None:
    group = VerbGroup.of(claim)
    if group is None or any(word.lemma_ in CUES["lasting"] for word in claim.sentence.tokens):
        return None
    if not can_be_continued(claim):
        return None
    return _of_an_event(group) if group.is_past else _of_a_habit(group)


def _of_an_event(group: VerbGroup) -> _Frame | None:
    claim, verb = group.claim, group.claim.head
    if topic_of(claim.passage) == "code" or group.lemma == "have":
        return None
    is_dated = any(word.ent_type_ in ("DATE", "TIME") for word in claim.tokens)
    if topic_of(claim.passage) == "study" and verb.lemma_ in CUES["found_in_a_study"]:
        is_silent = (CUES["lasting"] | {"follow", "year", "baseline"}).isdisjoint(
            claim.passage.lemmas
        )
        return _FOLLOW_UP if is_silent and not is_dated else None
    is_done = is_passive(verb) or (group.has_actor and child(verb, "dobj") is not None)
    is_habit = any(word.lower_ in CUES["habitual"] for word in verb.children)
    if not is_done or is_habit or group.is_negated:
        return None
    if verb.lemma_ in CUES["planned"]:
        return None if claim.subject.like_num else _PLANNING
    has_result = any(word.like_num for word in claim.tokens if word.i > verb.i)
    if is_dated or has_result or not CUES["lasting"].isdisjoint(claim.passage.lemmas):
        return None
    if verb.lemma_ in CUES["taking_years"]:
        return _LONG_WORK
    return _WORK if verb.lemma_ in CUES["taking_weeks"] else None


def _of_a_habit(group: VerbGroup) -> _Frame | None:
    """What people have arranged has a beginning. The laws of nature are only found out."""
    claim, verb, topic = group.claim, group.claim.head, topic_of(group.claim.passage)
    is_writer = claim.subject.lower_ in ("we", "you", "company")
    is_body = claim.subject.ent_type_ in ("ORG", "GPE", "FAC") and topic != "study"
    is_arranged = topic in ("code", "terms", "money") or is_body or (is_writer and topic is None)
    if any(word.like_num or word.lemma_.lower() in WORDS["in_view"] for word in claim.tokens):
        return None
    is_simple = all(w.lemma_ != "have" for w in auxiliaries(verb)) and verb.tag_ != "VBG"
    is_view = verb.lemma_ in (WORDS["not_an_act"] | WORDS["undeniable"] | WORDS["outlining"])
    if not is_simple or claim.subject.lower_ in ("it", "there"):
        return None
    if verb.lemma_ in WORDS["avowing"] or (is_passive(verb) and child(verb, "xcomp")):
        return None  # "you agree to", "is thought to"
    if is_view and verb.lemma_ not in ("be", "have", "return", "remain"):
        return None
    if verb.lemma_ in CUES["defining"] or (group.lemma == "can" and "only" in claim.words):
        return None
    if not is_arranged:
        return _KNOWN if topic and _is_a_finding(group) else None
    return _of_a_program(group) if topic == "code" else _of_a_body(group, topic)


def _is_a_finding(group: VerbGroup) -> bool:
    """What holds of a kind of thing, as "Enzymes lower the energy of a reaction" does."""
    claim, subject = group.claim, group.claim.subject
    is_kind = subject.pos_ == "NOUN" and child(subject, "det", "poss") is None
    if not is_kind or "actor" in kinds_of(subject) or (group.is_modal and group.lemma != "can"):
        return False
    has_names = any(word.ent_type_ in ("PERSON", "GPE", "NORP", "DATE") for word in claim.tokens)
    return claim.head.lemma_ in CUES["of_nature"] and not has_names


def _of_a_program(group: VerbGroup) -> _Frame | None:
    """Not what the manual says of its own example."""
    claim, subject = group.claim, group.claim.subject
    is_tool = subject.lower_ in CUES["tool"] or (subject.pos_ == "PROPN" and subject.is_title)
    is_tool |= subject.lower_ in CUES["of_a_library"] and any(
        map(claim.sentence.is_code, subject.lefts)
    )
    opener = subject.left_edge.lower_ if child(subject, "det", "poss") else ""
    is_kind = opener in ("a", "an", "all", "every") or (subject.tag_ == "NNS" and not opener)
    is_kind &= subject.left_edge.lower_ not in CUES["not_after_a_number"]  # "different languages"
    is_reader = subject.lower_ in ("you", "we")
    is_of_the_example = any(w.lower_ in ("the", "our") for w in claim.head.doc[claim.head.i :][:3])
    if not (is_tool or is_kind or is_reader) or (subject.lower_ == "we" and is_of_the_example):
        return None
    if group.lemma == "can" and not group.is_negated:
        return _OPTION
    if group.lemma in ("can", "must"):
        return _STATE
    if is_reader or (group.is_modal and group.lemma != "will"):
        return None
    if child(claim.head, "attr") is not None:
        return None  # a definition
    return _BEHAVIOR if claim.head.lemma_ in CUES["behaving"] else _STATE


def _of_a_body(group: VerbGroup, topic: str | None) -> _Frame | None:
    claim, verb = group.claim, group.claim.head
    is_need = verb.lemma_ in ("require", "need") and child(verb, "xcomp") is None
    if is_need and is_passive(verb):
        return None  # "care is required" is nobody's practice
    is_done = is_passive(verb) or group.has_actor
    if group.lemma == "can":
        return _OPTION if is_done and not group.is_negated else None
    if group.lemma in ("must", "shall") or (group.lemma == "may" and topic == "terms"):
        is_guess = group.lemma == "may" and not (is_done and verb.lemma_ in WORDS["permitted"])
        return None if is_guess else _RULE
    if is_done and claim.subject.lower_ != "you" and verb.lemma_ in CUES["practised"]:
        is_usual = not group.is_modal or (group.lemma == "will" and topic == "terms")
        return (_RULE if group.is_negated else _PRACTICE) if is_usual else None
    is_definition = child(verb, "attr") is not None or claim.subject.lower_ == "it"
    is_mood = claim.subject.pos_ == "PRON" and child(verb, "acomp") is not None
    is_dated_thing = topic in ("terms", "money") and not (is_definition or is_mood)
    return _STATE if is_dated_thing and not group.is_modal else None
