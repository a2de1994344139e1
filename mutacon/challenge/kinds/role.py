"""Who does what to whom: the other voice, and two parties in each other's places."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.kind import Offer, Reading
from mutacon.challenge.swaps import mutations, opposites, quoted
from mutacon.english.clauses import is_passive
from mutacon.english.denial import is_one_predicate
from mutacon.english.parallels import swapped_figures, swapped_sides
from mutacon.english.participants import kinds_of
from mutacon.english.voicing import Clause
from mutacon.records import CONTRADICTION, ENTAILMENT, Edit, LexiconRow

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.claim import Claim

_OTHER_WAY = "The passage has the two the other way round: {}."


class Role:
    """The lexicons give each `verb` that reads well in either voice, and each `comparative` with
    its `converse`. `strategies` names those that exchange two phrases.
    """

    def __init__(self, *, strategies: Sequence[str], lexicons: Sequence[LexiconRow]) -> None:
        self._strategies = list(strategies)
        self._verbs: set[str] = set()
        self._converses = {"more": "less", "less": "more", "fewer": "more"}
        for row in lexicons:
            cells = {column: cell.lower() for column, cell in row.cells.items()}
            if cells.get("verb"):
                self._verbs.add(cells["verb"])
            elif cells.get("comparative") and cells.get("converse"):
                self._converses.setdefault(cells["comparative"], cells["converse"])
                self._converses.setdefault(cells["converse"], cells["comparative"])
            else:
                raise row.error("fill in `verb`, or both `comparative` and `converse`.")

    def propose(self, reading: Reading, rng: Random) -> Iterator[Offer]:
        for claim in reading.claims:
            if (clause := self._clause(claim)) is None:
                reading.refusals["no_other_voice"] += 1
            elif text := _other_voice(clause, swapped=False):
                yield Offer(claim, text, ENTAILMENT, "The passage says this in the other voice.")
            for swap in filter(None, (swapped_sides(claim), swapped_figures(claim))):
                yield from self._swapped(claim, swap)
        for claim, edits in mutations(reading, self._strategies, rng):
            words = claim.sentence.edited_words(edits)
            if is_one_predicate(claim) and not any(_is_leant_on(claim, word) for word in words):
                yield from self._swapped(claim, edits)
            else:
                reading.refusals["other_words_lean_on_the_roles"] += 1

    def _clause(self, claim: Claim) -> Clause | None:
        return Clause.of(claim) if claim.head.lemma_ in self._verbs else None

    def _swapped(self, claim: Claim, edits: Sequence[Edit]) -> Iterator[Offer]:
        swapped = claim.render(edits)
        yield from opposites(claim, edits, claim.text, swapped)
        why = _OTHER_WAY.format(quoted(claim.text))
        clause = self._clause(claim)
        if clause is not None:
            same_voice = clause.passive if is_passive(claim.head) else clause.active
            is_of_parties = swapped == same_voice(clause.patient, clause.actor)
            if is_of_parties and (text := _other_voice(clause, swapped=True)):
                yield Offer(claim, text, CONTRADICTION, why)
        if claim.words & {"than", "compared"} and (turn := self._converse(claim, edits)):
            why = f"The passage says the same from the other side: {quoted(claim.text)}."
            yield Offer(claim, claim.render([*edits, turn]), ENTAILMENT, why)
            yield from opposites(claim, [turn], turn.old, turn.new)

    def _converse(self, claim: Claim, swap: Sequence[Edit]) -> Edit | None:
        """The edit that turns the claim's one comparative round."""
        degrees = [word for word in claim.tokens if word.tag_ in ("JJR", "RBR")]
        if len(degrees) != 1 or degrees[0].i < claim.head.i or "and" in claim.words:
            return None
        if (converse := self._converses.get(degrees[0].lower_)) is None:
            return None
        word = degrees[0]
        if any(edit.start <= word.idx < edit.end for edit in swap) or "times" in claim.words:
            return None
        is_counted = converse == "less" and word.dep_ == "amod" and word.head.tag_ == "NNS"
        return claim.sentence.replace(word, "fewer" if is_counted else converse)


def _is_leant_on(claim: Claim, word: Token) -> bool:
    """A pronoun, or a word of a "when" or "because" clause, which explains the main one."""
    clauses = (above for above in word.ancestors if above.dep_ == "advcl" and above != claim.head)
    return word.tag_ == "PRP" or any(map(claim.has, clauses))


def _other_voice(clause: Clause, *, swapped: bool) -> str | None:
    group, actor, patient = clause.group, clause.actor, clause.patient
    if swapped:
        actor, patient = patient, actor
    is_generic = not group.is_past and group.lemma != "have"
    if patient.head.pos_ == "PRON" or (is_generic and not (patient.is_given and actor.is_given)):
        return None
    if is_passive(group.claim.head):
        is_means = not actor.is_given and "actor" not in kinds_of(actor.head)  # "by ultrasound"
        return None if is_means or actor.head.pos_ == "PRON" else clause.active(actor, patient)
    return clause.passive(None if actor.head.pos_ == "PRON" else actor, patient)
