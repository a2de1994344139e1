"""Dates and amounts that the passage does not give."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.amounts import amounts_in, meaning, quantities_in
from mutacon.challenge.dates import (
    CUES,
    dated,
    dates_of,
    days,
    decade,
    tells_time_of_year,
    times_in,
)
from mutacon.challenge.details.places import (
    end_of_clause,
    says_more_with_more,
    slot_after,
)
from mutacon.challenge.kind import Offer
from mutacon.challenge.slot import Phrase, Slot, vary
from mutacon.challenge.values import ANYTHING, above, exactly
from mutacon.english.clauses import child, is_past
from mutacon.english.numbers import MONTHS, spell
from mutacon.english.places import Direction, can_edit
from mutacon.english.scope import Scope
from mutacon.english.sentence import bounds
from mutacon.english.slots import happens_once

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.claim import Claim

_RECENT_YEARS = (1991, 2012)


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
    if last is None or any(map(_tells_time, claim.sentence.tokens)):
        return
    if not says_more_with_more(claim, verb) or (last == verb and helper == verb):
        return
    # Any year would do for the label, but a story of named people tells its era.
    names = (name for sentence in passage.sentences for name in sentence.doc.ents)
    if not times_in(passage) and sum(n.label_ in ("PERSON", "NORP", "EVENT") for n in names) <= 2:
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
    claimed = dated(rng.choice(("in", "before", "after")), str(year), days(year))
    retold = [dated("in", str(each), days(each)) for each in years]
    return decade(year) if year < 2000 and rng.random() < 0.3 else claimed, retold


def _bounded(rng: Random, limit: int, less: str, unit: str = "") -> tuple[Phrase, list[Phrase]]:
    """A claim about an amount, and amounts on both sides of it."""

    def phrase(side: str, number: int) -> Phrase:
        figure = spell(number) if number < 10 and not unit else f"{number}{unit}"
        text = f"{side.replace('less', less)} {figure}".lstrip()
        return Phrase(text, meaning(side, Decimal(number)))

    side = rng.choice(("more than", "less than", "at least"))
    step = rng.randint(2, max(limit // 3, 2))
    return phrase(side, limit), [phrase("", limit - step), phrase("", limit + step)]


def added_count(claim: Claim, rng: Random) -> Iterator[Offer]:
    """A figure for "several" or "many"."""
    passage, sentence = claim.passage, claim.sentence
    for word in claim.tokens:
        noun = word.head
        if word.lower_ not in CUES["vague_count"] or noun.tag_ != "NNS" or noun.left_edge != word:
            continue
        is_argument = noun.head == claim.head and noun.dep_ in ("dobj", "attr")
        is_argument |= is_past(claim.head) and noun.dep_ in ("nsubj", "nsubjpass", "pobj")
        if not is_argument or not says_more_with_more(
            claim, word, Scope.EXISTENTIAL | Scope.IDENTIFYING
        ):
            continue
        counted = (q.noun for each in passage.sentences for q in quantities_in(each))
        is_counted = any(other is not None and other.lemma_ == noun.lemma_ for other in counted)
        is_listed = re.search(r"[:—]|\b(including|such as|namely)\b", sentence.text)
        if (
            is_counted
            or is_listed
            or noun.lemma_ in CUES["uncounted"]
            or word.nbor().lower_ == "other"
        ):
            continue
        is_many = word.lower_ in ("many", "numerous")
        claimed, retold = _bounded(rng, rng.choice((20, 30, 40) if is_many else (5, 6)), "fewer")
        told = Phrase(word.lower_, (above(1),))
        slot = Slot(claim, *bounds(word), told, Direction.UP, is_single=True, room=ANYTHING)
        yield from vary(replace(slot, can_edit=can_edit(claim, word)), [claimed], retold)


def added_size(claim: Claim, rng: Random) -> Iterator[Offer]:
    """How much something rose or fell, in a passage with no amounts."""
    verb = claim.head
    if (
        verb.lemma_ not in CUES["resizing"]
        or not is_past(verb)
        or any(map(amounts_in, claim.passage.sentences))
    ):
        return
    last = end_of_clause(claim)
    if last is None or "by" in claim.words or not says_more_with_more(claim, verb):
        return
    claimed, retold = _bounded(rng, rng.choice((10, 15, 20, 25, 30, 40)), "less", "%")
    claimed, *retold = (each._replace(text=f" by {each.text}") for each in (claimed, *retold))
    yield from vary(slot_after(claim, last, is_single=True), [claimed], retold)
