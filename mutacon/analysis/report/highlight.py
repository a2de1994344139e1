"""Cuts a pair into pieces that alternate between unchanged and edited, unchanged first.

The page gets pieces, not offsets: edits count code points, and JavaScript counts UTF-16 units.
"""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from mutacon.records import Edit

_WORD_OR_MARK = re.compile(r"\w+|\W")


def highlight(text: str, edits: Iterable[Edit]) -> tuple[list[str], list[str]]:
    """The pieces of `text`, and the pieces of its mutant."""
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
