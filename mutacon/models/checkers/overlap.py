"""The baseline of a leaderboard: a checker that only counts words."""

import re

_WORD = re.compile(r"\w+")


def word_overlap(premise: str, hypothesis: str) -> float:
    """The share of the claim's distinct words that the passage has."""
    passage, claim = (set(_WORD.findall(text.casefold())) for text in (premise, hypothesis))
    return len(claim & passage) / len(claim) if claim else 0.0
