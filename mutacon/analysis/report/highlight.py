"""Cuts texts into pieces, so that edits and evidence can be highlighted.

The page gets pieces, not offsets: edits count code points, and JavaScript counts UTF-16 units.
"""

import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Any

from mutacon.records import Edit

# Pieces of text, each with its mark: "", "evidence", "added", or "removed" (no part of the text).
Marked = list[tuple[str, str]]

_WORD_OR_MARK = re.compile(r"\w+|\W")
_WORD = re.compile(r"\w+(?:[.,'’]\w+)*")


def highlight(text: str, edits: Iterable[Edit]) -> tuple[list[str], list[str]]:
    """The pieces of `text` and of its mutant: unchanged and edited in turn, unchanged first."""
    before, after = [], []
    position = 0
    for edit in sorted(edits):
        before += [text[position : edit.start], edit.old]
        after += [text[position : edit.start], edit.new]
        position = edit.end
    return [*before, text[position:]], [*after, text[position:]]


def word_edits(text: str, other: str) -> list[Edit]:
    """Edits that turn `text` into `other`, for pairs that come without any."""
    old, new = _WORD_OR_MARK.findall(text), _WORD_OR_MARK.findall(other)
    edits = []
    for action, start, end, new_start, new_end in SequenceMatcher(
        str.isspace, old, new
    ).get_opcodes():
        if action != "equal":
            offset, removed = len("".join(old[:start])), "".join(old[start:end])
            added = "".join(new[new_start:new_end])
            edits.append(Edit(offset, offset + len(removed), removed, added))
    return edits


def marked_passage(
    premise: str,
    evidence: Iterable[Mapping[str, int]] | None = None,
    edits: Iterable[Mapping[str, Any]] | None = None,
) -> Marked:
    """`evidence` is in the premise's positions, and `edits` are in the untouched passage's."""
    spans = [(span["start"], span["end"], "evidence") for span in evidence or ()]
    removed: dict[int, str] = {}
    shift = 0
    for edit in sorted(Edit(**each) for each in edits or ()):
        start = edit.start + shift
        spans.insert(0, (start, start + len(edit.new), "added"))
        removed[start] = removed.get(start, "") + edit.old
        shift += len(edit.new) - len(edit.old)
    cuts = sorted({0, len(premise), *(cut for *ends, _ in spans for cut in ends)})
    pieces = []
    for start, end in pairwise([*cuts, len(premise)]):
        mark = next((mark for first, last, mark in spans if first <= start < last), "")
        pieces += [(removed.get(start, ""), "removed"), (premise[start:end], mark)]
    return [piece for piece in pieces if piece[0]]


def marked_claim(claim: str, evidence: str) -> Marked:
    """With the words that the evidence lacks marked as added."""
    known = set(_WORD.findall(evidence.casefold()))
    pieces: Marked = []
    position = 0
    for word in _WORD.finditer(claim):
        if word[0].casefold() not in known:
            gap = claim[position : word.start()]
            if pieces and gap.isspace():
                pieces[-1] = pieces[-1][0] + gap + word[0], "added"
            else:
                pieces += [(gap, ""), (word[0], "added")]
            position = word.end()
    return [piece for piece in [*pieces, (claim[position:], "")] if piece[0]]


def excerpt(pieces: Marked, size: int) -> Marked:
    """About `size` characters around what is marked, with an ellipsis where text is left out."""
    marked = [position for position, (_, mark) in enumerate(pieces) if mark]
    first, last = (marked[0], marked[-1] + 1) if marked else (0, 0)
    before, after = ("".join(text for text, _ in part) for part in (pieces[:first], pieces[last:]))
    room = max(0, size - sum(len(text) for text, _ in pieces[first:last]))
    room_before = min(len(before), max(room // 2, room - len(after)))
    if len(before) > room_before:
        before = "… " + before[len(before) - room_before :].partition(" ")[2]
    if len(after) > room - room_before:
        after = after[: room - room_before].rpartition(" ")[0] + " …"
    return [piece for piece in [(before, ""), *pieces[first:last], (after, "")] if piece[0]]
