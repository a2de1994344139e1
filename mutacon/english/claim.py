"""A claim, held as stretches of its sentence, so that one edit fits both claim and passage."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from mutacon.english.passage import Passage, touches_code
from mutacon.english.repair import apply_edits
from mutacon.english.sentence import Sentence, bounds
from mutacon.english.spelling import upper_first
from mutacon.records import Edit, Extent, splice

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

Shape = Literal["main", "conjunct", "relative", "apposition", "embedded"]
_TERM = re.compile(r"\d|\.\w")
_NO_SPACE_BEFORE = re.compile(r"[,;:.)](?!\w)|['’](?:s|ll|re|ve|d)\b")


@dataclass(frozen=True, eq=False)
class Claim:
    """`parts` are tokens of the sentence, by index, and words that the cutter put in.

    `head` is the clause's verb, or the describing noun of an apposition. `subject` is the word that
    names the subject: for "who" or a named "he", it is the noun that the pronoun stands for, which
    may lie in an earlier sentence.
    """

    passage: Passage
    sentence: Sentence
    head: Token
    subject: Token
    parts: tuple[int | str, ...]
    shape: Shape

    @cached_property
    def words(self) -> frozenset[str]:
        """The words of `tokens`, in lower case."""
        return frozenset(self.sentence.words[index] for index in self.indexes)

    @cached_property
    def tokens(self) -> list[Token]:
        """The words of the sentence that the claim holds, in its own order."""
        return [self.sentence.tokens[part] for part in self.parts if isinstance(part, int)]

    @cached_property
    def indexes(self) -> frozenset[int]:
        return frozenset(part for part in self.parts if isinstance(part, int))

    @cached_property
    def text(self) -> str:
        return self.render()

    @cached_property
    def evidence(self) -> tuple[Extent, ...]:
        """Where the untouched passage says it."""
        words = self.sentence.doc[min(self.indexes) : max(self.indexes) + 1]
        found = [self.passage.extent(words)]
        if self.subject.doc is not self.sentence.doc:
            found.insert(0, self.passage.extent(self.subject))
        return tuple(found)

    def has(self, part: Token | Span) -> bool:
        return part.doc is self.sentence.doc and self.indexes.issuperset(_indexes(part))

    def covers(self, edits: Iterable[Edit]) -> bool:
        """Whether each edit of the sentence lies inside the claim, and leaves its code alone."""
        given = list(edits)
        runs = [run for run in self._runs if isinstance(run, Extent)]
        is_inside = all(any(_lies_in(edit, run) for run in runs) for edit in given)
        return is_inside and not touches_code(self.sentence, given)

    def without(self, *phrases: Token | Span) -> Claim:
        """The claim less these words. It follows from this one only in an upward place."""
        gone = {index for phrase in phrases for index in _indexes(phrase)}
        return replace(self, parts=tuple(part for part in self.parts if part not in gone))

    def render(self, edits: Iterable[Edit] = ()) -> str:
        """The claim as a sentence, with edits of its source sentence applied and repaired.

        Raises ValueError for an edit that the claim does not cover.
        """
        given = list(edits)
        if not self.covers(given):
            raise ValueError(f"{given} lies outside the claim")
        pending = list(apply_edits(self.sentence, given)) if given else []
        pieces: list[str] = []
        for run in self._runs:
            if isinstance(run, str):
                pieces.append(run)
                continue
            own = [edit for edit in pending if _lies_in(edit, run)]
            pending = [edit for edit in pending if edit not in own]
            pieces.append(self._edited(run, own, is_first=not pieces))
        return self.finish(*pieces)

    def finish(self, *pieces: str) -> str:
        """The pieces as one sentence, with its capital and its full stop."""
        spaced = (p if _NO_SPACE_BEFORE.match(p) else f" {p}" for p in pieces if p)
        text = "".join(spaced).strip(" ,;")
        if text[:1].islower() and not self._opens_with_code(text):
            text = upper_first(text)
        return text if text.endswith((".", ".”", '."')) else f"{text}."

    def _opens_with_code(self, text: str) -> bool:
        """Also true of a term such as "p53", whose case is part of its spelling."""
        words = (word for word in self.sentence.tokens if text.startswith(f"{word.text} "))
        return any(self.sentence.is_code(word) or _TERM.search(word.text) for word in words)

    def _edited(self, run: Extent, edits: list[Edit], *, is_first: bool) -> str:
        start = min([run.start, *(edit.start for edit in edits)])
        end = max([run.end, *(edit.end for edit in edits)])
        shifted = [replace(edit, start=edit.start - start, end=edit.end - start) for edit in edits]
        text = splice(self.sentence.text[start:end], shifted).strip()
        opener = self.sentence.tokens[self.sentence.first_word]
        if not is_first and start == opener.idx and self.sentence.moved_text(opener) != opener.text:
            return text[:1].lower() + text[1:]
        return text

    @cached_property
    def _runs(self) -> list[Extent | str]:
        """The parts, with neighbouring tokens joined into stretches of the sentence's text."""
        runs: list[Extent | str] = []
        previous: int | str = ""
        for part in self.parts:
            if isinstance(part, str):
                runs.append(part)
            else:
                start, end = bounds(self.sentence.tokens[part])
                if previous == part - 1 and isinstance(last := runs[-1], Extent):
                    runs[-1] = Extent(last.start, end)
                else:
                    runs.append(Extent(start, end))
            previous = part
        return runs


def _indexes(part: Token | Span) -> range:
    return range(part.i, part.i + 1) if hasattr(part, "i") else range(part.start, part.end)


def _lies_in(edit: Edit, run: Extent) -> bool:
    """A deletion may take the space beside the run along."""
    start, end = edit.start + edit.old.startswith(" "), edit.end - edit.old.endswith(" ")
    return run.start <= start and end <= run.end
