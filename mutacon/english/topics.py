"""What a passage is about, by its words."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from mutacon.english.wordlists import word_lists

if TYPE_CHECKING:
    from mutacon.english.passage import Passage

_SIGNS = word_lists("topics")
TOPICS = (*_SIGNS, "general")


@lru_cache(maxsize=1)
def topic_of(passage: Passage) -> str | None:
    """One of `TOPICS`. None if there is too little to tell, or two topics are level."""
    counts = {topic: len(signs & passage.lemmas.keys()) for topic, signs in _SIGNS.items()}
    counts["code"] += 2 * any(sentence.typed.code for sentence in passage.sentences)
    second, first = sorted(counts.values())[-2:]
    if first == 0:
        return "general"
    return max(counts, key=counts.__getitem__) if first > max(second, 1) else None
