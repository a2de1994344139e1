"""Joins two lines of a paragraph, and mends the word or the address that the break cut."""

import re
from collections.abc import Collection, Iterable

from mutacon.english.text.words import dictionary, word_set

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"([\w-]*\w)[-‐]\Z")
_OPEN_ADDRESS = re.compile(r"(?:https?:|www\.)\S*[/_=?&#%-]\Z|https?:\Z|(?:https?://|\bwww)\S*\.\Z")
_ADDRESS_REST = re.compile(r"[^\sA-Z(]\S*[/_.=-]\w|\S+/")
# These keep their hyphen before a whole word.
_PREFIXES = word_set("anti co cross ex inter intra multi non post pre pro re self semi sub")


def vocabulary(texts: Iterable[str]) -> frozenset[str]:
    """How a document spells its words, which says more than a dictionary can."""
    return frozenset(word for text in texts for word in _WORD.findall(text.lower()))


def line_joint(before: str, after: str, seen: Collection[str]) -> tuple[int, str]:
    """How many characters the first line loses, and what stands between the two."""
    last, first = before.rpartition(" ")[2], after.partition(" ")[0]
    if last.endswith("\xad"):
        return 1, ""
    if _OPEN_ADDRESS.search(last) and (last[-1] in "-:" or _ADDRESS_REST.match(first)):
        return 0, ""
    if re.search(r"\w[–—/_]\Z", last) and "//" not in last:
        return 0, ""
    head, tail = _BROKEN.search(last), re.match(r"\w+", first)
    if not head or not tail or (tail[0] in ("and", "or") and not _is_word(head[1] + tail[0], seen)):
        return 0, " "
    return int(_is_one_word(head[1].rpartition("-")[2], tail[0], seen)), ""


def _is_one_word(head: str, tail: str, seen: Collection[str]) -> bool:
    if f"{head}-{tail}".lower() in seen or not (head + tail).isalpha():
        return False
    if _is_word(head + tail, seen):
        return True
    known = dictionary().words
    is_name = tail[0].isupper() != (head.isupper() and len(head) > 1)
    is_compound = tail.lower() in known and (head.lower() in known or head.lower() in _PREFIXES)
    return not (is_name or is_compound)


def _is_word(word: str, seen: Collection[str]) -> bool:
    return word.lower() in seen or word.lower() in dictionary().words
