"""How long an act took, or a practice has held. The passage is told so in a new sentence."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from mutacon.challenge.amounts import meaning
from mutacon.challenge.dates import CUES
from mutacon.challenge.kind import Offer
from mutacon.challenge.sequels import takes_a_sequel, with_sequel
from mutacon.challenge.slot import verdict
from mutacon.challenge.values import label
from mutacon.english.clauses import child, is_passive
from mutacon.english.denial import WORDS, has_given_subject, is_one_predicate
from mutacon.english.numbers import spell
from mutacon.english.places import Direction
from mutacon.english.topics import topic_of
from mutacon.english.verb_group import VerbGroup

if TYPE_CHECKING:
    from mutacon.english.claim import Claim


class _Scale(NamedTuple):
    """One `large` is `size` of `small`. A claim names up to `most` of the large unit."""

    large: str
    small: str
    size: int
    most: int


class _Frame(NamedTuple):
    in_claim: str
    in_passage: str
    scale: _Scale


_YEARS, _WEEKS = _Scale("years", "months", 12, 4), _Scale("weeks", "days", 7, 9)
_WORK = _Frame("and this took {}", "This took {}.", _WEEKS)
_LONG_WORK = _Frame("and this took {}", "This took {}.", _YEARS)
_PRACTICE = _Frame("a practice that began {} ago", "This practice began {} ago.", _YEARS)
_RULE = _Frame("and this rule took effect {} ago", "This rule took effect {} ago.", _YEARS)
_OPTION = _Frame("and this became possible {} ago", "This became possible {} ago.", _YEARS)
_BEHAVIOR = _Frame(
    "and this behavior was introduced {} ago", "This behavior was introduced {} ago.", _YEARS
)
_LONGEST = 26
_SIDES = ("more than", "less than")


def timespans(claim: Claim, rng: Random, *, converted: bool) -> Iterator[Offer]:
    """A bound against figures on each side of it, which are in a smaller unit if `converted`."""
    frame = _frame(claim)
    if frame is None:
        return
    large, small, size, most = frame.scale
    if converted:
        limit, unit = rng.randint(2, most), small
        numbers = [limit * size + way * rng.randint(2, size - 2) for way in (-1, 1)]
    else:
        limit, unit, size = rng.randint(5, 12), large, 1
        numbers = [limit + way * rng.randint(2, 3) for way in (-1, 1)]
    side = rng.choice(_SIDES)
    claimed = _worded(side, limit, large)
    hypothesis = f"{claim.text.removesuffix('.')}, {frame.in_claim.format(claimed)}."
    value = meaning(side, Decimal(limit * size))
    for told_side in ("", *_SIDES):
        for number in numbers:
            told = _worded(told_side, number, unit)
            found = label(meaning(told_side, Decimal(number)), value, Direction.UP, is_single=True)
            if found is not None:
                why = f"The passage says “{told}”, {verdict(found, claimed)}."
                yield with_sequel(claim, frame.in_passage.format(told), hypothesis, found, why)


def _worded(side: str, number: int, unit: str) -> str:
    return f"{side} {spell(number) if number < 10 else number} {unit}".lstrip()


def _frame(claim: Claim) -> _Frame | None:
    group = VerbGroup.of(claim)
    if group is None or group.is_negated or len(claim.parts) > _LONGEST:
        return None
    if not CUES["lasting"].isdisjoint(claim.passage.lemmas) or claim.text[-2] in '"”':
        return None
    if not is_one_predicate(claim) or child(claim.head, "ccomp") or not takes_a_sequel(claim):
        return None
    if not claim.words.isdisjoint(CUES["not_of_a_whole_act"]):
        return None
    return _of_an_act(group) if group.is_past else _of_a_habit(group)


def _of_an_act(group: VerbGroup) -> _Frame | None:
    claim, verb = group.claim, group.claim.head
    is_done = is_passive(verb) or (group.has_actor and child(verb, "dobj") is not None)
    if not is_done or any(word.ent_type_ in ("DATE", "TIME") for word in claim.tokens):
        return None
    if verb.lemma_ in CUES["taking_years"]:
        return _LONG_WORK
    return _WORK if verb.lemma_ in CUES["taking_weeks"] else None


def _of_a_habit(group: VerbGroup) -> _Frame | None:
    """Only what people have arranged has a beginning: the laws of nature have none."""
    claim, verb, topic = group.claim, group.claim.head, topic_of(group.claim.passage)
    if topic not in ("code", "terms", "money") or not has_given_subject(claim):
        return None
    if any(word.like_num or word.lemma_.lower() in WORDS["in_view"] for word in claim.tokens):
        return None
    if verb.lemma_ in WORDS["not_an_act"] - {"be", "have"} or (
        group.is_auxiliary and not group.is_modal and not is_passive(verb) and verb.lemma_ != "be"
    ):
        return None
    is_reader = claim.subject.lower_ in ("you", "we")
    if group.lemma == "can":
        is_open = group.has_actor or is_passive(verb) or topic == "code"
        return _OPTION if is_open and verb.lemma_ not in WORDS["outlining"] else None
    if group.lemma in ("must", "shall"):
        return _RULE
    if topic == "code":
        is_tool = claim.subject.lower_ in CUES["tool"] or claim.subject.pos_ == "PROPN"
        is_kind = claim.subject.tag_ == "NNS" and not child(claim.subject, "det", "poss")
        is_does = not group.is_modal or group.lemma == "will"
        is_fit = (is_tool or is_kind) and is_does and verb.lemma_ in CUES["behaving"]
        return _BEHAVIOR if is_fit else None
    if group.lemma == "may":
        is_leave = (is_reader or group.has_actor) and verb.lemma_ in WORDS["permitted"]
        return _RULE if is_leave and topic == "terms" else None
    is_done = is_passive(verb) or (group.has_actor and claim.subject.lower_ != "you")
    is_usual = not group.is_modal or (group.lemma == "will" and topic == "terms")
    return _PRACTICE if is_done and is_usual and verb.lemma_ in CUES["practised"] else None
