"""Dates and amounts that the passage does not give."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.amounts import amounts_in, quantities_in
from mutacon.challenge.dates import (
    CUES,
    dated,
    dates_of,
    days,
    decade,
    tells_time_of_year,
    times_in,
)
from mutacon.challenge.details.numbers import bounded
from mutacon.challenge.details.places import (
    end_of_clause,
    says_more_with_more,
    slot_after,
)
from mutacon.challenge.kind import Offer
from mutacon.challenge.slot import Phrase, Slot, vary
from mutacon.challenge.values import ANYTHING, above, exactly
from mutacon.english.clauses import child, is_passive, is_past
from mutacon.english.denial import has_given_subject
from mutacon.english.numbers import MONTHS
from mutacon.english.places import Direction, is_plain_text
from mutacon.english.quantities import Role
from mutacon.english.scope import Scope
from mutacon.english.sentence import bounds
from mutacon.english.slots import happens_once
from mutacon.english.topics import topic_of

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.claim import Claim

_RECENT_YEARS = (1991, 2012)
_TIME_WORDS = ("in", "before", "after")
_LISTING = re.compile(r"[:—(]|\b(including|such as|namely|like)\b")


def finer_date(claim: Claim, rng: Random) -> Iterator[Offer]:
    """A month for a year, or a day for a month."""
    for date in dates_of(claim):
        if not date.is_exact or date.era:
            continue
        year, month = date.year, date.month or 0
        word = rng.choice(("in", "in", "before", "after"))
        if month and claim.passage.words[MONTHS[month - 1]] == 1:
            early, middle, late = rng.randint(2, 9), rng.randint(11, 18), rng.randint(20, 28)
            finer = [date.phrase("in", year, month, day) for day in (early, middle, late)]
            coarser = date.phrase("in", year, month)
            claimed = date.phrase("in" if date.is_fronted else word, year, month, middle)
        elif not month and not tells_time_of_year(claim.passage):
            early, middle, late = rng.randint(1, 4), rng.randint(5, 8), rng.randint(9, 12)
            finer = [date.phrase("in", year, each) for each in (early, middle, late)]
            coarser = date.phrase("in", year)
            claimed = date.phrase(word, year, middle)
        else:
            continue
        yield from vary(date.slot, [claimed], [*finer, coarser])


def added_date(claim: Claim, rng: Random) -> Iterator[Offer]:
    """A year for a past act if the passage names none, or else a month if it names none."""
    verb, passage = claim.head, claim.passage
    helper = child(verb, "auxpass") or verb
    if helper.tag_ != "VBD" or child(verb, "aux") or verb.lemma_ not in CUES["datable"]:
        return
    last = end_of_clause(claim)
    if last is None or topic_of(passage) == "code" or any(map(_tells_time, claim.sentence.tokens)):
        return
    if not says_more_with_more(claim, verb) or (last == verb and helper == verb):
        return
    # Any year would do for the label, but a story of named people tells its era.
    names = (name for sentence in passage.sentences for name in sentence.doc.ents)
    is_story = sum(name.label_ in ("PERSON", "NORP", "EVENT") for name in names) > 2
    if not times_in(passage) and not is_story and claim.subject.pos_ != "PROPN":
        claimed, retold = _years(rng)
    elif not tells_time_of_year(passage):
        months = rng.sample(range(12), 2)
        retold = [Phrase(f"in {MONTHS[n].capitalize()}", (exactly(n),)) for n in months]
        claimed = retold[0]
    else:
        return
    is_single = happens_once(verb) or verb.lemma_ in CUES["undertaken"]
    claimed, *retold = (each._replace(text=f" {each.text}") for each in (claimed, *retold))
    yield from vary(slot_after(claim, last, is_single=is_single), [claimed], retold)


def _tells_time(word: Token) -> bool:
    return word.ent_type_ in ("DATE", "TIME") or word.lower_ in CUES["timing"]


def _years(rng: Random) -> tuple[Phrase, list[Phrase]]:
    """A claim about a year, and years on both sides of it."""
    year = rng.randint(*_RECENT_YEARS)
    years = (year - rng.randint(2, 8), year, year + rng.randint(2, 8))
    claimed = dated(rng.choice(_TIME_WORDS), str(year), days(year))
    retold = [dated(word, str(each), days(each)) for each in years[::2] for word in _TIME_WORDS]
    retold.append(dated("in", str(year), days(year)))
    return decade(year) if year < 2000 and rng.random() < 0.3 else claimed, retold


def added_count(claim: Claim, rng: Random) -> Iterator[Offer]:
    """A figure for "several" or "many", or for things that are only named in the plural."""
    for noun in claim.tokens:
        if noun.tag_ != "NNS" or not _can_be_counted(claim, noun):
            continue
        word = noun.left_edge
        is_vague = word.lower_ in CUES["vague_count"] and word.nbor().lower_ != "other"
        if noun.lemma_.lower() not in CUES["countable"]:
            continue
        if not is_vague and not _is_particular(claim, noun):
            continue
        if not claim.has(word) or not is_plain_text(claim, word):
            continue
        start, end = bounds(word)
        own = claim.sentence.moved_text(word)
        told = Phrase(own, (above(1),))
        slot = Slot(claim, start, end, told, Direction.UP, is_single=True, room=ANYTHING)
        is_many = word.lower_ in ("many", "numerous") or noun.lemma_ in CUES["by_the_dozen"]
        low, high = (20, 90) if is_many and word.lower_ != "several" else (5, 8)
        yield from bounded(slot, "{}" if is_vague else f"{{}} {own}", low, high, rng, is_count=True)


def _can_be_counted(claim: Claim, noun: Token) -> bool:
    """Whether a number can open its phrase, and the passage neither counts nor lists the things."""
    verb, sentences = claim.head, claim.passage.sentences
    is_argument = noun.head == verb and noun.dep_ in ("dobj", "attr", "nsubj", "nsubjpass")
    if not is_argument or noun.lemma_ in CUES["uncounted"] or child(noun, "conj", "appos"):
        return False
    if noun.i < verb.i and (not is_past(verb) or verb.lemma_ in CUES["state"]):
        return False
    if noun.i > verb.i and not has_given_subject(claim):
        return False  # "many towns have three" does not rule out that many have five
    if _LISTING.search(claim.sentence.text) or any(word.like_num for word in noun.subtree):
        return False
    counted = [each.noun for sentence in sentences for each in quantities_in(sentence)]
    if any(other is not None and other.lemma_ == noun.lemma_ for other in counted):
        return False
    # Patients may have been counted as women, or as "n = 40".
    has_counts = any(each.role is not Role.YEAR for s in sentences for each in quantities_in(s))
    if noun.lemma_ in CUES["by_the_dozen"] and has_counts:
        return False
    return says_more_with_more(claim, noun, Scope.EXISTENTIAL | Scope.IDENTIFYING)


def _is_particular(claim: Claim, noun: Token) -> bool:
    """True of "built forts" and "has branches"; false of "eats insects"."""
    is_bare = all(word.dep_ in ("amod", "compound") for word in noun.lefts)
    is_plain = all(word.tag_ in ("JJ", "NN", "NNP") for word in noun.doc[noun.left_edge.i : noun.i])
    is_fixed = noun.left_edge.lower_ in CUES["not_after_a_number"]
    is_held = noun.i > claim.head.i and claim.head.lemma_ in CUES["holding"]
    # As a subject, a bare plural is a whole kind, or a whole group.
    is_some = noun.i > claim.head.i and not is_passive(claim.head)
    return is_bare and is_plain and is_some and not is_fixed and (is_past(claim.head) or is_held)


def added_size(claim: Claim, rng: Random) -> Iterator[Offer]:
    """How much something rose or fell, in a passage with no amounts."""
    verb = claim.head
    if verb.lemma_ not in CUES["resizing"] or not is_past(verb):
        return
    last = end_of_clause(claim)
    if last is None or "by" in claim.words or any(map(amounts_in, claim.passage.sentences)):
        return
    is_of_level = not (last.ent_type_ or claim.subject.ent_type_ == "PERSON")
    if is_of_level and not claim.words & {"to", "from"} and says_more_with_more(claim, verb):
        slot = slot_after(claim, last, is_single=True)
        yield from bounded(slot, " by {}%", 10, 40, rng, is_count=False)
