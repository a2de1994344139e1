"""What the passage only reports, guesses, plans or makes conditional; "managed to", "failed to"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.amount_slots import amounts_of
from mutacon.challenge.bare_clauses import Bare, as_facts, bare_clauses, unconditional
from mutacon.challenge.futures import futures
from mutacon.challenge.kind import Offer, Reading
from mutacon.challenge.stances import Stance as Wording
from mutacon.challenge.stances import places_of, read_stances
from mutacon.challenge.swaps import called_untrue, difference, quoted, says
from mutacon.english.claims import conditions
from mutacon.english.denial import denial, is_plain
from mutacon.english.restating import can_restate, is_said_once, restated
from mutacon.english.verb_group import VerbGroup
from mutacon.records import CONTRADICTION, ENTAILMENT, NEUTRAL, Edit, Label, LexiconRow

if TYPE_CHECKING:
    from mutacon.english.claim import Claim

_DENIED: dict[Label, Label] = {ENTAILMENT: CONTRADICTION, CONTRADICTION: ENTAILMENT}
_WHYS = {
    ENTAILMENT: "The passage says {}, so it did happen.",
    NEUTRAL: "The passage says {}, which does not settle whether it is so.",
    CONTRADICTION: "The passage says {}, so it did not happen.",
}


class Stance:
    def __init__(self, *, lexicons: Sequence[LexiconRow]) -> None:
        self._stances = read_stances(lexicons)

    def propose(self, reading: Reading, rng: Random) -> Iterator[Offer]:
        groups = [group for claim in reading.claims if (group := VerbGroup.of(claim))]
        editable = [group for group in groups if is_plain(group) and can_restate(group.claim)]
        reading.refusals.update(["cannot_be_edited"] * (len(reading.claims) - len(editable)))
        for claim in reading.claims:
            yield from self._as_it_stands(claim, reading)
            yield from futures(claim, rng)
        yield from _supposed(reading, rng)
        if not any(map(denial, groups)):
            yield from _called_untrue(reading, rng)
        for group in editable:
            yield from self._edited(group, editable, rng)

    def _as_it_stands(self, claim: Claim, reading: Reading) -> Iterator[Offer]:
        if (cut := unconditional(claim)) is not None and is_said_once(claim):
            why = f"The passage says this only for the case {quoted(cut[1].text)}."
            yield Offer(claim, cut[0].text, NEUTRAL, why)
        for bare in bare_clauses(claim, self._stances):
            if not claim.covers([*bare.plain, *bare.denied]):
                reading.refusals["outside_a_claim"] += 1
            elif bare.label == NEUTRAL and not is_said_once(claim, bare.verb):
                reading.refusals["said_elsewhere"] += 1
            else:
                yield from _without_stance(claim, bare)

    def _edited(self, group: VerbGroup, others: list[VerbGroup], rng: Random) -> Iterator[Offer]:
        """The claim, against a passage that doubts, confirms or denies it."""
        claim, places, negation = group.claim, places_of(group), denial(group)
        fitting = [stance for stance in self._stances.values() if stance.places & places]
        doubts = [stance for stance in fitting if stance.label == NEUTRAL]
        if not doubts:
            return
        doubt = rng.choice(doubts)
        edit = doubt.written_into(group)
        why = _why(NEUTRAL, difference(claim, [edit])[1])
        # Not its denial: readers take "is not" to contradict "might be".
        yield Offer(claim, claim.text, NEUTRAL, why, restated(claim, [edit]))
        # The same doubt about another claim, so that its words stand under every label.
        decoy = _decoy(doubt, [it for it in others if it.claim.sentence is not claim.sentence], rng)
        versions: list[tuple[Label, Edit | None]] = [
            (stance.label, stance.written_into(group)) for stance in fitting if stance not in doubts
        ]
        if decoy:
            versions.append((ENTAILMENT, None))
        if decoy and negation:
            versions.append((CONTRADICTION, negation))
        for label, change in versions:
            edits = (*decoy, *(restated(claim, [change]) if change else ()))
            why = says(claim.render([change] if change else []))
            yield Offer(claim, claim.text, label, why, edits)


def _without_stance(claim: Claim, bare: Bare) -> Iterator[Offer]:
    """The bare clause against the passage, and against one that asserts or denies it outright."""
    text, why = claim.render(bare.plain), _why(bare.label, bare.cue)
    yield Offer(claim, text, bare.label, why)
    if bare.denied and bare.label != NEUTRAL:
        yield Offer(claim, claim.render(bare.denied), _DENIED[bare.label], why)
    elif bare.denied and can_restate(claim) and not amounts_of(claim):
        outright: dict[Label, tuple[Edit, ...]] = {
            ENTAILMENT: bare.plain,
            CONTRADICTION: bare.denied,
        }
        for label, edits in outright.items():
            yield Offer(claim, text, label, says(claim.render(edits)), restated(claim, edits))


def _supposed(reading: Reading, rng: Random) -> Iterator[Offer]:
    """ "If X" leaves both X and its denial open."""
    for claim in conditions(reading.passage):
        if not is_said_once(claim, among=lambda sentence: "if" not in sentence.words):
            reading.refusals["said_elsewhere"] += 1
            continue
        why = f"The passage only supposes {quoted(claim.text)}, and does not say whether it is so."
        evidence = (reading.passage.extent(claim.sentence),)
        facts = as_facts(claim)
        untrue = [called_untrue(claim, text, rng) for text in facts[:1] if " will " not in text]
        for text in filter(None, (*facts, *untrue)):
            yield Offer(claim, text, NEUTRAL, why, (), evidence)


def _called_untrue(reading: Reading, rng: Random) -> Iterator[Offer]:
    """Where no claim takes a "not" of its own, it can still be denied as a whole."""
    for claim in reading.claims:
        if (text := called_untrue(claim, claim.text, rng)) is not None:
            yield Offer(claim, text, CONTRADICTION, says(claim.text))


def _decoy(doubt: Wording, groups: list[VerbGroup], rng: Random) -> tuple[Edit, ...]:
    fitting = [group for group in groups if doubt.places & places_of(group)]
    if not fitting:
        return ()
    group = rng.choice(fitting)
    return restated(group.claim, [doubt.written_into(group)])


def _why(label: Label, cue: str) -> str:
    return _WHYS[label].format(quoted(cue))
