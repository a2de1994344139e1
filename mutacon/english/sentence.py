"""A parsed sentence, with what every strategy needs to know about it worked out once."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from mutacon.english.inflection import is_common_word
from mutacon.english.protection import (
    Protection,
    fixed_phrases,
    is_identifier,
    quotations,
    word_protection,
)
from mutacon.english.refusals import Reason, first_reason
from mutacon.english.scope import Scope, Trigger, Triggers
from mutacon.english.spelling import lower_first, match_case
from mutacon.english.triggers import TriggerTree
from mutacon.english.typed import TypedText
from mutacon.records import Edit

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

__all__ = ["Protection", "Reason", "Scope", "Sentence", "bounds"]


def bounds(part: Token | Span) -> tuple[int, int]:
    """Where a token or span starts and ends, in code points."""
    if hasattr(part, "idx"):
        return part.idx, part.idx + len(part.text)
    return part.start_char, part.end_char


class Sentence:
    """`text` and all positions are those of the plain reading; `typed` holds the untouched text."""

    def __init__(self, doc: Doc, typed: TypedText | None = None) -> None:
        self.doc = doc
        # These lists are much quicker to loop over than `doc`.
        self.tokens: list[Token] = list(doc)
        self.words: list[str] = [token.lower_ for token in self.tokens]
        self.text: str = typed.plain if typed else doc.text
        self.typed = typed or TypedText(self.text, as_it_is=True)
        self._code = self.typed.code
        self._protection: dict[int, Protection] = {}
        self._refused: list[tuple[Reason, Token | Span]] = []

    def refuse(self, part: Token | Span, reason: Reason) -> bool:
        """Note why a rule passes these words over. Returns False, for a guard to return."""
        self._refused.append((reason, part))
        return False

    def no_edits(self, part: Token | Span, reason: Reason) -> list[Edit]:
        """Like `refuse`, for a function that returns edits."""
        self.refuse(part, reason)
        return []

    def require(self, holds: object, part: Token | Span, reason: Reason) -> bool:
        """Whether `holds` is true. If it is not, `reason` is noted."""
        return bool(holds) or self.refuse(part, reason)

    def take_refusals(self) -> list[tuple[Reason, Token | Span]]:
        """What was noted since the last call."""
        taken, self._refused = self._refused, []
        return taken

    @cached_property
    def lemmas(self) -> list[str]:
        return [token.lemma_ for token in self.tokens]

    @cached_property
    def roles(self) -> list[str]:
        """Each token's dependency label."""
        return [token.dep_ for token in self.tokens]

    @cached_property
    def first_word(self) -> int:
        """The index of the token whose capital comes from opening the sentence."""
        return next((t.i for t in self.tokens if any(map(str.isalnum, t.text))), 0)

    def replace(self, part: Token | Span, new: str) -> Edit:
        """Put `new` in its place. Write it as in mid-sentence: the repair step adds capitals."""
        start, end = bounds(part)
        return Edit(start, end, self.text[start:end], new)

    def replace_word(self, part: Token | Span, new: str) -> Edit:
        """Like `replace`, but `new` takes the old word's capitals."""
        return self.replace(part, match_case(new, part.text))

    def insert_before(self, token: Token, words: str) -> Edit:
        return Edit(token.idx, token.idx, "", f"{words} ")

    def insert_after(self, token: Token, words: str) -> Edit:
        end = bounds(token)[1]
        return Edit(end, end, "", f" {words}")

    def delete(self, part: Token | Span) -> Edit:
        """Remove it, with one of the spaces beside it."""
        start, end = bounds(part)
        is_free = start == 0 or not self.text[start - 1].isalnum()
        if is_free and self.text[end : end + 1] == " ":
            end += 1
        elif self.text[start - 1 : start] == " ":
            start -= 1
        return Edit(start, end, self.text[start:end], "")

    def words_under(self, edit: Edit) -> list[Token]:
        """The tokens that the edit changes. An insertion between two changes none."""
        first = max(bisect_right(self._starts, edit.start) - 1, 0)
        found = self.tokens[first : bisect_left(self._starts, edit.end)]
        return [word for word in found if word.idx + len(word) > edit.start]

    def edited_words(self, edits: Iterable[Edit]) -> list[Token]:
        return [word for edit in edits for word in self.words_under(edit)]

    @cached_property
    def _starts(self) -> list[int]:
        return [token.idx for token in self.tokens]

    def moved_text(self, part: Token | Span) -> str:
        """Its text as it would stand in mid-sentence."""
        start, end = bounds(part)
        first = self.doc[self.first_word]
        if start != first.idx or self._keeps_capital(first):
            return self.text[start:end]
        return lower_first(self.text[start:end])

    def _keeps_capital(self, word: Token) -> bool:
        if word.lower_ in ("the", "a", "an"):
            return word.ent_type_ == "WORK_OF_ART"
        if word.text == "I" or word.ent_type_ in ("NORP", "LANGUAGE"):
            return True
        if word.dep_ in ("nmod", "amod", "compound") and not word.ent_type_ and word.is_title:
            return self.tokens[min(word.i + 1, word.head.i)].is_title
        # The tagger misses rare names, but the dictionary lacks them too.
        is_rare = word.tag_ == "NN" and word.dep_ != "compound" and not is_common_word(word.text)
        return is_rare or Protection.NAME in self.protection(word)

    def protection(self, token: Token) -> Protection:
        """Every reason to leave the word alone."""
        index = token.i
        found = self._protection.get(index)
        if found is None:
            found = word_protection(token, self.text, self.first_word)
            if index in self._fixed_phrases:
                found |= self._fixed_phrases[index]
            if self.is_code(token):
                found |= Protection.CODE
            if index in self._quoted:
                found |= Protection.QUOTATION
            self._protection[index] = found
        return found

    def is_code(self, token: Token) -> bool:
        """Whether it is inline code or an identifier, which no edit may touch."""
        is_marked = any(start <= token.idx < end for start, end in self._code)
        return is_marked or is_identifier(token, self.text)

    def is_protected(self, token: Token, allow: Protection = Protection.NONE) -> bool:
        """Whether the word is part of a name, quotation, compound or idiom, other than `allow`."""
        found = self.protection(token)
        if found in allow:
            return False
        self.refuse(token, first_reason(found, allow))
        return True

    def triggers(self, token: Token) -> Triggers:
        """Each reason why the word is not asserted, with the word that brings it."""
        found = self._tree.triggers(token)
        return (*found, Trigger(Scope.QUOTED)) if token.i in self._quoted else found

    def scope(self, token: Token, ignoring: Iterable[Token] = ()) -> Scope:
        """The reasons why the word is not asserted, less those that it or `ignoring` bring.

        So "may" in "It may rain" has no scope, and "rain" has POSSIBILITY.
        """
        scope = Scope.NONE
        if triggers := self.triggers(token):
            sources = [word.i for word in (token, *ignoring)]
            for trigger in triggers:
                if trigger.source not in sources:
                    scope |= trigger.scope
        return scope

    def is_asserted(
        self, token: Token, allow: Scope = Scope.NONE, ignoring: Iterable[Token] = ()
    ) -> bool:
        """Whether the sentence commits itself to this word, but for the reasons in `allow`."""
        found = self.scope(token, ignoring)
        return found in allow or self.refuse(token, first_reason(found, allow))

    @cached_property
    def parser_slip(self) -> Scope:
        """FRAGMENT if this looks like a good sentence whose main verb the parser may have lost."""
        tags = " ".join(word.tag_ for word in self.tokens)
        # "The flag defaults to true" is tagged like "the flag colours".
        has_verb = any(tag in tags for tag in ("VBD", "VBZ", "VBN", "NN NNS IN", "NN NNS TO"))
        return Scope.FRAGMENT if has_verb and self.words[-1] == "." else Scope.NONE

    @cached_property
    def _fixed_phrases(self) -> dict[int, Protection]:
        return fixed_phrases(self.doc, self.words)

    @cached_property
    def _quoted(self) -> set[int]:
        return {index for ends in quotations(self.doc, self.words) for index in range(*ends)}

    @cached_property
    def _tree(self) -> TriggerTree:
        return TriggerTree(self.text, self.tokens, self.words)
