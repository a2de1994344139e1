"""Text as people type it, the plain reading that the rules work on, and the way back."""

from __future__ import annotations

import html
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence

from mutacon.english.inflection import is_common_word
from mutacon.records import Edit, Extent

_BACKTICKS = re.compile(r"(?<![`\w])(`{1,2})[^`]{1,300}\1(?!`)")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]\w{1,30});")
_MARKER = (
    r"\A\s*(?:(?:[-–—*+•◦▪·>]|#{1,6}|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\)|\([A-Z]\)|\[\d{1,3}\]"
    r"|(?:\d{1,2}\.)+|[a-z]\.|\d{1,2}(?:\.\d{1,2})+(?=\s+(?:The|An?|You|We)\b))\s+)+(?=\W*\w)"
)
_NOTE = r"\[(?:\^?\d{1,3}(?:\s?[,–-]\s?\d{1,3})*|[a-z]|note \d+|[a-z]+ needed)\]"
_FOOTNOTE = (
    rf"(?:(?<=[^\W\d_]{{2}})|(?<=[\d.,;:!?\"”’)%]))(?:{_NOTE})+(?![\w(])"
    rf"|(?<=[.!?])(?:\s?{_NOTE})+\s*\Z"
    r"|(?:(?<=[^\W\d_]{4})|(?<=[.,;:!?\"”]))(?:[⁰¹²³⁴-⁹]+|[†‡])(?!\w)"
    r"|(?<=[a-z]{3}\.)(?:\d{1,2}|\*)\Z"
)
_INVISIBLE = r"[\u00ad\u200b-\u200f\u2060\ufeff]|</?(?:[biu]|em|strong|span)>|\*\*"
_SKIPPED = re.compile(f"{_MARKER}|{_FOOTNOTE}|{_INVISIBLE}")
_ODD_SPACE = re.compile(r"\A\s+|\s+\Z|\s{2,}|[^\S ]")
_BARE_NEGATIVE = re.compile(
    r"\b((?:is|are|was|were|do|does|did|has|have|had|ca|wo|sha|ai|[cw]ould|should|must|need)n)"
    r"[`´‘ʼ′]?(t)\b",
    re.IGNORECASE,
)
_WORD = re.compile(r"(?<![\w'’])[^\W\d_]+|(?<=[\d'’])[^\W\d_]+")
_SHORT_NAMES = frozenset({"US", "UK", "EU", "UN", "I", "GB", "MB", "TB"})


class TypedText:
    """`plain` is `text` without list markers, footnote marks, entities, odd spaces and shouting."""

    def __init__(
        self, text: str, code: Iterable[tuple[int, int]] = (), *, as_it_is: bool = False
    ) -> None:
        self.text = self.plain = text
        # Where each character of `plain` starts and ends in `text`.
        self._starts: Sequence[int] = range(len(text))
        self._ends: Sequence[int] = range(1, len(text) + 1)
        self._code = sorted([*code, *(match.span() for match in _BACKTICKS.finditer(text))])
        self._is_shouted = False
        if as_it_is:
            return
        self._rewrite(_ENTITY, lambda match: html.unescape(match[0]))
        self._rewrite(_SKIPPED, lambda match: "")
        self._rewrite(_ODD_SPACE, _single_space)
        self._is_shouted = self.plain.isupper() and self.plain.count(" ") > 1
        if self._is_shouted:
            self._rewrite(_WORD, _in_ordinary_case)
        self._rewrite(_BARE_NEGATIVE, lambda match: f"{match[1]}'{match[2]}")

    @property
    def code(self) -> list[Extent]:
        """Where `plain` holds inline code."""
        found: list[Extent] = []
        for places in self._code:
            start, end = (bisect_left(self._starts, place) for place in places)
            if start < end and (not found or found[-1].end <= start):
                found.append(Extent(start, end))
        return found

    def _rewrite(self, pattern: re.Pattern[str], change: Callable[[re.Match[str]], str]) -> None:
        matches = list(pattern.finditer(self.plain))
        if not matches:
            return
        code = self.code
        starts, ends, plain = list(self._starts), list(self._ends), self.plain
        for match in reversed(matches):
            (start, end), new = match.span(), change(match)
            if any(left < end and start < right for left, right in code):
                continue
            plain = plain[:start] + new + plain[end:]
            # What the two share at their start keeps its place, as the "is" of "isnt" does.
            while min(end - start, len(new)) > 1 and new[0].lower() == self.plain[start].lower():
                start, new = start + 1, new[1:]
            starts[start:end] = [starts[start]] * len(new)
            ends[start:end] = [ends[end - 1]] * len(new)
        self.plain, self._starts, self._ends = plain, starts, ends

    def extent(self, start: int, end: int) -> Extent:
        """Where `plain[start:end]` lies in `text`."""
        if start < end:
            return Extent(self._starts[start], self._ends[end - 1])
        is_after_word = start == len(self.plain) or self.plain[start] == " "
        place = (self._ends[start - 1] if start else 0) if is_after_word else self._starts[start]
        return Extent(place, place)

    def restore(self, edits: Iterable[Edit]) -> tuple[Edit, ...] | None:
        """Edits of `plain` as edits of `text`. None if one would take a mark or markup with it."""
        if self.plain == self.text:
            return tuple(edits)
        restored: list[Edit] = []
        for edit in sorted(edits):
            start, end = self.extent(edit.start, edit.end)
            is_cut = any(
                self.text[self._ends[index - 1] : self._starts[index]].strip("\u00ad")
                for index in range(edit.start + 1, edit.end)
            )
            if is_cut or (restored and start < restored[-1].end):
                return None
            new = edit.new.upper() if self._is_shouted else edit.new
            restored.append(Edit(start, end, self.text[start:end], new))
        return tuple(restored)

    def as_read(self, edits: Iterable[Edit]) -> tuple[Edit, ...]:
        """Edits of `text` as edits of `plain`: the way back from `restore`."""
        if self.plain == self.text:
            return tuple(edits)
        found = []
        for edit in edits:
            start, end = (bisect_left(self._starts, place) for place in (edit.start, edit.end))
            new = edit.new.lower() if self._is_shouted else edit.new
            found.append(Edit(start, end, self.plain[start:end], new))
        return tuple(found)


def _single_space(match: re.Match[str]) -> str:
    return " " if match.start() > 0 and match.end() < len(match.string) else ""


def _in_ordinary_case(match: re.Match[str]) -> str:
    """A word that the dictionary lacks is taken for a name."""
    from spacy.lang.en.stop_words import STOP_WORDS

    word, before = match[0].lower(), match.string[: match.start()]
    if match[0] in _SHORT_NAMES:
        return match[0]
    if before.endswith(("'", "’")) or before[-1:].isdigit():
        return word
    is_known = word in STOP_WORDS or word.removesuffix("t").removesuffix("n") in STOP_WORDS
    is_first = not any(map(str.isalnum, before))
    return word if (is_known or is_common_word(word)) and not is_first else word.capitalize()
