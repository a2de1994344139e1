"""Why a rule passed a word over, by name and in plain words."""

from __future__ import annotations

from typing import NamedTuple

from mutacon.english.protection import Protection
from mutacon.english.scope import Scope


class Reason(NamedTuple):
    """`name` is what gets counted. `phrase` follows the word: "'bite' is in a question"."""

    name: str
    phrase: str


class Refusal(NamedTuple):
    """A reason, and the word that it is about, which begins at `start` in the sentence."""

    reason: Reason
    word: str
    start: int

    @property
    def phrase(self) -> str:
        return f"'{self.word}' {self.reason.phrase}"


# A word is often tried under several lexicon lines, so these two give way to any other reason.
OTHER_SENSE = Reason("other_sense", "is in no context that its lexicon lists")
OTHER_USE = Reason("other_use", "is not used in a way that the strategy can edit")
WEAK_REASONS = (OTHER_SENSE, OTHER_USE)

UNMOVABLE = Reason("unmovable_phrase", "has no phrase that can be moved whole")
UNKNOWN_FORM = Reason("unknown_form", "has an opposite whose form cannot be told")

_SCOPES = {
    Scope.QUESTION: "is in a question",
    Scope.IMPERATIVE: "is in an instruction",
    Scope.FRAGMENT: "is not in a whole sentence",
    Scope.CONDITIONAL: "is in a condition, or depends on one",
    Scope.NEGATED: "is under a negative",
    Scope.POSSIBILITY: "is only said to be possible",
    Scope.OBLIGATION: "is only said to be required",
    Scope.HYPOTHETICAL: "is only said to be what would happen",
    Scope.REPORTED: "is in what someone says or thinks",
    Scope.QUOTED: "is in a quotation",
    Scope.IRREALIS: "is in a purpose, wish or plan",
    Scope.EXISTENTIAL: "is said of only some of a kind",
    Scope.OCCASIONAL: "is said to hold only at times",
    Scope.DISJUNCTION: "is one of several alternatives",
    Scope.EXAMPLE: "is only an example",
    Scope.RESTRICTIVE: "is in a clause that picks out a thing",
    Scope.IDENTIFYING: "picks out the subject",
    Scope.BOUND: "is a bound or an estimate",
    Scope.UNCLEAR: "is in a construction that is not understood",
}
_PROTECTIONS = {
    Protection.NAME: "is part of a name",
    Protection.QUOTATION: "is in a quotation",
    Protection.JOINED: "is joined to another word",
    Protection.COMPOUND: "is part of a compound",
    Protection.IDIOM: "is part of an idiom",
    Protection.CODE: "is code",
}


def _by_bit(phrases: dict[Scope, str] | dict[Protection, str]) -> dict[int, Reason]:
    return {int(flag): Reason(str(flag.name).lower(), phrase) for flag, phrase in phrases.items()}


_SCOPE_REASONS, _PROTECTION_REASONS = _by_bit(_SCOPES), _by_bit(_PROTECTIONS)


def first_reason(found: Scope | Protection, allowed: Scope | Protection) -> Reason:
    """The first of the flags in `found` that is not `allowed`."""
    bits = int(found) & ~int(allowed)
    return (_SCOPE_REASONS if isinstance(found, Scope) else _PROTECTION_REASONS)[bits & -bits]
