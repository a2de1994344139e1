"""A number where it stands in a sentence, and the roles that it may have."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from typing import TYPE_CHECKING

from mutacon.english.numbers import MAGNITUDES, Numeral, month_number
from mutacon.english.wordlists import word_lists

if TYPE_CHECKING:
    from spacy.tokens import Token

CUES = word_lists("quantities")
CURRENCY_SIGNS = frozenset("$£€¥₹")
SHORT_MAGNITUDES = {"k": 10**3, "m": 10**6, "bn": 10**9, "tn": 10**12}


class Role(Enum):
    YEAR = auto()
    DAY = auto()
    DECADE = auto()
    CENTURY = auto()
    DURATION = auto()  # ages too
    COUNT = auto()
    RANK = auto()
    POSITION = auto()  # in a chart
    MEASURE = auto()
    MONEY = auto()
    PERCENT = auto()
    CLOCK = auto()  # the hour of a time of day
    FREQUENCY = auto()  # every eight hours, three times a day
    VALUE = auto()  # a figure with no unit: a score, a setting, a correlation
    OTHER = auto()  # a label, a model number, a score, a fraction, or not understood


DATES = (Role.YEAR, Role.DAY, Role.DECADE, Role.CENTURY)


@dataclass(slots=True)
class Quantity:
    """A number where it stands. `before` and `after` are lower-case words, in reading order."""

    numeral: Numeral
    start: int
    end: int
    token: Token
    before: list[str]
    after: list[str]
    role: Role = Role.OTHER

    @property
    def previous(self) -> str:
        return self.before[-1]

    @property
    def next(self) -> str:
        return self.after[0]

    @property
    def unit(self) -> list[str]:
        """The words after the number and its "million"."""
        return self.after[self.next in MAGNITUDES :]

    @property
    def month(self) -> str | None:
        """The month of "3 May", "3rd of May" or "May 3"."""
        words = (self.after[self.next == "of"], self.previous)
        return next((word for word in words if month_number(word)), None)

    @property
    def noun(self) -> Token | None:
        """The common noun that the number counts or ranks."""
        number = self.token
        while number.dep_ in ("compound", "quantmod", "nummod") and number.head.like_num:
            number = number.head
        noun = number.head
        modifies = number.dep_ in ("nummod", "amod") and 0 < noun.i - number.i <= 5
        return noun if modifies and noun.tag_ in ("NN", "NNS", "NNPS") else None

    @property
    def amount(self) -> Decimal:
        """The value with its "million"."""
        is_short = self.role is Role.MONEY or self.next == "bn"
        scale = MAGNITUDES | SHORT_MAGNITUDES if is_short else MAGNITUDES
        return self.numeral.value * scale.get(self.next, 1)

    def follows(self, cues: str) -> bool:
        words = self.before
        if words[-1] in CURRENCY_SIGNS:
            words = words[: -2 if words[-2] in ("us", "a", "c", "nz") else -1]
        if words[-1] in ("a", "an") and self.next == "-":
            words = words[:-1]  # at least a 2-week wait
        return any(" ".join(words[-length:]) in CUES[cues] for length in (1, 2, 3, 4))

    @property
    def is_approximate(self) -> bool:
        return self.follows("approximate")

    @property
    def has_share(self) -> bool:
        """True of the amount in "rose $3 million, or 5%": this "or" offers no choice."""
        rest = [word for word in self.unit if word != ","][:4]
        return self.role is Role.MONEY and rest[0] == "or" and "%" in rest

    @property
    def is_bound(self) -> bool:
        if self.has_share:
            return self.follows("bound_before")
        tails = (self.after[start : start + length] for start in (0, 1, 2) for length in (1, 2))
        return self.follows("bound_before") or any(
            " ".join(tail) in CUES["bound_after"] for tail in tails
        )
