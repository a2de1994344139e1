"""A place in a claim that holds a value, and the pairs that come of putting others there."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from mutacon.challenge.kind import Offer
from mutacon.challenge.values import Range, Value, label
from mutacon.english.spelling import upper_first
from mutacon.records import CONTRADICTION, ENTAILMENT, NEUTRAL, Edit, Extent, Label

if TYPE_CHECKING:
    from mutacon.english.claim import Claim
    from mutacon.english.places import Direction

_GAP = "\ue000"
_VERDICTS = {
    ENTAILMENT: "so “{}” holds",
    NEUTRAL: "which leaves “{}” open",
    CONTRADICTION: "which rules out “{}”",
}


class Phrase(NamedTuple):
    """Words that can fill a slot, as they stand in mid-sentence, and what they mean."""

    text: str
    value: Value


@dataclass(frozen=True, eq=False)
class Slot:
    """`start` and `end` lie in the claim's sentence, and `told` is what stands there.

    `room` is where the value may move while the passage still hangs together. It is None if the
    passage repeats the value or leans on it. An empty slot's phrases begin with a space.
    """

    claim: Claim
    start: int
    end: int
    told: Phrase
    direction: Direction
    is_single: bool
    room: Range | None
    can_edit: bool = True

    @property
    def limits(self) -> list[str]:
        """Why it gives fewer pairs than it might."""
        reasons = {"several_values": not self.is_single, "leaned_on": self.room is None}
        return [reason for reason, holds in reasons.items() if holds]

    def edit(self, words: str) -> Edit:
        return Edit(self.start, self.end, self.claim.sentence.text[self.start : self.end], words)

    def claim_with(self, words: str) -> str:
        before, _, after = self._frame
        return before + (words if before else upper_first(words)) + after

    @cached_property
    def _frame(self) -> tuple[str, str, str]:
        return self.claim.render([self.edit(_GAP)]).partition(_GAP)


class Against(NamedTuple):
    """A second value that a claim is compared with: its words, and the evidence for both."""

    text: str
    evidence: tuple[Extent, ...]


def vary(
    slot: Slot,
    claimed: Sequence[Phrase],
    retold: Iterable[Phrase] = (),
    *,
    write: Callable[[str], str] | None = None,
    against: Against | None = None,
) -> Iterator[Offer]:
    """Each of `claimed` against the passage as it is, and with each of `retold` in the slot.

    `write` makes the claim from a phrase's words, if they are not simply put in the slot.
    """
    if not claimed:
        return
    hypotheses = [(write or slot.claim_with)(phrase.text) for phrase in claimed]
    also = f" and “{against.text}”" if against else ""
    for told, edits in _versions(slot, retold):
        for phrase, hypothesis in zip(claimed, hypotheses, strict=True):
            found = label(told.value, phrase.value, slot.direction, is_single=slot.is_single)
            if found is None or (found == NEUTRAL and not _is_open(slot, told, phrase)):
                continue
            said = f"says “{told.text.strip()}”{also}" if told.text else "gives no such detail"
            why = f"The passage {said}, {verdict(found, phrase.text)}."
            evidence = against.evidence if against else ()
            yield Offer(slot.claim, hypothesis, found, why, edits, evidence)


def verdict(found: Label, claimed: str) -> str:
    """How a `why` ends."""
    return _VERDICTS[found].format(claimed.strip())


def _versions(slot: Slot, retold: Iterable[Phrase]) -> Iterator[tuple[Phrase, tuple[Edit, ...]]]:
    yield slot.told, ()
    room, claim = slot.room, slot.claim
    if room is None or not slot.can_edit or claim.sentence.typed.restore([slot.edit("")]) is None:
        return
    for phrase in retold:
        if phrase.text != slot.told.text and _fits(phrase.value[0], room):
            yield phrase, claim.passage.edits(claim.sentence, [slot.edit(phrase.text)])


def _fits(value: Range, room: Range) -> bool:
    """Whether each number that the words name lies in the room."""
    ends = [number for number, _ in value if abs(number) != float("inf")]
    return all(map(room.holds, ends))


def _is_open(slot: Slot, told: Phrase, claimed: Phrase) -> bool:
    """Whether the claim stays unsettled for a reader who knows the room from the other figures."""
    if slot.room is None:
        return False
    known = tuple(filter(None, (reading.shared(slot.room) for reading in told.value)))
    return label(known, claimed.value, slot.direction, is_single=slot.is_single) == NEUTRAL
