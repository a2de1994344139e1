"""Drops the candidates and squares that the grammar model finds ill-formed."""

import heapq
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from mutacon.core.config.models import REWRITE
from mutacon.core.config.run import RunSettings
from mutacon.core.hashing import unit_hash
from mutacon.models.grammar import grammar_scorer
from mutacon.pipeline.stages.shard import TOO_LONG, Progress, Row, Shard, rejected
from mutacon.rewrites.footprint import Footprint, words_in

RANKED_BY = ["source_id", "text", "mutant", "rewritten_text"]


def square_cutoff(squares: Iterable[Row], settings: RunSettings) -> float:
    """The rank below which `balanced.max_squares` of these squares lie."""
    cap = settings.balanced.max_squares
    if cap is None:
        return 1.0
    lowest = heapq.nsmallest(cap + 1, (_rank(square, settings) for square in squares))
    return lowest[cap] if len(lowest) > cap else 1.0


def _rank(square: Row, settings: RunSettings) -> float:
    """A square whose labels word overlap could tell apart ranks after all the others."""
    words = words_in(square["text"])
    mutation, rewrite = (Footprint.of(words, square[key]) for key in ("mutant", "rewritten_text"))
    is_telling = mutation.distance(rewrite) > 0
    return (is_telling + unit_hash(settings.seed, "square", square["source_id"])) / 2


@dataclass
class FilterTask:
    name: ClassVar[str] = "filter"
    settings: RunSettings
    square_cutoff: float

    def __call__(self, shard: Shard, progress: Progress) -> Shard:
        result = Shard()
        scores = self._scores([(row["text"], row["mutant"]) for row in shard.rows], progress)
        by_id = {row["id"]: score for row, score in zip(shard.rows, scores, strict=True)}
        for row in shard.rows:
            row["grammar_score"] = by_id[row["id"]]
            _sort(
                row, self._fault(row["grammar_score"], row["strategy"]), result.rows, result.rejects
            )

        squares: list[Row] = []
        for square in shard.squares:
            fault = None
            if _rank(square, self.settings) >= self.square_cutoff:
                fault = "over_square_cap"
            _sort(square, fault, squares, result.square_rejects)
        scores = self._scores([(square["text"], square["rewritten_text"]) for square in squares])
        for square, score in zip(squares, scores, strict=True):
            square |= {"grammar_score": by_id[square["id"]], "rewrite_grammar_score": score}
            fault = self._fault(square["grammar_score"], square["strategy"])
            _sort(
                square,
                fault or self._fault(score, REWRITE),
                result.squares,
                result.square_rejects,
            )
        return result

    def _scores(
        self, pairs: list[tuple[str, str]], progress: Progress | None = None
    ) -> list[float | None]:
        if self.settings.grammar.kind == "none":
            return [None] * len(pairs)
        return grammar_scorer(self.settings.grammar, self.settings).score(pairs, progress)

    def _fault(self, score: float | None, kind: str) -> str | None:
        if self.settings.grammar.kind == "none":
            return None
        if score is None:
            return TOO_LONG
        return None if score >= self.settings.grammar.threshold_for(kind) else "ungrammatical"


def _sort(row: Row, fault: str | None, kept: list[Row], rejects: list[Row]) -> None:
    if fault:
        rejects.append(rejected(row, fault))
    else:
        kept.append(row)
