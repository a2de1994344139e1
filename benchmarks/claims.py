"""Coverage, kinds, leaks and speed of `claims` and `challenge`.

python benchmarks/claims.py domains/ --rows rows.jsonl --speed

Each JSON-lines file and each subfolder of the folder is one domain. As many passages are drawn from
each, and `claims.max_share` is applied to all of them together, as in a release.
"""

import argparse
import json
import math
import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from commands import measure, measure_run
from common import run_settings

from mutacon.analysis.audit.examples import AuditRow
from mutacon.analysis.audit.linear import ngram_learner, overlap_learner
from mutacon.analysis.audit.prediction import Learner
from mutacon.challenge.maker import ClaimMaker, Made
from mutacon.challenge.reading import Extents, parse_passages
from mutacon.challenge.rows import Group
from mutacon.challenge.sequels import adds_a_sentence
from mutacon.core.quiet import silence_libraries
from mutacon.models.parser import PARSER_BATCH, load_parser, parser_folder
from mutacon.pipeline.release.kind_cap import Mix, quotas
from mutacon.pipeline.sources.sharding import source_rows
from mutacon.records import LABELS

CONFIGS = {"claims": "target", "challenge": "context"}  # the side that varies
Text = tuple[str, Extents, Extents]
_LONG = 3  # sentences of a passage that counts towards coverage
_PARSE = f"""
import json, sys, spacy
texts = (json.loads(line)["text"] for line in open(sys.argv[2], encoding="utf-8"))
for _ in spacy.load(sys.argv[1]).pipe(texts, batch_size={PARSER_BATCH}): pass
"""


class Result(NamedTuple):
    domain: str
    sentences: int
    made: Made


class Placed(NamedTuple):
    """A group, the number of its passage, and its place among that passage's groups."""

    passage: int
    order: int
    pairs: Group


def domains(folder: Path) -> list[Path]:
    found = sorted(p for p in folder.glob("*") if p.is_dir() or p.suffix == ".jsonl")
    if not found:
        raise SystemExit(f"{folder} must be a folder with a .jsonl file or a folder a domain.")
    return found


def read_passages(source: Path, overrides: Sequence[str]) -> list[Text]:
    """The passages that a run would read, in one fixed random order."""
    settings = run_settings("source=file", f"source.path='{source}'", *overrides)
    with source_rows(settings, with_passages=True) as rows:
        found = {row["text"]: row for row in rows if "sentences" in row}
    return [
        (
            text,
            *([(e["start"], e["end"]) for e in found[text][key]] for key in ("sentences", "code")),
        )
        for text in random.Random(0).sample(sorted(found), len(found))
    ]


def capped(groups: Sequence[Placed], max_share: float | None) -> list[Placed]:
    by_mix: dict[Mix, list[Placed]] = defaultdict(list)
    for group in random.Random(0).sample(groups, len(groups)):
        by_mix[Mix(tuple(sorted(p.kind for p in group.pairs)), group.order == 0)].append(group)
    counts = {mix: len(members) for mix, members in by_mix.items()}
    kept = quotas(counts, max_share or 1) or counts
    return sorted(group for mix, quota in kept.items() for group in by_mix[mix][:quota])


def leaks(groups: Sequence[Placed], side: str) -> tuple[float, ...]:
    """The accuracy of the audit's n-grams of one side, and of its word overlap."""
    rows = [(group.passage, pair) for group in groups for pair in group.pairs]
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


