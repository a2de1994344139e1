"""Time and peak memory at one size and at ten times that size.

`source` and `mutate` run on SIZE sentences, and the release and report on ten times SIZE rows.
Both inputs repeat the file's sentences, each with a made-up name of its own, so that the
vocabulary grows faster than that of real text. The rows' scores are random, and every third row
also stands for a group of `claims`.
"""

import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import count, cycle, islice
from pathlib import Path

from commands import Cost, measure, measure_run
from common import argument_parser, run_settings, shuffled_sentences

from mutacon.analysis.report.run import write_run_report
from mutacon.core.hashing import content_id
from mutacon.pipeline.engine.encoding import CANDIDATE_TABLES, CLAIM_TABLES, encode
from mutacon.pipeline.engine.store import FinishedStage, StageDraft, shard_name
from mutacon.pipeline.release.build import build_release
from mutacon.pipeline.runner import SHARDED_STAGES
from mutacon.pipeline.stages.shard import Row, Shard
from mutacon.records import LABELS

_AS_LETTERS = str.maketrans("0123456789", "aeioukmnrt")
_RELEASE_ONLY = "--release-only"


def main() -> None:
    arguments = argument_parser(__doc__, 10_000, "sentences").parse_args()
    sentences = shuffled_sentences(arguments.sentences)

    def source_and_mutate(size: int, folder: Path) -> Cost:
        text = folder / "text.txt"
        text.write_text("\n".join(islice(_distinct(sentences), size)), encoding="utf-8")
        return measure_run(text, folder / "out", "stop_after=mutate", *arguments.overrides)

    def release_and_report(size: int, folder: Path) -> Cost:
        _write_scored_stage(sentences, size, folder)
        return measure(__file__, _RELEASE_ONLY, folder)

    _compare(source_and_mutate, arguments.size)
    _compare(release_and_report, 10 * arguments.size)


def _compare(work: Callable[[int, Path], Cost], small: int) -> None:
    costs = []
    for size in (small, 10 * small):
        with tempfile.TemporaryDirectory() as folder:
            cost = work(size, Path(folder))
        print(f"{work.__name__} {size:>9,}: {cost.seconds:6.1f} s {cost.megabytes:6.0f} MB")
        costs.append(cost)
    time, memory = (large / little for little, large in zip(*costs, strict=True))
    print(f"  {time:.1f}x the time, {memory:.2f}x the memory", flush=True)


def _distinct(sentences: list[str]) -> Iterator[str]:
    for number, text in zip(count(), cycle(sentences)):
        yield f"{text[:-1]} near B{str(number).translate(_AS_LETTERS)}."


def _write_scored_stage(sentences: list[str], size: int, folder: Path) -> None:
    settings, rng = run_settings(), random.Random(0)
    strategies = settings.enabled_strategies

    def row(text: str) -> Row:
        return {
            "text": text,
            "mutant": f"Not {text}",
            "strategy": rng.choice(strategies),
            "id": content_id(text, "mutant"),
            "source_id": content_id(text),
            "edits": [{"start": 0, "end": 0, "old": "", "new": "Not "}],
            "grammar_score": -rng.random(),
            "contradiction_score": rng.random() ** 0.2,
        }

    def group(source: Row) -> Iterator[Row]:
        for label in LABELS:
            # The lower of two draws favours the first kinds, so that the cap has work to do.
            kind = min(rng.choices(settings.claims.enabled_kinds[:6], k=2))
            pair = {"premise": source["text"], "hypothesis": f"{label}: {source['mutant']}"}
            made = {"label": label, "kind": kind, "why": "", "premise_edits": [], "evidence": []}
            ids = {"id": content_id(source["id"], label), "group_id": source["id"], "order": 0}
            yield source | pair | made | ids

    rows = map(row, islice(_distinct(sentences), size))
    draft = StageDraft(folder, "score", "benchmark")
    while shard := list(islice(rows, settings.shard_size)):
        claims = [row for source in shard[::3] for row in group(source)]
        encoded = encode(Shard(shard, claims=claims), CANDIDATE_TABLES | CLAIM_TABLES)
        draft.add(shard_name(len(draft.shards)), encoded)
    draft.publish()


def _release_and_report(folder: Path) -> None:
    """The one stage stands in for all four, of which the release reads only the counts."""
    settings = run_settings(f"output_dir={folder}")
    scored = FinishedStage.find(folder / "score", "benchmark")
    assert scored
    build_release(dict.fromkeys(SHARDED_STAGES, scored), settings, verdicts={})
    write_run_report(folder, settings.report, settings.seed)


if __name__ == "__main__":
    if sys.argv[1:2] == [_RELEASE_ONLY]:
        _release_and_report(Path(sys.argv[2]))
    else:
        main()
