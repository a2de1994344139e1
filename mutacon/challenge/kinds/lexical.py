"""Plain claims, their denials, and what the strategies make of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.amount_slots import amounts_of, room_of
from mutacon.challenge.amounts import quantities_in
from mutacon.challenge.kind import Offer, Reading
from mutacon.challenge.swaps import (
    called_untrue,
    difference,
    mutations,
    opposites,
    quoted,
    rules_out,
)
from mutacon.english.clauses import child
from mutacon.english.denial import (
    WORDS,
    denial,
    has_an_aim,
    has_given_subject,
    is_of_every_case,
    is_one_predicate,
    is_plain,
)
from mutacon.english.existence import existence_flip
from mutacon.english.inflection import lemmas
from mutacon.english.participants import is_time
from mutacon.english.scope import CUES
from mutacon.english.verb_group import VerbGroup
from mutacon.records import ENTAILMENT, Edit

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.claim import Claim


class Lexical:
    """`strategies` names those whose contradictions hold with no model to check them."""

    def __init__(self, *, strategies: Sequence[str]) -> None:
        self._strategies = list(strategies)

    def propose(self, reading: Reading, rng: Random) -> Iterator[Offer]:
        for claim in reading.claims:
            yield Offer(claim, claim.text, ENTAILMENT, "The passage states this.")
            group = VerbGroup.of(claim)
            if group is None or (edit := denial(group)) is None:
                edit = existence_flip(claim)
            if edit is None:
                reading.refusals["cannot_be_denied"] += 1
            else:
                yield from opposites(claim, [edit], *difference(claim, [edit]))
        for claim, edits in mutations(reading, self._strategies, rng):
            if not _is_the_point(claim, edits):
                reading.refusals["not_the_point"] += 1
                continue
            is_tied = _moves_a_tied_figure(claim, edits)
            for offer in opposites(claim, edits, *difference(claim, edits)):
                if not (is_tied and offer.premise_edits):
                    yield offer
            # "Not A and B" denies one, or both.
            has_list = any(word.dep_ == "cc" and word.i > claim.head.i for word in claim.tokens)
            if has_list or _may_happen_again(claim, edits):
                continue
            denied = list(_opposite_denied(claim, edits))
            yield from denied or _opposite_called_untrue(claim, edits, rng)


def _is_the_point(claim: Claim, edits: Sequence[Edit]) -> bool:
    """Whether the edit changes what is said of the subject, and nothing in the claim resists it."""
    words = claim.sentence.edited_words(edits)
    if any(word.like_num for word in words):
        # "Within 60 days" leaves "within 30 days" open.
        limits = (each.token for each in quantities_in(claim.sentence) if each.is_bound)
        is_limit = any(limit in words for limit in limits)
        return not is_limit and not any(_picks_out_the_subject(claim, word) for word in words)
    if any(word.lower_ in WORDS["overlapping"] for word in words):
        return False
    thing = child(claim.head, "dobj") or child(claim.head.nbor(), "pobj")
    if claim.head in words and thing and thing.left_edge.lower_ in WORDS["universal"]:
        return False  # the opposite of "obeys all laws" is not "breaks all laws"
    near = (claim.head, *claim.head.children)
    is_near = all(word in near or word.head in near for word in words)
    is_near |= all(word.lower_ in ("early", "late") and word.ent_type_ == "DATE" for word in words)
    # "Failed to record" takes an effort for granted; dates and bounds have kinds of their own.
    is_flip = all(len(edit.new.split()) <= len(edit.old.split()) for edit in edits)
    # "the same as for cars" would become "different from for cars".
    is_flip &= len(words) < 2 or (len(words) < 4 and words[-1].nbor().pos_ != "ADP")
    is_flip &= not any(
        word.lower_ == "significantly" for word in words
    )  # it may be a test's result
    if not is_near or not is_flip or claim.head.lemma_ in CUES["reporting"]:
        return False
    is_comparison = all(word.tag_ in ("JJR", "RBR") for word in words)
    if "compared" in claim.words and (not is_comparison or any(w.like_num for w in claim.tokens)):
        return False
    if claim.words & {"still", "even", "only", "order"} or has_an_aim(claim):
        return False
    return is_one_predicate(claim) and has_given_subject(claim) and is_of_every_case(claim)


def _moves_a_tied_figure(claim: Claim, edits: Sequence[Edit]) -> bool:
    """A strategy reads one sentence, but the rest of the passage may lean on a figure too."""
    words = claim.sentence.edited_words(edits)
    moved = (amount for amount in amounts_of(claim) if amount.token in words)
    return any(room_of(claim.passage, amount) is None for amount in moved)


def _picks_out_the_subject(claim: Claim, figure: Token) -> bool:
    """ "The 2% notes" and "the 3% notes" are two things, but "56 patients" is a count."""
    subject = claim.subject
    is_inside = subject.doc is figure.doc and subject.is_ancestor(figure)
    return is_inside and subject.left_edge.pos_ == "DET" and subject.lower_ != "total"


def _may_happen_again(claim: Claim, edits: Sequence[Edit]) -> bool:
    """That sales rose in spring does not show that they did not rise in autumn."""
    words = claim.sentence.edited_words(edits)
    is_setting = any(
        word.ent_type_ in ("DATE", "TIME") or word.dep_ == "prep" or is_time(word)
        for word in words
        if word.i > claim.head.i or word.i < claim.subject.i
    )
    is_part_of_verb = any(word == claim.head or word.dep_ == "acomp" for word in words)
    return is_setting and not is_part_of_verb and claim.head.lemma_ not in WORDS["once_only"]


def _opposite_denied(claim: Claim, edits: Sequence[Edit]) -> Iterator[Offer]:
    """ "Sales rose", so they "did not fall"."""
    group = VerbGroup.of(claim)
    if group is None or group.is_negated or group.is_modal or not is_plain(group):
        return
    words = claim.sentence.edited_words(edits)
    is_figure = any(word.like_num for word in words)
    scoping = WORDS["scoping"] - {"as", "than", *(word.lower_ for word in words)}
    if not words or words[0].i < claim.head.i or claim.words & scoping:
        return
    if _is_negative(edits) or words[0].tag_ == "JJS" or child(claim.head, "npadvmod") is not None:
        return  # "not unable", "not strongest"
    if is_figure and "." in words[0].text:
        return  # "was not 386.2p"
    # Whoever reviewed 113 cases also reviewed 112.
    if is_figure and words[0].ent_type_ != "DATE" and claim.head.lemma_ != "be":
        return
    figures = sum(word.like_num for word in claim.tokens if word.i > claim.head.i)
    if claim.head.lemma_ in WORDS["undeniable"] or (
        figures > 1 if is_figure else not denial(group)
    ):
        return
    if words[0] not in group.span:
        both = [group.edit(group.worded(negated=True)), *edits]
    elif (verb := _base_of(group, edits[0].new)) is not None and len(edits) == 1:
        both = [group.edit(group.tensed(verb, negated=True))]
    else:
        return
    why = f"The passage says {quoted(difference(claim, edits)[0])}, so this denial is true."
    yield Offer(claim, claim.render(both), ENTAILMENT, why)


def _opposite_called_untrue(claim: Claim, edits: Sequence[Edit], rng: Random) -> Iterator[Offer]:
    words = claim.sentence.edited_words(edits)
    is_count = any(word.like_num for word in words) and claim.head.lemma_ != "be"
    if (
        not (is_count or _is_negative(edits))
        and (text := called_untrue(claim, claim.render(edits), rng)) is not None
    ):
        yield Offer(claim, text, ENTAILMENT, rules_out(*difference(claim, edits)))


def _is_negative(edits: Sequence[Edit]) -> bool:
    """True of "unable" and "discouraged"; false of "increased"."""
    prefixes = WORDS["negative_prefix"]
    return any(
        edit.new.startswith(("un", "dis", "non"))
        or any(edit.new == prefix + edit.old for prefix in prefixes)
        for edit in edits
    )


def _base_of(group: VerbGroup, form: str) -> str | None:
    return next((verb for verb in lemmas(form.lower(), "VERB") if group.tensed(verb) == form), None)
