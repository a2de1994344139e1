"""Puts the pieces of a PDF page into lines, in the order in which they are read."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from mutacon.pipeline.sources.documents.blocks import Reason

# Distances are in points, and heights count from the foot of the page.
_ALIGNED = 3
_NARROWEST_COLUMN = 80
_MAX_RULES = 3000  # more than this make a drawing
LIST_MARKER = re.compile(
    r"([•◦▪■●○‣·*–\ufffd\uf000-\uf0ff-]|\(?(\d{1,3}|[a-zA-Z]|[ivxIVX]{2,5})[.)]"
    r"|\d{1,2}(\.\d{1,2})+\.?|\[\d+\])(\s+|\Z)|[•◦▪■●]"
)


class Run(NamedTuple):
    text: str
    is_monospace: bool = False
    is_raised: bool = False


@dataclass(frozen=True)
class Piece:
    """Characters on one line with no wide gap between them."""

    runs: tuple[Run, ...]
    left: float
    right: float
    baseline: float
    size: float
    font: str  # that of most of its characters

    @cached_property
    def text(self) -> str:
        return "".join(run.text for run in self.runs).strip()

    @cached_property
    def is_prose(self) -> bool:
        return len(self.text.split()) > 3 and self.right - self.left > _NARROWEST_COLUMN


@dataclass(frozen=True)
class Page:
    number: int
    height: float
    pieces: Sequence[Piece]
    rules: Sequence[tuple[float, float, float]]  # upright ones: x, foot and top


@dataclass
class Line:
    pieces: Sequence[Piece]
    reason: Reason | None = None

    def __post_init__(self) -> None:
        longest = max(self.pieces, key=lambda piece: len(piece.text))
        self.baseline, self.size, self.font = longest.baseline, longest.size, longest.font
        self.left, self.right = self.pieces[0].left, max(piece.right for piece in self.pieces)
        self.runs = list(self.pieces[0].runs)
        for before, piece in pairwise(self.pieces):
            is_mark = piece.size < 0.85 * self.size and piece.baseline > self.baseline + 1
            self.runs += [Run(" ")] if piece.left - before.right > 0.1 * self.size else []
            self.runs += [Run(piece.text, is_raised=True)] if is_mark else piece.runs
        self.text = " ".join("".join(run.text for run in self.runs).split())

    @property
    def tab_stops(self) -> list[Piece]:
        """The pieces that stand after a wide gap, other than that of a list's marker."""
        return [
            piece
            for before, piece in pairwise(self.pieces)
            if piece.left - before.right > self.size and not LIST_MARKER.fullmatch(before.text)
        ]


def lines_of(pieces: Iterable[Piece]) -> list[Line]:
    rows: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: -piece.baseline):
        top = rows[-1][0] if rows else None
        if top and top.baseline - piece.baseline < 0.5 * max(top.size, piece.size):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [Line(sorted(row, key=lambda piece: piece.left)) for row in rows]


def columns_of(pieces: Sequence[Piece]) -> Iterator[list[Line]]:
    """Cuts the page where text runs across it, and each band at the gutter between its columns."""
    edges = Counter(round(piece.left) for piece in pieces if piece.is_prose)
    gutters = [x for x, _ in edges.most_common(8) if x > min(edges) + _NARROWEST_COLUMN]
    options = [list(_bands(pieces, x - _ALIGNED)) for x in sorted(gutters)]
    bands = max(options, key=lambda it: sum(len(a) + len(b) for a, b in it if b), default=[])
    if not any(right for _, right in bands):
        yield from filter(None, [lines_of(pieces)])
        return
    for is_divided, run in groupby(bands, key=lambda band: bool(band[1])):
        sides = [side for band in run for side in band]
        for part in sides if is_divided else [list(chain.from_iterable(sides))]:
            yield from columns_of(part)


def _bands(pieces: Sequence[Piece], gutter: float) -> Iterator[tuple[list[Piece], list[Piece]]]:
    """From the top: the left and the right side of each band, or all of it and nothing."""

    def crosses(line: Line) -> bool:
        return any(piece.left < gutter < piece.right for piece in line.pieces)

    for is_across, lines in groupby(lines_of(pieces), key=crosses):
        band = [piece for line in lines for piece in line.pieces]
        left = [piece for piece in band if piece.left < gutter]
        right = [piece for piece in band if piece.left >= gutter]
        is_divided = not is_across and _is_column(left, 3) and _is_column(right, 1)
        yield (left, right) if is_divided else (band, [])


def _is_column(pieces: Sequence[Piece], fewest_lines: int) -> bool:
    prose = [piece for piece in pieces if piece.is_prose]
    share = sum(len(piece.text) for piece in prose) / max(1, sum(len(it.text) for it in pieces))
    return len(prose) >= fewest_lines and share > 0.5


def is_in_cell(piece: Piece, page: Page) -> bool:
    """Whether it stands between the rules of a table. Two rules only make a box."""
    if len(page.rules) > _MAX_RULES:
        return False
    beside = sorted(x for x, foot, top in page.rules if foot <= piece.baseline + 1 <= top)
    apart = [x for before, x in pairwise([-99.0, *beside]) if x - before > 12]
    is_cut = any(piece.left + _ALIGNED < x < piece.right - _ALIGNED for x in beside)
    is_between = bool(apart) and apart[0] <= piece.left + 1 and piece.right - 1 <= beside[-1]
    return len(apart) > 2 and is_between and not (is_cut and piece.is_prose)


def mark_tables(lines: Sequence[Line]) -> None:
    """Marks the lines whose gaps line up with a neighbour's, as those of stretched prose do not."""
    margin = max(line.right for line in lines)
    stops = [line.tab_stops for line in lines]
    cells: list[Piece] = []
    for position, line in enumerate(lines):
        near = stops[max(0, position - 3) : position] + stops[position + 1 : position + 4]
        others = [piece for pieces in near for piece in pieces]
        aligned = sum(any(_line_up(a, b, margin) for b in others) for a in stops[position])
        if aligned > len(stops[position]) / 2:
            line.reason, cells = "table", stops[position]
        elif any(abs(line.left - cell.left) < 1 for cell in cells):
            line.reason = "table"  # a cell's second line
        else:
            cells = []


def _line_up(first: Piece, second: Piece, margin: float) -> bool:
    lefts, rights = first.left - second.left, first.right - second.right
    is_figure = not any(map(str.isalpha, first.text))
    is_flush = abs(rights) < 1 and (first.right < margin - _ALIGNED or is_figure)
    return abs(lefts) < 1 or abs(lefts + rights) < 2 or is_flush
