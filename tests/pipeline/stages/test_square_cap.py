"""Which squares `balanced.max_squares` keeps."""

from mutacon.core.config.compose import load_settings
from mutacon.core.config.run import CONFIG_NAME, RunSettings
from mutacon.pipeline.stages.filter import FilterTask, square_cutoff
from mutacon.pipeline.stages.shard import Shard, no_progress


def square(number, rewritten):
    return {
        "id": str(number),
        "source_id": str(number),
        "strategy": "word_flip",
        "text": "They said that the hall is large.",
        "mutant": "They said that the hall is small.",
        "rewritten_text": rewritten,
    }


def test_squares_that_word_overlap_could_solve_come_last():
    alike = [square(number, "They said that the hall is big.") for number in range(10)]
    shorter = [square(number, "They said the hall is large.") for number in range(10, 30)]
    squares = [*shorter, *alike]
    settings = load_settings(RunSettings, CONFIG_NAME, ["grammar=none", "balanced.max_squares=12"])
    task = FilterTask(settings, square_cutoff(squares, settings))
    kept = task(Shard(rows=[dict(row) for row in squares], squares=squares), no_progress).squares
    assert len(kept) == 12
    assert {row["id"] for row in alike} < {row["id"] for row in kept}
