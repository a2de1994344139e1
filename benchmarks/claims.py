"""Coverage, kinds and leaks of `claims` and `challenge`, for each source and for all together.

python benchmarks/claims.py wikipedia.jsonl policies/ --rows rows.jsonl
"""

import argparse
import json
import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from operator import attrgetter
from pathlib import Path

from common import run_settings

from mutacon.analysis.audit.examples import AuditRow
from mutacon.analysis.audit.linear import ngram_learner, overlap_learner
from mutacon.analysis.audit.prediction import Learner
from mutacon.challenge.maker import ClaimMaker, Made
from mutacon.challenge.reading import Extents, parse_passages
from mutacon.core.quiet import silence_libraries
from mutacon.models.parser import load_parser
from mutacon.pipeline.sources.sharding import source_rows
from mutacon.records import LABELS, ClaimPair

CONFIGS = {"claims": "target", "challenge": "context"}  # the side that varies
Text = tuple[str, Extents, Extents]


@dataclass
class Result:
    source: str
    sentences: int
    made: Made


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    silence_libraries()
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("sources", type=Path, nargs="+", help="files or folders, one a domain")
    parser.add_argument("--passages", type=int, default=300, help="the most from each source (300)")
    parser.add_argument("--set", dest="overrides", nargs="+", default=[], metavar="KEY=VALUE")
    return parser


def read_passages(source: Path, most: int, overrides: Sequence[str]) -> list[Text]:
    """A fixed random sample of the passages that a run would read."""
    settings = run_settings("source=file", f"source.path='{source}'", *overrides)
    with source_rows(settings, with_passages=True) as rows:
        found = {row["text"]: row for row in rows if "sentences" in row}
    return [
        (
            text,
            *([(e["start"], e["end"]) for e in found[text][key]] for key in ("sentences", "code")),
        )
        for text in random.Random(0).sample(sorted(found), min(most, len(found)))
    ]


def leaks(rows: Sequence[tuple[int, ClaimPair]], side: str) -> tuple[float, ...]:
    """The accuracy of the audit's n-grams of one side, and of its word overlap."""
    examples = [
        AuditRow(
            id=str(at), texts=(pair.premise, pair.hypothesis), label=pair.label, source=str(passage)
        )
        for at, (passage, pair) in enumerate(rows)
    ]
    settings = run_settings().audit
    if len(examples) < settings.min_rows:
        return math.nan, math.nan
    folds = [number % settings.folds for number, _ in rows]

    def accuracy(learn: Learner) -> float:
        right = 0
        for fold in range(settings.folds):
            test = [row for row, own in zip(examples, folds, strict=True) if own == fold]
            train = [row for row, own in zip(examples, folds, strict=True) if own != fold]
            guesses = learn(train)(test).argmax(axis=1) if test else []
            right += sum(
                LABELS[guess] == row.label for guess, row in zip(guesses, test, strict=True)
            )
        return right / len(examples)

    ngrams = ngram_learner(attrgetter(side), LABELS, settings.ngram)
    return accuracy(ngrams), accuracy(overlap_learner(LABELS))


def rows_of(results: Sequence[Result], config: str) -> list[tuple[int, ClaimPair]]:
    groups = ((at, group) for at, one in enumerate(results) for group in one.made.groups[config])
    return [(at, pair) for at, group in groups for pair in group]


def report(results: Sequence[Result]) -> None:
    sources = {one.source: [r for r in results if r.source == one.source] for one in results}
    for config, side in CONFIGS.items():
        print(f"\n{config:<20}passages of 3+  with a group   rows  n-grams  overlap")
        for name, some in [*sources.items(), ("all", list(results))]:
            long = [bool(one.made.groups[config]) for one in some if one.sentences >= 3]
            rows = rows_of(some, config)
            ngrams, shared = leaks(rows, side)
            covered = sum(long) / max(len(long), 1)
            print(
                f"{name:<20}{len(long):>14}{covered:>14.0%}{len(rows):>7}{ngrams:>9.0%}{shared:>9.0%}"
            )
        kinds = Counter(pair.kind for _, pair in rows_of(results, config))
        print(", ".join(f"{kind} {n / kinds.total():.0%}" for kind, n in kinds.most_common()))
    errors = Counter(f"{kind}: {e}" for one in results for kind, e in one.made.errors.items())
    for error, count in errors.most_common():
        print(f"{count} passages raised in {error}")


def lines(results: Sequence[Result]) -> Iterator[str]:
    for at, one in enumerate(results):
        for config, groups in one.made.groups.items():
            for number, group in enumerate(groups):
                where = {
                    "source": one.source,
                    "config": config,
                    "group_id": f"{config}-{at}-{number}",
                }
                yield from (json.dumps({**where, **asdict(pair)}) + "\n" for pair in group)


def main() -> None:
    arguments = argument_parser(__doc__)
    arguments.add_argument("--rows", type=Path, help="write the rows here, as JSON lines")
    args = arguments.parse_args()
    settings = run_settings(*args.overrides)
    parser, maker = load_parser(settings.parser, settings.cache_path), ClaimMaker(settings)
    results = [
        Result(source.stem, len(passage.sentences), maker.groups(passage))
        for source in args.sources
        for passage in parse_passages(parser, read_passages(source, args.passages, args.overrides))
    ]
    report(results)
    if args.rows:
        args.rows.write_text("".join(lines(results)), encoding="utf-8")


if __name__ == "__main__":
    main()
