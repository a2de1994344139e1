"""Scores candidates and squares with the NLI model. The release applies the threshold."""

from dataclasses import dataclass
from itertools import islice
from typing import ClassVar

from mutacon.core.config.run import RunSettings
from mutacon.core.schemas import NLI_SCORES
from mutacon.models.devices import placement
from mutacon.models.nli import NliScore, NliScorer
from mutacon.pipeline.stages.shard import SCORED_ON, TOO_LONG, Progress, Shard, rejected
from mutacon.pipeline.stages.squares import ROWS_PER_SQUARE, square_pairs


@dataclass
class ScoreTask:
    name: ClassVar[str] = "score"
    settings: RunSettings

    def __call__(self, shard: Shard, progress: Progress) -> Shard:
        pairs = [(row["text"], row["mutant"]) for row in shard.rows]
        pairs += [(a, b) for square in shard.squares for a, b, _ in square_pairs(square)]
        scores = iter(NliScorer(self.settings.nli, self.settings).score(pairs, progress))
        result, where = Shard(), placement(self.settings)
        result.tallies[SCORED_ON, where.device, where.precision] = len(pairs)
        for row in shard.rows:
            if (score := next(scores)) is None:
                result.rejects.append(rejected(row, TOO_LONG))
            else:
                result.rows.append(row | dict(zip(NLI_SCORES, _values(score), strict=True)))
        for square in shard.squares:
            eight = list(islice(scores, ROWS_PER_SQUARE))
            if None in eight:
                result.square_rejects.append(rejected(square, TOO_LONG))
            else:
                result.squares.append(square | {"scores": [_values(s) for s in eight if s]})
        return result


def _values(score: NliScore) -> list[float]:
    return [score.contradiction, score.neutral, score.entailment]
