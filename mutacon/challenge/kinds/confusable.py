"""A look-alike: a value from elsewhere in the passage, or another thing of the same sort."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.amount_slots import amount_slots
from mutacon.challenge.amounts import amounts_in
from mutacon.challenge.dates import YEAR, dates_of, times_in
from mutacon.challenge.kind import Offer, Reading
from mutacon.challenge.siblings.lexicon import SiblingLexicon
from mutacon.challenge.siblings.offers import about_others
from mutacon.challenge.slot import vary
from mutacon.english.clauses import child, is_past
from mutacon.english.places import Direction, direction
from mutacon.english.quantities import Role
from mutacon.english.wordlists import word_lists
from mutacon.records import CONTRADICTION, LexiconRow

if TYPE_CHECKING:
    from spacy.tokens import Span

    from mutacon.english.claim import Claim
    from mutacon.english.passage import Passage

CUES = word_lists("figures")


class Confusable:
    def __init__(self, *, max_per_slot: int, lexicons: Sequence[LexiconRow]) -> None:
        if type(max_per_slot) is not int or max_per_slot < 1:
            raise ValueError(f"max_per_slot must be a whole number from 1 up, not {max_per_slot!r}")
        self._most = max_per_slot
        self._siblings = SiblingLexicon(lexicons)

    def propose(self, reading: Reading, rng: Random) -> Iterator[Offer]:
        people = _people(reading.passage)
        for claim in reading.claims:
            yield from self._dates(claim, rng)
            yield from self._amounts(claim, rng)
            yield from about_others(self._siblings, claim, rng)
            if len(people) > 1:
                yield from _doers(claim, people)

    def _dates(self, claim: Claim, rng: Random) -> Iterator[Offer]:
        for date in dates_of(claim):
            if not date.is_exact or not is_past(date.verb) or _is_told_twice(claim):
                continue
            named = (
                days for _, days in times_in(claim.passage) if days.high[0] - days.low[0] < YEAR
            )
            years = sorted({int(days.low[0]) // YEAR for days in named} - {date.year})
            years = [year for year in years if date.can_name(year)]
            some = rng.sample(years, min(len(years), self._most))
            day = min(date.day or 0, 28)
            yield from vary(date.slot, [date.phrase("in", y, date.month or 0, day) for y in some])

    def _amounts(self, claim: Claim, rng: Random) -> Iterator[Offer]:
        for amount, slot in amount_slots(claim):
            if amount.side or amount.number == 1 or _is_told_twice(claim):
                continue
            others = {
                other.number: other
                for sentence in claim.passage.sentences
                for other in amounts_in(sentence)
                if other.scale == amount.scale and other.number not in (1, amount.number)
                if amount.number / 20 < other.number < amount.number * 20
                and other.size == amount.size
                and not claim.has(other.token)
            }
            # Whoever treated 45 patients also treated 15.
            rivals = sorted(n for n in others if n > amount.number or amount.role is not Role.COUNT)
            some = rng.sample(rivals, min(len(rivals), self._most))
            yield from vary(slot, [amount.claimed(number) for number in some])


def _is_told_twice(claim: Claim) -> bool:
    """Whether another clause says the same of the same subject, so that its figure may fit too."""
    verb, subject = claim.head.lemma_, claim.subject.lemma_.lower()
    return any(
        word.lemma_ == verb
        and word != claim.head
        and (
            (other := child(word, "nsubj", "nsubjpass")) is None
            or other.pos_ == "PRON"
            or other.lemma_.lower() == subject
        )
        and word.dep_ not in ("aux", "auxpass")
        for sentence in claim.passage.sentences
        for word in sentence.tokens
    )


def _people(passage: Passage) -> list[Span]:
    """Full names that act somewhere in the passage."""
    return [
        name
        for sentence in passage.sentences
        for name in sentence.doc.ents
        if name.label_ == "PERSON" and len(name) > 1 and _acts(name)
    ]


def _acts(name: Span) -> bool:
    word = name.root
    is_whole = word.left_edge == name[0] and child(word, "conj") is None
    is_plain = all(part.is_alpha and part.is_title for part in name)
    return is_whole and is_plain and (word.dep_ == "nsubj" or word.head.dep_ == "agent")


def _doers(claim: Claim, people: Sequence[Span]) -> Iterator[Offer]:
    """One person founds, writes or invents a given thing."""
    verb = claim.head
    if verb.lemma_ not in CUES["done_by_one"] or claim.passage.lemmas[verb.lemma_] > 1:
        return
    thing = child(verb, "dobj", "nsubjpass")
    if thing is None or not (thing.pos_ == "PROPN" or thing.left_edge.lower_ == "the"):
        return
    for name in people:
        is_doer = claim.has(name) and verb in (name.root.head, name.root.head.head)
        if not is_doer or direction(claim, verb) is not Direction.UP:
            continue
        words = {word.text for word in name}
        for other in people:
            if words.isdisjoint(word.text for word in other) and other[-1].text not in claim.text:
                text = claim.render([claim.sentence.replace(name, other.text)])
                why = f"The passage says this of {name.text}, not of {other.text}."
                yield Offer(claim, text, CONTRADICTION, why)
