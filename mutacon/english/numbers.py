"""Reads numerals, number words and ordinals, and writes other values in the same format."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache

# Words that scale the number before them. They are not part of a `Numeral`: in "2.5 million" the
# numeral is 2.5.
MAGNITUDES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6}
MAGNITUDES |= {"billion": 10**9, "trillion": 10**12}
MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_MONTH_NUMBERS = {
    name: number for number, month in enumerate(MONTHS, 1) for name in (month, month[:3])
} | {"sept": 9}
# For use inside other patterns.
YEAR_PATTERN = r"(?:1[0-9]|20)[0-9]{2}"
_YEAR = re.compile(rf"{YEAR_PATTERN}(?:['’]?s|[-–—/].*)?")

# Bounded, so that a long serial number is no numeral and arithmetic stays exact.
_DIGITS = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4}|[0-9]{1,15})"
    r"(?:\.(?P<fraction>[0-9]{1,9})|(?P<suffix>st|nd|rd|th|ST|ND|RD|TH))?"
)
MINUS_SIGNS = ("-", "−", "–")
_DIGIT = re.compile("[0-9]")
_RUN = re.compile(r"[0-9]+(?:[.,:/][0-9]+)*(?:(?:st|nd|rd|th|ST|ND|RD|TH)\b)?|[^\W\d_]+")
_NEXT_WORD = re.compile(r"[- ][^\W\d_]+")


@dataclass(frozen=True, slots=True)
class Numeral:
    """A value and the way it was written."""

    text: str
    value: Decimal
    ordinal: bool = False
    in_words: bool = False

    @property
    def decimals(self) -> int:
        return len(self.text.partition(".")[2])

    @property
    def precision(self) -> Decimal:
        """The place of the last significant digit: 100 for "1,200", 0.01 for "3.50"."""
        if self.decimals or not self.value:
            return Decimal(1).scaleb(-self.decimals)
        digits = str(int(self.value))
        return Decimal(10 ** (len(digits) - len(digits.rstrip("0"))))

    def write(self, value: Decimal | int) -> str:
        """`value` with the same words or digits, separators, decimals, padding and capitals."""
        if self.in_words:
            words = spell(int(value), ordinal=self.ordinal)
            if self.text.isupper():
                return words.upper()
            return words.capitalize() if self.text[0].isupper() else words
        if self.text.startswith(MINUS_SIGNS):
            unsigned = replace(self, text=self.text[1:], value=-self.value)
            return (self.text[0] if value < 0 else "") + unsigned.write(abs(Decimal(value)))
        grouped = "," in self.text or (self.value < 1000 and value >= 1000)
        written = format(Decimal(value), f"{',' if grouped else ''}.{self.decimals}f")
        if self.ordinal:
            suffix = ordinal_suffix(int(value))
            return written + (suffix.upper() if self.text.isupper() else suffix)
        padded = self.text.startswith("0") and not self.decimals
        return written.zfill(len(self.text)) if padded else written

    def in_other_form(self) -> str | None:
        """Digits for words, lower-case words for digits. None for a decimal or from 100 up."""
        if self.decimals or self.value >= 100:
            return None
        return replace(self, text="1", in_words=not self.in_words).write(self.value)


def is_year(word: str) -> bool:
    """True of "1820", "1820s" and "1820–24": the years 1000 to 2099, by their form alone."""
    return _YEAR.fullmatch(word) is not None


def month_number(word: str) -> int | None:
    """From 1 to 12, for a month's name in lower case, in full or cut short."""
    return _MONTH_NUMBERS.get(word)


def ordinal_suffix(value: int) -> str:
    return "th" if 10 <= value % 100 <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(value % 10, "th")


@cache
def spell(value: int, *, ordinal: bool = False) -> str:
    from num2words import num2words

    return str(num2words(value, to="ordinal" if ordinal else "cardinal")).replace(",", "")


@cache
def _number_words() -> dict[str, tuple[int, bool]]:
    return {spell(n, ordinal=kind): (n, kind) for n in range(100) for kind in (False, True)}


def may_hold_number(text: str, words: Iterable[str]) -> bool:
    """A quick test, on a text and its lower-case words, that saves most calls of `find_numbers`."""
    return bool(_DIGIT.search(text)) or not _number_words().keys().isdisjoint(words)


def read_number(text: str) -> Numeral | None:
    """The numeral that is the whole of `text`: "1,200", "3.5", "21st", "twenty-one", "Third"."""
    if match := _DIGITS.fullmatch(text):
        value = Decimal(f"{match['whole'].replace(',', '')}.{match['fraction'] or ''}")
        if match["suffix"] and match["suffix"].lower() != ordinal_suffix(int(value)):
            return None
        return Numeral(text, value, ordinal=bool(match["suffix"]))
    if known := _number_words().get(text.lower().replace(" ", "-")):
        return Numeral(text, Decimal(known[0]), ordinal=known[1], in_words=True)
    return None


def find_numbers(text: str) -> Iterator[tuple[int, int, Numeral]]:
    """Start, end and numeral of each number, whatever a tokenizer would make of it.

    Clock times, fractions, versions ("2.4.1") and digits that follow a letter ("A380") are no
    numbers. Digits before a letter ("25mph", "1850s") are. A minus sign belongs to its number.
    """
    position, known = 0, _number_words()
    while match := _RUN.search(text, position):
        start, position = match.span()
        if match[0].isalpha() and match[0].lower() not in known:
            continue
        numeral = read_number(match[0])
        before = text[start - 1 : start]
        if numeral is None or before.isalnum() or (before == "." and not numeral.in_words):
            continue
        rest = _NEXT_WORD.match(text, position) if numeral.in_words else None
        if rest and (longer := read_number(text[start : rest.end()])):
            numeral, position = longer, rest.end()
        if _has_minus(text, start) and not (numeral.in_words or numeral.ordinal):
            start -= 1
            numeral = Numeral(text[start:position], -numeral.value)
        yield start, position, numeral


def _has_minus(text: str, start: int) -> bool:
    """True in "was -6" and "(−0.4)"; false of the dash in "3-6" and "3 -6"."""
    before = text[max(start - 3, 0) : start]
    is_free = before[-2:-1] in ("", "(", "=") or (before[-2] == " " and not before[0].isdigit())
    return before.endswith(MINUS_SIGNS) and is_free
