"""Minimal test pairs from English text."""

from mutacon.analysis.evaluate.api import evaluate_checker
from mutacon.api import claim_pairs, mutate, score
from mutacon.errors import MutaConError
from mutacon.records import ClaimPair, Edit, Mutant

__all__ = [
    "ClaimPair",
    "Edit",
    "MutaConError",
    "Mutant",
    "claim_pairs",
    "evaluate_checker",
    "mutate",
    "score",
]
