"""What the rules make of the sample. After reading the diff: `python tests/snapshot.py`."""

from importlib.resources import files
from pathlib import Path

from mutacon.core.config.compose import load_settings
from mutacon.core.config.run import CONFIG_NAME, RunSettings
from mutacon.core.hashing import content_id
from mutacon.pipeline.stages.mutate import MutateTask
from mutacon.pipeline.stages.shard import Shard, no_progress

SNAPSHOT = Path(__file__).with_name("snapshot.tsv")


def current_lines():
    sample = files("mutacon.pipeline.sources").joinpath("sample.txt").read_text(encoding="utf-8")
    rows = [{"text": text, "source_id": content_id(text)} for text in sample.splitlines()]
    settings = load_settings(RunSettings, CONFIG_NAME, ["experiment=extended"])
    made = MutateTask(settings)(Shard(rows), no_progress)
    mutants = ("id", "strategy", "text", "mutant")
    squares = ("group_id", "rewrite", "rewritten_text", "rewritten_mutant")
    return [
        "\t".join(row[column] for column in columns)
        for table, columns in ((made.rows, mutants), (made.squares, squares))
        for row in table
    ]


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join(current_lines()) + "\n", encoding="utf-8")
