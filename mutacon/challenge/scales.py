"""Words of degree, such as "some", "often" and "must", as the ranges of cases that they allow."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from mutacon.errors import valid_names
from mutacon.records import CONTRADICTION, ENTAILMENT, NEUTRAL, Label, LexiconRow

SCALES = ("amount", "frequency", "duty", "ability", "certainty", "enabling")
# Readers do not agree that "often" leaves "usually" open: the two must lie this far apart.
_CLEAR_STEP = 35


class Degree(NamedTuple):
    """`least` and `most` are percentages. A degree that is not `written` is only read."""

    scale: str
    words: str
    least: int
    most: int
    written: bool

    @property
    def is_negative(self) -> bool:
        return self.most < 100


def relation(said: Degree, claimed: Degree) -> Label | None:
    """The label of a claim with one degree, given a passage with another. None if debatable."""
    if max(said.most, claimed.most) < 50 and said[2:4] != claimed[2:4]:
        return None  # "rarely" and "never"
    if claimed.least <= said.least and said.most <= claimed.most:
        return ENTAILMENT
    if said.most < claimed.least or claimed.most < said.least:
        return CONTRADICTION
    if said.is_negative:
        is_open = said.least == claimed.most == 0 and said.scale == "duty"  # "not all" hints some
        return NEUTRAL if is_open else None
    is_stronger = claimed.least - said.least >= _CLEAR_STEP
    return NEUTRAL if is_stronger and not claimed.is_negative else None


def read_scales(rows: Iterable[LexiconRow]) -> dict[str, dict[str, Degree]]:
    """The degrees of each scale, by their words."""
    scales: dict[str, dict[str, Degree]] = {scale: {} for scale in SCALES}
    for row in rows:
        scale, words = row.cells.get("scale", ""), row.cells.get("words", "").lower()
        least, most = row.cells.get("least", ""), row.cells.get("most", "")
        if scale not in SCALES:
            raise row.error(f"unknown scale '{scale}'. {valid_names(scale, SCALES)}")
        if not (words and least.isdecimal() and most.isdecimal()):
            raise row.error("fill in `words`, and give `least` and `most` as whole numbers.")
        if not int(least) <= int(most) <= 100:
            raise row.error("`least` and `most` are percentages, and `least` is the lower.")
        is_written = row.cells.get("written", "").lower() != "no"
        scales[scale][words] = Degree(scale, words, int(least), int(most), is_written)
    return scales
