"""A paragraph's text, with what a plain string cannot say about it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import accumulate

from mutacon.records import Extent

Change = tuple[int, int, str]  # `text[start:end]` becomes the string


@dataclass(frozen=True, slots=True)
class Prose:
    text: str
    code: tuple[Extent, ...] = ()  # inline code, in order
    breaks: tuple[int, ...] = ()  # where its file's next line or page begins

    @property
    def masked(self) -> str:
        """The text with each piece of code as a name of the same length, which fools no rule."""
        if not self.code:
            return self.text
        return _apply(self.text, [(a, b, "X".ljust(b - a, "x")) for a, b in self.code])

    def breaks_before(self, position: int) -> int:
        return bisect_right(self.breaks, position)

    def part(self, start: int, end: int) -> "Prose":
        if not self.code and not self.breaks:
            return Prose(self.text[start:end])
        inside = self.code[bisect_left(self.code, (start,)) : bisect_left(self.code, (end,))]
        breaks = self.breaks[self.breaks_before(start) : self.breaks_before(end - 1)]
        return Prose(
            self.text[start:end],
            tuple(Extent(left - start, min(right, end) - start) for left, right in inside),
            tuple(position - start for position in breaks),
        )

    def sub(self, pattern: re.Pattern[str], new: str | Callable[[re.Match[str]], str]) -> "Prose":
        """As `re.sub` outside the code. The pattern must not match a part of the mask."""
        matches = pattern.finditer(self.masked)
        return self.changed((*m.span(), new if isinstance(new, str) else new(m)) for m in matches)

    def changed(self, changes: Iterable[Change]) -> "Prose":
        """The changes come in order. Code that one of them takes away is gone."""
        changes = list(changes)
        if not changes:
            return self
        ends = [end for _, end, _ in changes]
        shifts = [0, *accumulate(len(new) - (end - start) for start, end, new in changes)]

        def moved(position: int) -> int:
            done = bisect_right(ends, position)
            within = min(position, changes[done][0]) if done < len(changes) else position
            return within + shifts[done]

        code = (Extent(moved(start), moved(end)) for start, end in self.code)
        return Prose(
            _apply(self.text, changes),
            tuple(extent for extent in code if extent.start < extent.end),
            tuple(map(moved, self.breaks)),
        )


def _apply(text: str, changes: Iterable[Change]) -> str:
    pieces, position = [], 0
    for start, end, new in changes:
        pieces += [text[position:start], new]
        position = end
    return "".join(pieces) + text[position:]
