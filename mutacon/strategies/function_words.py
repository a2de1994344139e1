"""The shared part of strategies that replace grammatical words listed in a lexicon.

A line gives a `word` (or several, between commas), its `opposite`, the `use` of the word that the
line is about, and further conditions under `when`. Earlier lines are the surer ones. The word `*`
stands for any verb, and one of several opposites is drawn at random. A line with the use `list`
names the words under `opposite`, so that later lines can say `@name` for them.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import TYPE_CHECKING, ClassVar

from mutacon.english import polarity
from mutacon.english.clauses import finite_verb
from mutacon.english.refusals import OTHER_SENSE, OTHER_USE, Reason
from mutacon.english.sentence import Protection
from mutacon.errors import valid_names
from mutacon.records import Edit, LexiconRow
from mutacon.strategies.lexicon.conditions import Conditions, parse_conditions
from mutacon.strategies.lexicon.entries import listed

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

    from mutacon.english.sentence import Sentence

    # The edits that put the opposite in place of the words; none if they are not used that way.
    Use = Callable[[Sentence, Span, str], Sequence[Edit]]


_ANY_VERB = "*"
_EVERYWHERE = frozenset({"the", "a", "an", "and", "its", "his", "her", "their", "these"})
_LIST_NAME = re.compile(r"@\w+")
_SPELT_OUT = {"ca": "can", "wo": "will", "'ll": "will", "’ll": "will", "n't": "not", "n’t": "not"}


@dataclass(frozen=True, slots=True)
class _Entry:
    rank: int
    rest: list[str]
    opposites: list[str]
    use: Use
    conditions: Conditions


class FunctionWords:
    TEST_LEANING = True
    USES: ClassVar[Mapping[str, Use]]
    # Tried in turn for a line that names no use.
    USUAL_USES: ClassVar[tuple[str, ...]]
    # The uses whose words are verbs, listed by lemma.
    VERB_USES: ClassVar[tuple[str, ...]] = ()
    EDITABLE: ClassVar[Protection] = Protection.COMPOUND

    def __init__(self, *, lexicons: Sequence[LexiconRow]) -> None:
        self._entries: dict[str, list[_Entry]] = {}
        self._verbs: dict[str, list[_Entry]] = {}
        for rank, row in enumerate(_with_lists_written_out(lexicons)):
            words, opposites = listed(row.cells.get("word", "")), self.opposites(row)
            if not (words and opposites):
                raise row.error("fill in the columns word and opposite.")
            try:
                conditions = parse_conditions(row.cells.get("when", ""))
            except ValueError as error:
                raise row.error(str(error)) from error
            for use in map(str.lower, listed(row.cells.get("use", "")) or self.USUAL_USES):
                if use not in self.USES:
                    raise row.error(f"unknown use '{use}'. {valid_names(use, self.USES)}")
                index = self._verbs if use in self.VERB_USES else self._entries
                for first, *rest in (word.lower().split() for word in words):
                    entry = _Entry(rank, rest, opposites, self.USES[use], conditions)
                    index.setdefault(first, []).append(entry)

    def opposites(self, row: LexiconRow) -> list[str]:
        return listed(row.cells.get("opposite", ""))

    def propose(self, sentence: Sentence, rng: Random) -> Iterator[Sequence[Edit]]:
        """At most one mutant for each place: that of the first line that fits."""
        used: set[int] = set()
        for entry, words in sorted(self._matches(sentence), key=lambda match: match[0].rank):
            if words.start in used:
                continue
            if not entry.conditions.hold(words):
                _note(sentence, words, OTHER_SENSE)
                continue
            editable = self.EDITABLE | Protection.IDIOM if entry.rest else self.EDITABLE
            if any(sentence.is_protected(word, allow=editable) for word in words):
                continue
            opposites = entry.opposites
            if len(opposites) > 1:
                opposites = [new for new in opposites if new.lower() not in sentence.text.lower()]
                opposites = [rng.choice(opposites)] if opposites else []
            if opposites and (edits := entry.use(sentence, words, opposites[0])):
                used.update(range(words.start, words.end))
                yield edits
            else:
                _note(sentence, words, OTHER_USE)

    def _matches(self, sentence: Sentence) -> Iterator[tuple[_Entry, Span]]:
        words = [_SPELT_OUT.get(word, word) for word in sentence.words]
        for index, word in enumerate(words):
            if word not in self._entries:
                continue
            alone = sentence.doc[index : index + 1]
            for entry in self._entries[word]:
                if not entry.rest:
                    yield entry, alone
                elif words[index + 1 : (end := index + 1 + len(entry.rest))] == entry.rest:
                    yield entry, sentence.doc[index:end]
        if self._verbs:
            for verb, role in zip(sentence.tokens, sentence.roles, strict=True):
                if role in ("ROOT", "relcl", "conj") and verb.tag_.startswith("VB"):
                    alone = sentence.doc[verb.i : verb.i + 1]
                    for key in (verb.lemma_.lower(), _ANY_VERB):
                        for entry in self._verbs.get(key, ()):
                            yield entry, alone


def _note(sentence: Sentence, words: Span, reason: Reason) -> None:
    """Nobody wonders why "the" was passed over."""
    if sentence.words[words.start] not in _EVERYWHERE:
        sentence.refuse(words, reason)


def _with_lists_written_out(rows: Sequence[LexiconRow]) -> Iterator[LexiconRow]:
    lists: dict[str, str] = {}
    for row in rows:
        cells = {
            column: _LIST_NAME.sub(lambda name: lists.get(name[0], name[0]), cell)
            for column, cell in row.cells.items()
        }
        if cells.get("use", "").lower() == "list":
            lists[row.cells.get("word", "")] = cells.get("opposite", "").replace(" ", "")
        elif "@" in cells.get("word", ""):
            raise row.error(f"no earlier line with the use 'list' defines {cells['word']}.")
        else:
            yield replace(row, cells=cells)


def medial_verb(adverb: Span) -> Token | None:
    """The verb, if the adverb has the usual place in its verb group: "is often used"."""
    doc = adverb.doc
    if adverb.start == 0 or adverb.end == len(doc):
        return None
    previous, following = doc[adverb.start - 1], doc[adverb.end]
    if previous.is_punct or following.is_punct or previous.pos_ in ("ADV", "ADP", "DET"):
        return None
    if previous.pos_ == "VERB" and following.tag_ == "VBN" and following.dep_ != "ROOT":
        return None
    if previous.lemma_ == "be" and previous.dep_ not in ("aux", "auxpass"):
        return previous
    is_before_verb = following.pos_ in ("VERB", "AUX") and following.dep_ != "amod"
    if not is_before_verb:
        return None
    return following.head if following.dep_ in ("aux", "auxpass") else following


def into_verb_group(sentence: Sentence, verb: Token, adverb: str) -> list[Edit]:
    """Edits that put a negative adverb in its usual place, or in the place of "also"."""
    finite = finite_verb(verb)
    if finite is None:
        return []
    comes_first = finite == verb and verb.lemma_ != "be"
    place = verb.i - 1 if comes_first else finite.i + 1
    also = [word for word in sentence.tokens[place : place + 1] if word.lower_ == "also"]
    if not polarity.is_plain_claim(sentence, verb, also):
        return []
    if also:
        return [sentence.replace(also[0], adverb)]
    if comes_first:
        return [sentence.insert_before(verb, adverb)]
    return [sentence.insert_after(finite, adverb)]