def report(config: str, results: Sequence[Result], groups: Sequence[Placed]) -> None:
    print(f"\n{config:<12}passages of 3+  with a group  uncapped   rows  n-grams  overlap")
    covered = {group.passage for group in groups}
    for name in [*dict.fromkeys(one.domain for one in results), "all"]:
        own = {at for at, one in enumerate(results) if name in (one.domain, "all")}
        long = {at for at in own if results[at].sentences >= _LONG}
        uncapped = {at for at in long if results[at].made.groups[config]}
        shares = (len(some) / max(len(long), 1) for some in (long & covered, uncapped))
        some = [group for group in groups if group.passage in own]
        print(
            f"{name:<12}{len(long):>14}"
            + "{:>14.0%}{:>10.0%}".format(*shares)
            + f"{len(LABELS) * len(some):>7}"
            + "{:>9.1%}{:>9.1%}".format(*leaks(some, CONFIGS[config]))
        )
    _print_shares("kinds", Counter(pair.kind for group in groups for pair in group.pairs))
    added = [g for g in groups if any(adds_a_sentence(pair.premise_edits) for pair in g.pairs)]
    if added:
        own = (long & covered) - {group.passage for group in added}
        print(
            f"{len(added) / len(groups):.0%} of the groups have an added sentence; "
            f"without them, {len(own) / len(long):.0%} of the passages have a group"
        )
    missing = (one.made.missing.get(config) for one in results if one.sentences >= _LONG)
    _print_shares("no group", Counter(filter(None, missing)))


def _print_shares(title: str, counts: Counter[str]) -> None:
    shares = (f"{name} {count / counts.total():.0%}" for name, count in counts.most_common())
    print(f"{title}: {', '.join(shares)}")


def write_rows(path: Path, results: Sequence[Result], groups: dict[str, list[Placed]]) -> None:
    with path.open("w", encoding="utf-8") as file:
        for config, placed in groups.items():
            for passage, order, pairs in placed:
                group_id = f"{config}-{passage}-{order}"
                where = {"domain": results[passage].domain, "config": config, "passage": passage}
                for pair in pairs:
                    names = {"group_id": group_id, "id": f"{group_id}-{pair.label}"}
                    print(json.dumps(where | names | asdict(pair)), file=file)


def report_speed(texts: Sequence[str], overrides: Sequence[str]) -> None:
    """Whole processes with one worker each, on a tenth of the passages and on all of them."""
    settings = run_settings(*overrides)
    pipeline = parser_folder(settings.parser, settings.cache_path)
    print("\npassages  CPU seconds  spaCy's parse  ratio  peak MB")
    for some in (texts[::10], texts):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "passages.jsonl")
            file.write_text("".join(json.dumps({"text": t}) + "\n" for t in some), "utf-8")
            parse = measure("-c", _PARSE, pipeline, file).cpu_seconds
            cost = measure_run(
                file, Path(folder, "out"), "experiment=claims", "engine.workers=1", *overrides
            )
        times = f"{cost.cpu_seconds:>13.1f}{parse:>15.1f}{cost.cpu_seconds / parse:>7.2f}"
        print(f"{len(some):>8}{times}{cost.megabytes:>9.0f}", flush=True)


def main() -> None:
    silence_libraries()
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("folder", type=Path)
    arguments.add_argument("--passages", type=int, default=300, help="from each domain (300)")
    arguments.add_argument("--rows", type=Path, help="write the rows here, as JSON lines")
    arguments.add_argument("--speed", action="store_true", help="time a build of every passage")
    arguments.add_argument("--set", dest="overrides", nargs="+", default=[], metavar="KEY=VALUE")
    args = arguments.parse_args()
    settings = run_settings(*args.overrides)
    parser, maker = load_parser(settings.parser, settings.cache_path), ClaimMaker(settings)
    texts = {source.stem: read_passages(source, args.overrides) for source in domains(args.folder)}
    size = min(args.passages, *map(len, texts.values()))
    print(f"{size} passages from each of {len(texts)} domains")
    results = [
        Result(domain, len(passage.sentences), maker.groups(passage))
        for domain, passages in texts.items()
        for passage in parse_passages(parser, passages[:size])
    ]
    groups = {}
    for config in CONFIGS:
        made = [
            Placed(at, order, pairs)
            for at, one in enumerate(results)
            for order, pairs in enumerate(one.made.groups[config])
        ]
        groups[config] = capped(made, settings.claims.max_share)
        report(config, results, groups[config])
    errors = Counter(f"{kind}: {e}" for one in results for kind, e in one.made.errors.items())
    for error, count in errors.most_common():
        print(f"{count} passages raised in {error}")
    if args.rows:
        write_rows(args.rows, results, groups)
    if args.speed:
        report_speed([text for some in texts.values() for text, *_ in some], args.overrides)


if __name__ == "__main__":
    main()
