"""The tensed word of a claim, which can be denied, hedged or given another modal."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from mutacon.english.agreement import Number, conjugate, number_of
from mutacon.english.clauses import child, finite_verb, is_passive
from mutacon.english.contractions import full_form, is_clitic, with_negation
from mutacon.english.inflection import inflect
from mutacon.english.participants import kinds_of
from mutacon.english.polarity import base_form
from mutacon.english.protection import Protection

if TYPE_CHECKING:
    from spacy.tokens import Span

    from mutacon.english.claim import Claim
    from mutacon.records import Edit

_LEMMAS = {
    **dict.fromkeys(("am", "is", "are", "was", "were"), "be"),
    **dict.fromkeys(("has", "have", "had"), "have"),
    **dict.fromkeys(("do", "does", "did"), "do"),
}


@dataclass(frozen=True)
class VerbGroup:
    """`span` is "opened", "did not open", the "was" of "was opened", or "cannot"."""

    claim: Claim
    span: Span
    lemma: str
    is_modal: bool
    is_past: bool
    is_negated: bool
    number: Number

    @classmethod
    @lru_cache(maxsize=64)  # every kind asks
    def of(cls, claim: Claim) -> VerbGroup | None:
        """None if the claim borrows its tense from another verb, or the parse is doubtful."""
        head, finite = claim.head, finite_verb(claim.head)
        if finite is None or claim.subject.dep_ == "expl":
            return None
        span, word = with_negation(finite), full_form(finite)
        is_negated, is_modal = len(span) == 2, finite.tag_ == "MD"
        lemma = word if is_modal else _LEMMAS.get(word) or base_form(finite)
        if lemma == "do" and finite != head:
            span, lemma = head.doc[finite.i : head.i + 1], head.lower_
            if len(span) != 2 + is_negated:
                return None
        if lemma is None or not claim.has(span) or (child(head, "neg") is None) == is_negated:
            return None
        is_fixed = claim.sentence.protection(head) & ~(Protection.IDIOM | Protection.NAME)
        if is_fixed or not head.is_lower or head.pos_ not in ("VERB", "AUX"):
            return None
        number = number_of(claim.subject)
        if finite.tag_ == "VBZ" or (word == "was" and number is Number.PLURAL):
            number = Number.SINGULAR
        elif word == "were" or (finite.tag_ == "VBP" and number is Number.SINGULAR):
            number = Number.PLURAL
        return cls(claim, span, lemma, is_modal, finite.tag_ == "VBD", is_negated, number)

    @property
    def is_auxiliary(self) -> bool:
        """Whether "not" and adverbs follow it."""
        return self.lemma == "be" or self.span[-1].i < self.claim.head.i

    @property
    def has_actor(self) -> bool:
        """Whether the subject does something, and can do things on purpose."""
        subject = self.claim.subject
        is_actor = subject.lower_ in ("we", "you", "i") or "actor" in kinds_of(subject)
        return is_actor and not is_passive(self.claim.head)

    @property
    def infinitive(self) -> str:
        """What follows "may" or "is said to": "have opened" for "opened"."""
        if self.is_modal:
            return ""
        if self.lemma == "have" and self.is_auxiliary:
            return "have"
        return f"have {inflect(self.lemma, 'VBN')}" if self.is_past else self.lemma

    def tensed(self, lemma: str, *, negated: bool = False) -> str:
        """Another verb, with this one's tense and subject."""
        return finite_form(lemma, self.number, past=self.is_past, negated=negated)

    def worded(self, *, negated: bool) -> str:
        if not self.is_modal and not self.is_auxiliary:
            return self.tensed(self.lemma, negated=negated)
        word = self.lemma if self.is_modal else self.tensed(self.lemma)
        return f"{word} not".replace("can not", "cannot") if negated else word

    def with_adverb(self, adverb: str) -> str:
        word = self.worded(negated=False)
        return f"{word} {adverb}" if self.is_auxiliary else f"{adverb} {word}"

    def edit(self, words: str, through: int | None = None) -> Edit:
        """Put `words` in the group's place, and in that of all up to the token `through`."""
        span = self.span if through is None else self.span.doc[self.span.start : through + 1]
        return self.claim.sentence.replace(span, f" {words}" if is_clitic(span[0]) else words)


def finite_form(lemma: str, number: Number, *, past: bool, negated: bool = False) -> str:
    """ "opened", "did not open" or "was not"."""
    word = conjugate(lemma, past=past, number=number)
    if not negated:
        return word
    if lemma == "be":
        return f"{word} not"
    return f"{conjugate('do', past=past, number=number)} not {lemma}"
