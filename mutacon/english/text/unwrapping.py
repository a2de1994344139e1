"""Joins the lines of hard-wrapped prose, and leaves one-sentence-a-line text alone."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import Literal

from mutacon.english.text.words import DANGLING, dictionary

# A line's number and its text, which is not blank. A gap in the numbers is a blank line.
Line = tuple[int, str]

_WINDOW = 500
_MAX_PARAGRAPH_LINES = 1000
_FINISHED = re.compile(r"""[.!?…]["”’')\]]*$""")
_LIST_ITEM = re.compile(r"([-*•#>]+|\d{1,2}[.)])\s")
# A row of a table, a heading, a rule or a fence: such a line is joined to no other.
_STANDS_ALONE = re.compile(r"\|.*\|\Z|\+[-=+]{3,}\Z|[-=*_|: ]{3,}\Z|#{1,6} |```|.+ \| .+ \| ")


def unwrap(lines: Iterable[Line], wrapped: Literal["auto"] | bool) -> Iterator[Line]:
    """Paragraphs, each numbered by its first line. `auto` judges a few hundred lines at a time."""
    remaining = iter(lines)
    paragraph: list[Line] = []
    width: int | None = None
    while window := list(islice(remaining, _WINDOW)):
        # The end of a file may be too short to judge by itself.
        if len(window) > _WINDOW / 10 or not paragraph:
            prose = [line for line in window if not _STANDS_ALONE.match(line[1][:500])] or window
            is_wrapped = _looks_wrapped(prose) if wrapped == "auto" else wrapped
            width = _width(prose) if is_wrapped else None
        for line in window:
            if paragraph and not (width and _runs_on(paragraph, line, width)):
                yield _join(paragraph)
                paragraph = []
            paragraph.append(line)
    if paragraph:
        yield _join(paragraph)


def _width(lines: Sequence[Line]) -> int:
    """Where the lines were wrapped: the usual length of those that stop in mid-sentence."""
    broken = [len(a[1]) for a, b in pairwise(lines) if _breaks_sentence(a, b)]
    lengths = sorted(broken or (len(text) for _, text in lines))
    return lengths[len(lengths) // 2]


def _breaks_sentence(line: Line, following: Line) -> bool:
    if following[0] != line[0] + 1 or _FINISHED.search(line[1][-5:]):
        return False
    goes_on = following[1][0].islower() and following[1].split(maxsplit=1)[0].islower()
    return goes_on or _dangles(line[1])


def _dangles(text: str) -> bool:
    return text.rpartition(" ")[2] in DANGLING


def _looks_wrapped(lines: Sequence[Line]) -> bool:
    broken = [a[1] for a, b in pairwise(lines) if _breaks_sentence(a, b)]
    if len(broken) < 0.15 * len(lines):
        return False
    # Captions and chat lack capitals and full stops too, but they vary in length and end cleanly.
    width = _width(lines)
    is_even = sum(abs(len(text) - width) <= 4 + width / 6 for text in broken) >= 0.75 * len(broken)
    is_cut = sum(map(_dangles, broken)) >= 0.15 * len(broken)
    has_capitals = any(text[0].isupper() for _, text in lines)
    has_stops = any(_FINISHED.search(text[-5:]) for _, text in lines)
    return width >= 15 and (is_even or is_cut) and has_capitals and has_stops


def _runs_on(paragraph: Sequence[Line], line: Line, width: int) -> bool:
    last_number, last = paragraph[-1]
    if line[0] != last_number + 1 or _LIST_ITEM.match(line[1]):
        return False
    if _STANDS_ALONE.match(last[:500]) or _STANDS_ALONE.match(line[1][:500]):
        return False
    if len(paragraph) > _MAX_PARAGRAPH_LINES * (1 if _FINISHED.search(last[-5:]) else 2):
        return False
    # A heading, or a paragraph's last line, stops although the next word would have fitted.
    has_room = len(last) + len(line[1].split(maxsplit=1)[0]) < 0.75 * width
    return line[1][0].islower() or _dangles(last) or not has_room


def _join(paragraph: Sequence[Line]) -> Line:
    number, text = paragraph[0]
    for _, line in paragraph[1:]:
        head, tail = re.search(r"(\w+)-$", text[-40:]), re.match(r"\w+", line)
        if not head or not tail or tail[0] in ("and", "or"):
            text = f"{text} {line}"
        elif (head[1] + tail[0]).lower() in dictionary().words:
            text = text[:-1] + line
        else:
            text += line
    return number, text
