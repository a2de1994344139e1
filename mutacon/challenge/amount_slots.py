"""Which amounts of a claim can take a bound, and how far each can move in its passage."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import combinations
from typing import TYPE_CHECKING

from mutacon.challenge.amounts import Amount, amounts_in, quantities_in
from mutacon.challenge.slot import Slot
from mutacon.challenge.values import INFINITY, Range, between
from mutacon.english.clauses import is_past
from mutacon.english.leaning.figures import is_free_figure
from mutacon.english.places import Direction, direction
from mutacon.english.quantities import DATES, Role
from mutacon.english.scope import Scope
from mutacon.english.slots import is_single_valued
from mutacon.english.wordlists import word_lists

if TYPE_CHECKING:
    from spacy.tokens import Span

    from mutacon.english.claim import Claim
    from mutacon.english.passage import Passage

CUES = word_lists("figures")
# What makes an amount one part of a larger figure: a range, a ratio, a margin, a conversion.
_RUNS_ON = re.compile(
    r"[-–—/+±×:]| ?(?:[–/+±×]|- ?\d)|,? (?:or|to|and|of|out of|by) \D{0,4}\d|,? or\b"
    r"|,? in \D{0,4}(?!(?:19|20)\d\d\b)\d"
)
_HAS_GLOSS = re.compile(r"[^.,;()]{0,30}[(\[][^()]*\d|,? or \D?\d| ?±| ?\+/")
# The sizes of groups add up to a count, and a price for each divides a total into one.
_GIVES_A_COUNT_AWAY = re.compile(r"\b[nN] ?= ?\d|[$£€][\d.,]+ (?:per|a|each)\b")
# The gap between two shares, which ties all three figures together.
_GAP_IN_POINTS = re.compile(r"\b(?:basis|percentage) points?\b")
# With more figures than this, a passage is a table whose sums nobody can vouch for.
_MOST_FIGURES = 24


def words_of(amount: Amount) -> Span:
    found = amount.token.doc.char_span(amount.start, amount.end, alignment_mode="expand")
    return found or amount.token.doc[amount.token.i : amount.token.i + 1]


def amounts_of(claim: Claim) -> list[Amount]:
    return [amount for amount in amounts_in(claim.sentence) if claim.has(words_of(amount))]


@lru_cache(maxsize=64)
def amount_slots(claim: Claim) -> tuple[tuple[Amount, Slot], ...]:
    """The amounts that open their own phrase, so that "more than" can stand before them."""
    return tuple(_slots(claim))


def _slots(claim: Claim) -> Iterator[tuple[Amount, Slot]]:
    if not claim.words.isdisjoint(CUES["stipulating"]):
        return  # a looser threshold is another definition, not a weaker claim
    amounts = amounts_of(claim)
    for amount in amounts:
        words = words_of(amount)
        # A bound must not pass a like amount of the claim: "rose from more than 6% to 5%".
        rivals = [each for each in amounts if each is not amount and each.scale == amount.scale]
        is_clear = not any(amount.number / 2 <= each.number <= amount.number * 2 for each in rivals)
        # The rate of a change follows from its two ends.
        is_clear &= amount.role is not Role.PERCENT or len(amounts) - len(rivals) < 3
        if is_clear and not _is_broken_down(claim, amount) and _opens_phrase(claim, amount, words):
            way = _direction(claim, amount, words)
            is_single = way is Direction.UP and is_single_valued(claim.sentence, amount.token)
            room = room_of(claim.passage, amount) if way is Direction.UP else None
            yield amount, Slot(claim, amount.start, amount.end, amount.told, way, is_single, room)


def _is_broken_down(claim: Claim, amount: Amount) -> bool:
    """Whether the claim goes on to give its parts: "134 women, 69 of them married"."""
    later = (each for each in quantities_in(claim.sentence) if each.start > amount.end)
    return any(
        each.role in (amount.role, Role.OTHER)
        and amount.number / 10 < each.amount < amount.number
        and claim.has(each.token)
        for each in later
    )


def _direction(claim: Claim, amount: Amount, words: Span) -> Direction:
    """In a past event, a figure inside the subject is claimed too: "data from 109 patients"."""
    is_in_subject = claim.sentence.scope(amount.token, words) == Scope.IDENTIFYING
    if is_in_subject and is_past(claim.head) and amount.role is Role.COUNT:
        return direction(claim, claim.head)
    return direction(claim, amount.token, ignoring=words)


def _opens_phrase(claim: Claim, amount: Amount, words: Span) -> bool:
    if claim.sentence.is_code(amount.token) or _RUNS_ON.match(claim.sentence.text, amount.end):
        return False
    if _is_end_of_a_range(claim, amount, words):
        return False
    if not amount.side and (amount.quantity.is_bound or amount.quantity.is_approximate):
        return False
    if any(word.lower_ in CUES["apportioning"] for word in claim.tokens):
        return False
    if amount.role is Role.COUNT and amount.number % 1:
        return False
    if claim.sentence.words[max(words.start - 2, 0) : words.start] == ["total", "of"]:
        return False
    noun = amount.quantity.noun
    if noun is not None and noun.left_edge.i < words.start:
        return False
    if words.start == 0:
        return True
    before = claim.sentence.tokens[words.start - 1]
    if before.pos_ == "ADP":
        is_part = any(word.like_num for word in claim.sentence.tokens[: before.i][-2:])
        return before.lower_ in CUES[f"before_{amount.role.name.lower()}"] and not (
            is_part and before.lower_ != "for"
        )
    if before.text == "," or before.pos_ in ("CCONJ", "SCONJ"):
        return claim.subject.left_edge == words[0]
    return before.pos_ in ("VERB", "AUX") and before.dep_ != "amod"


def _is_end_of_a_range(claim: Claim, amount: Amount, words: Span) -> bool:
    """Either figure of "2–5 years" or "three to four weeks", but not of "rose from 3 to 5"."""
    tokens, at = claim.sentence.tokens, amount.token.i
    if claim.sentence.text[: amount.quantity.start].rstrip().endswith(("-", "–", "—")):
        return True
    neighbours = (tokens[at + 1 : at + 3], tokens[max(words.start - 2, 0) : words.start][::-1])
    return "from" not in claim.words and any(
        len(pair) == 2 and pair[0].lower_ in ("to", "or") and pair[1].like_num
        for pair in neighbours
    )


def room_of(passage: Passage, amount: Amount, ignoring: Collection[Amount] = ()) -> Range | None:
    """The stretch between its neighbours in size. None if other words repeat it or lean on it."""
    skipped = [each.quantity for each in (amount, *ignoring)]
    others = [
        quantity
        for sentence in passage.sentences
        for quantity in quantities_in(sentence)
        if quantity.role not in DATES and not any(quantity is each for each in skipped)
    ]
    sizes = [other.amount for other in others]
    if len(others) > _MOST_FIGURES or amount.number in sizes or _is_spelt_out(passage, amount):
        return None
    near = [other for other in others if other.token.doc is amount.token.doc]
    sentence = passage.sentence_of(amount.token)
    if _HAS_GLOSS.match(sentence.text, amount.end) or not is_free_figure(
        sentence, amount.quantity, near
    ):
        return None
    alike = [
        size
        for size, other in zip(sizes, others, strict=True)
        if other.role in (amount.role, Role.OTHER)
    ]
    shares = [other.amount for other in others if other.role is Role.PERCENT]
    if (shares or ignoring) and _GAP_IN_POINTS.search(sentence.text):
        return None
    if _is_worked_out(amount, [*alike, *(each.number for each in ignoring)], shares, sizes):
        return None
    low = max((size for size in alike if size < amount.number), default=Decimal(0))
    return between(low, min((size for size in alike if size > amount.number), default=INFINITY))


def _is_spelt_out(passage: Passage, amount: Amount) -> bool:
    """Whether the passage goes through what a small count counts, or speaks of its parts."""
    if amount.role is Role.COUNT and _GIVES_A_COUNT_AWAY.search(passage.text):
        return True
    if amount.role is Role.COUNT and amount.number <= 12:
        later = passage.text[passage.extent(amount.token).end :]
        return ":" in later or not CUES["enumerating"].isdisjoint(passage.words)
    return not CUES["proportion"].isdisjoint(passage.words)


def _is_worked_out(
    amount: Amount, alike: list[Decimal], shares: list[Decimal], sizes: list[Decimal]
) -> bool:
    """Whether it is a sum, a difference, a share or the base of a share, rounding allowed for."""
    number, is_share = amount.number, amount.role is Role.PERCENT
    wholes = [*alike, Decimal(100)] if is_share else alike
    terms = [*combinations(wholes, 2), *combinations(wholes[:10], 3), tuple(wholes)]
    for some in terms:
        total, largest = sum(some) + number, max(number, *some, Decimal(0))
        if some and abs(2 * largest - total) <= largest / 100:
            return True
    pairs = combinations(sizes, 2) if is_share else ((number, other) for other in alike)
    for pair in pairs:
        small, large = sorted(pair)
        if small > 0:
            ratios = (small / large, 1 - small / large, large / small - 1)
            for share in [number] if is_share else shares:
                if any(abs(100 * ratio - share) < Decimal("0.6") for ratio in ratios):
                    return True
    return False
