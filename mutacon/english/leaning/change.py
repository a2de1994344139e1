"""Works out which words an edit is about, and asks what leans on them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from mutacon.english.frames import position
from mutacon.english.leaning.echoes import echoes
from mutacon.english.leaning.links import Weight, links
from mutacon.english.refusals import Reason
from mutacon.english.wordlists import word_lists
from mutacon.records import Edit

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.sentence import Sentence

_CUES = word_lists("leaning")


class Change(list[Edit]):
    """The edits of one mutant, with what their strategy knows about them.

    A detail, such as a side, a date or a kind, is no part of the sentence's argument, so only
    its repeats count. `rivals` are the words that count as repeats; by default the old and new.
    """

    def __init__(
        self,
        edits: Iterable[Edit],
        *,
        is_detail: bool = False,
        rivals: frozenset[str] | None = None,
    ) -> None:
        super().__init__(edits)
        self.is_detail = is_detail
        self.rivals = rivals


class Lean(NamedTuple):
    """`word` is edited, and `support` shows the part that leans on it."""

    reason: Reason
    word: Token
    support: Token


def what_leans(sentence: Sentence, edits: Sequence[Edit]) -> Lean | None:
    """The first part of the sentence that would clash with these edits, if there is one."""
    change = edits if isinstance(edits, Change) else Change(edits)
    edited = [word for edit in change for word in _words_at(sentence, edit)]
    if not edited:
        return None
    word = min(edited, key=lambda token: (token.is_punct, sum(1 for _ in token.ancestors)))
    weight = _weight(change, word, edited)
    is_detail = weight is Weight.DETAIL
    found = next(echoes(sentence, change, edited, change.rivals, is_detail=is_detail), None)
    if found is None and not is_detail:
        found = next(links(sentence, word, edited, weight), None)
    return None if found is None else Lean(found[0], word, found[1])


def stands_free(sentence: Sentence, edits: Sequence[Edit]) -> bool:
    """Whether nothing leans on the edited part. If something does, the reason is noted."""
    return _is_free(sentence, what_leans(sentence, edits))


def claim_stands_free(sentence: Sentence, verb: Token, ignoring: Iterable[Token] = ()) -> bool:
    """The same, for a denial of the verb's whole claim."""
    found = next(links(sentence, verb, [verb, *ignoring], Weight.EVENT), None)
    return _is_free(sentence, found and Lean(found[0], verb, found[1]))


def _is_free(sentence: Sentence, lean: Lean | None) -> bool:
    if lean is None:
        return True
    name, phrase = lean.reason
    return sentence.refuse(lean.word, Reason(name, f"{phrase} (at '{lean.support.text}')"))


def _weight(change: Change, word: Token, edited: list[Token]) -> Weight:
    if change.is_detail or all(token.like_num for token in edited):
        return Weight.DETAIL
    if any(token.dep_ == "quantmod" for token in edited):
        return Weight.QUALITY
    said = {part for edit in change for part in f"{edit.old} {edit.new}".lower().split()}
    if word.pos_ in ("VERB", "AUX") or not _CUES["denying"].isdisjoint(said):
        return Weight.EVENT
    if word.dep_ not in ("amod", "advmod", "compound") or len(change) > 1:
        return Weight.QUALITY
    place = position(word)
    verdicts = _CUES["judging" if place == "object" else "scale_worth"]
    is_verdict = word.lemma_ in verdicts or word.tag_ in ("JJR", "JJS", "RBR", "RBS")
    return Weight.QUALITY if is_verdict or place in ("predicative", "nominal") else Weight.MODIFIER


def _words_at(sentence: Sentence, edit: Edit) -> list[Token]:
    """An insertion changes no word, and is about the one after it."""
    following = (word for word in sentence.tokens if word.idx >= edit.start)
    return sentence.words_under(edit) or [next(following, sentence.tokens[-1])]
