"""Which of two dated events came first, and by how much."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.dates import Date, after, before, dates_of, days
from mutacon.challenge.kind import Offer
from mutacon.challenge.slot import Against, Phrase, vary
from mutacon.english.clauses import child, is_past
from mutacon.english.inflection import inflect, is_common_word
from mutacon.english.spelling import lower_first

if TYPE_CHECKING:
    from mutacon.english.claim import Claim

_LONGEST_EVENT = 14
_MOST_PAIRS = 3


def orders(claims: Sequence[Claim], rng: Random) -> Iterator[Offer]:
    events = {
        (date.words.doc, date.words.start): date
        for claim in sorted(claims, key=lambda claim: -len(claim.parts))
        for date in dates_of(claim)
        if date.is_exact and _is_plain(date)
    }
    pairs = [
        (first, second)
        for first, second in permutations(events.values(), 2)
        if _has_one_verb(_event(first)) and _are_apart(first, second)
        if not _repeats_a_name(_event(first), _event(second))
    ]
    for first, second in rng.sample(pairs, min(len(pairs), _MOST_PAIRS)):
        yield from _ordered(first, second, rng)


def _event(date: Date) -> Claim:
    return date.slot.claim.without(date.words)


def _is_plain(date: Date) -> bool:
    """A short clause that can be joined to another with no doubt about who does what."""
    event = _event(date)
    pointers = (word for word in event.tokens if word.tag_ in ("PRP", "PRP$"))
    if any(word.lower_ not in ("we", "our", "its") for word in pointers):
        return False
    is_short = len(event.text.split()) <= _LONGEST_EVENT and "," not in event.text
    is_past_act = event.head == date.verb and is_past(event.head) and not child(event.head, "aux")
    opens_with_subject = all(
        word.dep_ != "prep" or not event.has(word) for word in event.head.lefts
    )
    is_untimed = event.words.isdisjoint(("before", "after"))
    return is_short and is_past_act and opens_with_subject and is_untimed


def _has_one_verb(event: Claim) -> bool:
    """With a second verb, "before" could be read with that one."""
    return all(w == event.head or w.pos_ != "VERB" or w.dep_ == "amod" for w in event.tokens)


def _are_apart(one: Date, other: Date) -> bool:
    is_same_time = one.slot.told.value[0].shared(other.slot.told.value[0]) is not None
    return not is_same_time and one.verb != other.verb and _event(one).text != _event(other).text


def _repeats_a_name(one: Claim, other: Claim) -> bool:
    """True where "before" would be followed by the same subject in full."""
    is_same = one.subject.pos_ == "PROPN" and one.subject.text == other.subject.text
    return is_same and not _has_same_subject(other, one)


def _subject(event: Claim) -> str:
    return event.text.partition(f" {(child(event.head, 'auxpass') or event.head).text}")[0]


def _following(event: Claim, first: Claim) -> str:
    """The event as it stands after "before": "the mill closed", or "closing the mill"."""
    text, verb = event.text.removesuffix("."), event.head
    if _has_same_subject(event, first):
        helper = child(verb, "auxpass")
        rest = text.removeprefix(f"{_subject(event)} {(helper or verb).text}")
        return ("being" if helper else inflect(verb.lemma_, "VBG")) + rest
    word = text.split()[0]
    is_name = f" {word}" in event.passage.text or not is_common_word(word)
    is_name |= event.subject.text == word and event.subject.pos_ == "PROPN"
    return lower_first(text) if word in ("The", "A", "An", "We", "Our") or not is_name else text


def _has_same_subject(one: Claim, other: Claim) -> bool:
    names = [_subject(event).lower() for event in (one, other)]
    is_plain = all(child(event.head, "aux", "advmod") is None for event in (one, other))
    return is_plain and (names[0].endswith(names[1]) or names[1].endswith(names[0]))


def _can_be_reversed(one: Claim, other: Claim) -> bool:
    """False where the wrong order would clash with itself: "sold the mill before building it"."""
    things = [child(event.head, "dobj", "nsubjpass") or event.subject for event in (one, other)]
    if one.head.lemma_ == other.head.lemma_:
        return not {"first", "second"} & (one.words | other.words)
    nouns = [
        {w.lemma_ for w in e.tokens if w.pos_ in ("NOUN", "PROPN")} | {e.subject.lemma_}
        for e in (one, other)
    ]
    has_objects = all(thing.dep_ == "dobj" for thing in things)
    return nouns[0] & nouns[1] <= ({one.subject.lemma_} if has_objects else set())


def _ordered(date: Date, other: Date, rng: Random) -> Iterator[Offer]:
    first, second = _event(date), _event(other)
    opening, closing = first.text.removesuffix("."), _following(second, first)
    slot = replace(date.slot, is_single=date.slot.is_single and other.slot.is_single)
    against = Against(other.slot.told.text, (*slot.claim.evidence, *other.slot.claim.evidence))
    fixed = other.slot.told.value[0]
    sides = {"before": before(fixed), "after": after(fixed)}
    way = -1 if slot.told.value[0] < fixed else 1
    word = "before" if way < 0 else "after"
    words = list(sides) if _can_be_reversed(first, second) else [word]
    claimed = [Phrase(each, (sides[each],)) for each in words]
    retold: list[Phrase] = []
    gap = abs(date.year - other.year)
    if gap >= 3 and date.era == other.era:
        step = rng.randint(2, 4 + gap // 8)
        limit = gap - step if gap - step >= 3 and rng.random() < 0.5 else gap + step
        edge = other.year + way * limit
        # Between two years, the time that passed is known only to within a year.
        edges = [days(edge + slip) for slip in (-1, 0, 1)]
        outward, inward = (before, after) if way < 0 else (after, before)
        claimed.append(Phrase(f"more than {limit} years {word}", tuple(map(outward, edges))))
        within = [inward(each).shared(sides[word]) for each in edges]
        claimed.append(Phrase(f"less than {limit} years {word}", tuple(filter(None, within))))
        beyond = 2 * edge - date.year
        if date.can_name(beyond):
            retold.append(date.phrase("in", beyond, date.month or 0, min(date.day or 0, 28)))
            retold.append(
                date.phrase(word, min(beyond, date.year) if way > 0 else max(beyond, date.year))
            )
    yield from vary(
        slot, claimed, retold, write=lambda w: f"{opening} {w} {closing}.", against=against
    )
