"""What a passage is about, by its words."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from mutacon.english.wordlists import word_lists

if TYPE_CHECKING:
    from mutacon.english.claim import Claim
    from mutacon.english.passage import Passage

_SIGNS, _WORDS = word_lists("topics"), word_lists("claims")
_ADDRESSING = frozenset(("you", "your", "user", "privacy", "copyright"))
TOPICS = (*_SIGNS, "general")


@lru_cache(maxsize=1)
def topic_of(passage: Passage) -> str | None:
    """One of `TOPICS`. None if there is too little to tell, or two topics are level."""
    counts = {topic: len(signs & passage.lemmas.keys()) for topic, signs in _SIGNS.items()}
    counts["code"] += 2 * any(sentence.typed.code for sentence in passage.sentences)
    # Accounts and articles speak of agreements and services too, but not to their reader.
    if _ADDRESSING.isdisjoint(passage.lemmas):
        counts["terms"] = min(counts["terms"], 1)
    second, first = sorted(counts.values())[-2:]
    if first == 0:
        return "general"
    return max(counts, key=counts.__getitem__) if first > max(second, 1) else None


def is_of_an_example(claim: Claim) -> bool:
    """ "We" and "the variable" of a tutorial exist only in its example."""
    subject = claim.subject
    is_local = subject.lower_ == "we" or subject.lemma_ in _WORDS["in_an_example"]
    is_local |= subject.lemma_ in ("function", "module") and subject.left_edge.pos_ == "DET"
    return (is_local or claim.head.lemma_ == "define") and topic_of(claim.passage) in ("code", None)
