"""Finds a supported and a contradicted row that share one of their two texts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from mutacon.records import CONTRADICTION, ENTAILMENT, NOT_ENTAILMENT, Pair


def shares_claim(row: Pair) -> bool:
    """Whether the passage varies within the row's group, and the claim stays."""
    return row.config == "challenge"


def find_triplets(rows: Sequence[Pair]) -> Iterator[tuple[int, int]]:
    """Their positions. In a file with two labels, an unsupported row stands for the second."""
    sides: dict[tuple[object, ...], tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for position, row in enumerate(rows):
        if row.label in (ENTAILMENT, CONTRADICTION, NOT_ENTAILMENT):
            anchor = row.hypothesis if shares_claim(row) else row.premise
            sides[row.config, row.group_id, anchor][row.label != ENTAILMENT].append(position)
    for supported, contradicted in sides.values():
        yield from zip(supported, contradicted, strict=False)
