"""Counts a corpus's words, and how often a lexicon lists them or a strategy edits them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from mutacon.strategies.lexicon.entries import listed

if TYPE_CHECKING:
    from mutacon.english.sentence import Sentence
    from mutacon.records import LexiconRow, Mutant

PARTS_OF_SPEECH = {"ADJ": "adj", "ADV": "adv", "VERB": "verb", "NOUN": "noun"}
Word = tuple[str, str]  # a part of speech and a lemma


def listed_words(rows: Iterable[LexiconRow]) -> set[Word]:
    """The single words that lines with an `opposite` lead from, under each part of speech."""
    words = set()
    for row in rows:
        cells = row.cells
        if not cells.get("opposite") or cells.get("use") == "list":
            continue
        is_two_way = "use" not in cells and cells.get("direction", "").lower() != "forward"
        lemmas = listed(cells.get("word", "")) + (listed(cells["opposite"]) if is_two_way else [])
        pos = cells.get("pos", "").lower()
        parts = [pos] if pos in PARTS_OF_SPEECH.values() else PARTS_OF_SPEECH.values()
        words |= {(part, lemma.lower()) for part in parts for lemma in lemmas}
    return words


@dataclass
class WordCounts:
    sentences: int = 0
    mutated_sentences: int = 0
    seen: Counter[Word] = field(default_factory=Counter)
    edited: Counter[Word] = field(default_factory=Counter)
    examples: dict[Word, str] = field(default_factory=dict)

    def add(self, sentence: Sentence, mutants: list[Mutant]) -> None:
        """Names and unasserted words are left out: no entry would get them edited."""
        self.sentences += 1
        self.mutated_sentences += bool(mutants)
        edits = (edit for mutant in mutants for edit in sentence.typed.as_read(mutant.edits))
        edited = {edit.start for edit in edits if edit.old}
        for token in sentence.tokens:
            pos = PARTS_OF_SPEECH.get(token.pos_)
            if pos is None or not token.is_alpha or token.is_stop:
                continue
            if sentence.is_protected(token) or not sentence.is_asserted(token):
                continue
            word = (pos, token.lemma_.lower())
            self.seen[word] += 1
            self.edited[word] += token.idx in edited
            self.examples.setdefault(word, sentence.text)
