"""Cuts the short, self-contained claims that a passage asserts."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from mutacon.english.claim import Claim
from mutacon.english.clauses import child
from mutacon.english.passage import Passage


@dataclass
class Cuts:
    """The claims, and how many clauses were passed over for each reason."""

    claims: list[Claim] = field(default_factory=list)
    refusals: Counter[str] = field(default_factory=Counter)


def cut_claims(passage: Passage, max_words: int = 25) -> Cuts:
    cuts = Cuts()
    for sentence in passage.sentences:
        root = next((word for word in sentence.tokens if word.dep_ == "ROOT"), None)
        subject = None if root is None else child(root, "nsubj", "nsubjpass")
        if root is None or subject is None or sentence.words[-1] != ".":
            cuts.refusals["not_a_statement"] += 1
        elif len(sentence.tokens) > max_words:
            cuts.refusals["too_long"] += 1
        else:
            parts = tuple(range(len(sentence.tokens) - 1))
            cuts.claims.append(Claim(passage, sentence, root, subject, parts, "main"))
    return cuts
