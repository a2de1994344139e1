"""Some and all, often and always, may and must; and a restriction dropped."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.degree_slots import DegreeSlot, degree_slots
from mutacon.challenge.durations import durations
from mutacon.challenge.exclusives import exclusives
from mutacon.challenge.kind import Offer, Reading
from mutacon.challenge.scales import Degree, read_scales, relation
from mutacon.challenge.swaps import implies, leaves_open, quoted, rules_out, says
from mutacon.challenge.weakenings import weakenings
from mutacon.english.clauses import child, finite_verb, is_past
from mutacon.english.denial import WORDS
from mutacon.english.participants import kinds_of
from mutacon.english.restating import can_restate, is_said_once, restated
from mutacon.records import CONTRADICTION, ENTAILMENT, NEUTRAL, Edit, LexiconRow

if TYPE_CHECKING:
    from spacy.tokens import Span

    from mutacon.english.claim import Claim
    from mutacon.english.sentence import Sentence

_WHYS = {ENTAILMENT: implies, NEUTRAL: leaves_open, CONTRADICTION: rules_out}
# Of one group or arm of a study, the passage goes on to describe the other.
_SPLITTING = (",", "group", "arm")
_RESTRICTING = ("in", "on", "at", "with", "under", "without", "who", "that")


class Strength:
    def __init__(self, *, lexicons: Sequence[LexiconRow]) -> None:
        self._scales = read_scales(lexicons)

    def propose(self, reading: Reading, rng: Random) -> Iterator[Offer]:
        for claim in reading.claims:
            slots = list(degree_slots(claim, self._scales))
            if not slots:
                reading.refusals["no_degree"] += 1
            for slot in slots:
                yield from self._varied(claim, slot, reading)
            yield from _unrestricted(claim)
            yield from exclusives(claim)
            yield from durations(claim)
            yield from weakenings(claim)

    def _varied(self, claim: Claim, slot: DegreeSlot, reading: Reading) -> Iterator[Offer]:
        """Each degree in the claim, against each degree in the passage."""
        others = (it for it in self._scales[slot.said.scale].values() if it.written)
        edits = {it: edit for it in others if it != slot.said and (edit := slot.write(it))}
        claims = {slot.said: claim.text} | {it: claim.render([edit]) for it, edit in edits.items()}
        passages: dict[Degree, tuple[Edit, ...]] = {slot.said: ()}
        if can_restate(claim):
            near = (it for it in edits if not _is_upheaval(slot.said, it))
            passages |= {it: restated(claim, [edits[it]]) for it in near}
        is_once = is_said_once(claim, among=_has_a_degree) and not _has_exceptions(claim, slot)
        wording = {it: edits[it].new if it in edits else it.words for it in claims}
        for said, premise_edits in passages.items():
            for claimed, text in claims.items():
                label = relation(said, claimed)
                if label is None or (said == claimed and not premise_edits):
                    continue
                is_guess = said.scale == "certainty" and said.least + claimed.least < 100
                if label == CONTRADICTION and is_guess:
                    continue  # "might" does not rule out "will not"
                if label == NEUTRAL and not is_once:
                    reading.refusals["said_elsewhere"] += 1
                    continue
                why = _WHYS[label](wording[said], wording[claimed])
                yield Offer(
                    claim,
                    text,
                    label,
                    says(wording[said]) if said == claimed else why,
                    premise_edits,
                )


def _is_upheaval(said: Degree, edited: Degree) -> bool:
    """A passage about what all the patients did falls apart if none did it."""
    is_apart = abs(said.least - edited.least) > 50 and min(said.most, edited.most) < 50
    return said.scale == "amount" and is_apart and 100 in (said.least, edited.least)


def _has_exceptions(claim: Claim, slot: DegreeSlot) -> bool:
    """After "most (60%)" or "most, but not Ann", the stronger claim is false, not open."""
    sentence = claim.sentence
    is_counted = slot.said.scale == "amount" and any(
        word.like_num and word.ent_type_ != "DATE" for word in sentence.tokens
    )
    return is_counted or not WORDS["excepting"].isdisjoint(sentence.words)


def _has_a_degree(sentence: Sentence) -> bool:
    return not WORDS["degree"].isdisjoint(sentence.words)


def _unrestricted(claim: Claim) -> Iterator[Offer]:
    """ "All rooms upstairs" says nothing of all rooms, but "some rooms upstairs" are some rooms."""
    limit = _restriction(claim)
    if limit is None:
        return
    opener, wider = claim.subject.left_edge, claim.without(limit)
    if opener.lower_ in ("some", "several"):
        yield Offer(claim, wider.text, ENTAILMENT, f"Those {quoted(limit.text)} are among them.")
        return
    why = f"The passage says this only of those {quoted(limit.text)}."
    if not is_said_once(claim) or opener.nbor().lower_ == "the":
        return  # "all the rooms" may mean those just named
    if opener.lower_ == "no" and is_past(claim.head):
        return  # a reader carries the restriction over: "no change (in practice) was found"
    if opener.lower_ in ("all", "every", "no"):
        yield Offer(claim, wider.text, NEUTRAL, why)
    elif opener == claim.subject and opener.tag_ == "NNS" and "person" in kinds_of(opener):
        if is_past(claim.head):
            return  # the story goes on to tell of the others
        every = claim.sentence.insert_before(opener, "all")
        yield Offer(claim, wider.render([every]), NEUTRAL, why)


def _restriction(claim: Claim) -> Span | None:
    """All that stands between the subject's noun and its verb, if it picks out some of a kind."""
    noun, finite = claim.subject, finite_verb(claim.head)
    if (
        finite is None
        or not claim.has(noun)
        or noun.pos_ in ("PRON", "PROPN")
        or noun.head != claim.head
    ):
        return None
    limit = noun.doc[noun.i + 1 : noun.right_edge.i + 1]
    if not len(limit) or not claim.has(limit) or limit.end != finite.i or child(noun, "conj"):
        return None
    if limit[0].lower_ not in _RESTRICTING or any(w.lemma_ in _SPLITTING for w in limit):
        return None
    rest = {word.lemma_ for word in claim.tokens if word.i >= finite.i}
    leans = {"it", "that", "than", "more", "less", "not"} | {
        word.lemma_ for word in limit if word.pos_ in ("NOUN", "PROPN")
    }
    is_comparing = any(word.tag_ in ("JJR", "RBR") for word in claim.tokens)
    return None if rest & leans or is_comparing or noun.lemma_ in WORDS["relational"] else limit
