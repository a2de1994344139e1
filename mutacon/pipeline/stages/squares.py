"""The eight rows of a square."""

from mutacon.pipeline.stages.shard import Row
from mutacon.records import CONTRADICTION, ENTAILMENT

ROWS_PER_SQUARE = 8


def square_pairs(square: Row) -> list[tuple[str, str, str]]:
    """(premise, hypothesis, label): each sentence stands once under each label on each side."""
    sides = [
        (square["text"], square["mutant"], CONTRADICTION),
        (square["rewritten_text"], square["rewritten_mutant"], CONTRADICTION),
        (square["text"], square["rewritten_text"], ENTAILMENT),
        (square["mutant"], square["rewritten_mutant"], ENTAILMENT),
    ]
    return [pair for a, b, label in sides for pair in ((a, b, label), (b, a, label))]
