"""Finds what stands around the text of PDF pages: headers, footers, numbers and footnotes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from mutacon.pipeline.sources.documents.blocks import is_finished
from mutacon.pipeline.sources.documents.pdf_layout import Line, Page, Piece, lines_of

# Shares of the page's height: where a header may stand, and where nothing else does.
_MARGIN, _EDGE = 0.16, 0.06
_PAGE_NUMBER = re.compile(
    r"(?i)[-–—\[( ]*(page |p\. ?)?(\d{1,4}|[ivxlc]{1,6})( ?(of|/) ?\d{1,4})?[-–—\]) ]*"
)
_NOTE_MARK = re.compile(r"\d{1,3}\b|\d{1,3}[A-Z]|[*†‡]")


class Margins:
    """Running headers and footers stand apart from the text, and come back on other pages."""

    def __init__(self, pages: Sequence[Page], body_size: float) -> None:
        self._body_size = body_size
        self._outer = {page.number: list(_outer_lines(page, body_size)) for page in pages}
        self._seen = Counter(key for lines in self._outer.values() for key in set(map(_key, lines)))
        self._heights = {key[0] for key, times in self._seen.items() if times > 1}

    def of(self, page: Page) -> Iterator[Line]:
        for line in self._outer[page.number]:
            is_at_edge = min(line.baseline, page.height - line.baseline) < _EDGE * page.height
            is_label = not is_finished(line.text) and len(line.text) < 80
            is_in_place = _key(line)[0] in self._heights and line.size < self._body_size + 0.5
            if _PAGE_NUMBER.fullmatch(line.text):
                yield Line(line.pieces, "page_number")
            elif (
                self._seen[_key(line)] > 1
                or line.size < self._body_size - 0.7
                or (is_label and (is_at_edge or is_in_place))
            ):
                yield Line(line.pieces, "header_footer")
        if numbers := _line_numbers(page):
            yield Line(numbers, "page_number")


def _outer_lines(page: Page, body_size: float) -> Iterator[Line]:
    """Up to four lines at the top and at the foot, where a gap parts them from the rest."""
    lines = lines_of(page.pieces)
    for inward in (lines, lines[::-1]):
        apart = 0
        for count, line in enumerate(inward[:4], start=1):
            if _MARGIN < line.baseline / page.height < 1 - _MARGIN:
                break
            rest = inward[count : count + 3]
            gaps = [abs(a.baseline - b.baseline) for a, b in zip([line, *rest], rest, strict=False)]
            wide = min(max(1.7 * body_size, 1.25 * min(gaps, default=0)), 4 * body_size)
            is_number = apart == count - 1 and _PAGE_NUMBER.fullmatch(line.text)
            if not gaps or gaps[0] > wide or is_number:
                apart = count
        yield from inward[:apart]


def _key(line: Line) -> tuple[int, str]:
    """Two sentences that differ in a number are different. Two headers are not."""
    text = line.text if is_finished(line.text) else re.sub(r"\d+", "#", line.text)
    return round(line.baseline / 4), text


def _line_numbers(page: Page) -> list[Piece]:
    """A manuscript or a pleading counts its lines in the left margin."""
    margin = min((piece.left for piece in page.pieces if not piece.text.isdigit()), default=0)
    numbers = [piece for piece in page.pieces if piece.text.isdigit() and piece.right < margin]
    return numbers if len(numbers) > 9 else []


def mark_footnotes(column: Sequence[Line], page: Page, body_size: float) -> None:
    """Marks the small print at the foot of a column, below its text."""
    first = len(column)
    while first and column[first - 1].size < body_size - 0.7:
        first -= 1
    is_note = False
    for line in column[first:] if first else ():
        is_marked = line.runs[0].is_raised or _NOTE_MARK.match(line.text)
        is_low = line.baseline < page.height * (0.5 if is_marked else 0.2)
        is_note = is_note or (is_low and (bool(is_marked) or line is column[first]))
        line.reason = line.reason or ("footnote" if is_note else None)
