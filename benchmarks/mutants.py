"""Counts what the rules make: yield, the mix of strategies, and how far a mutant gives itself away.

Each path gets a column. A file or folder of text gives its candidates, before the two models. A
release folder gives its released rows.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from common import run_settings
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline

from mutacon.analysis.audit.examples import tokens
from mutacon.core.quiet import silence_libraries
from mutacon.english.reading import read_sentences
from mutacon.models.parser import load_parser
from mutacon.pipeline.release.folder import Release
from mutacon.pipeline.stages.claims import extents
from mutacon.pipeline.stages.source import read_source
from mutacon.strategies.mutator import Mutator

STOCK = re.compile(
    r"\b(long (after|before)|fail(s|ed)? to|refuse[sd]?|den(y|ies|ied)|no longer|never|rarely"
    r"|yet to)\b",
    re.IGNORECASE,
)
NOT = re.compile(r"\b(can)?not\b|n['’]t\b", re.IGNORECASE)


class Row(NamedTuple):
    domain: str
    strategy: str
    text: str
    mutant: str

    def adds(self, phrase: re.Pattern[str]) -> bool:
        return len(phrase.findall(self.mutant)) > len(phrase.findall(self.text))


def main() -> None:
    silence_libraries()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", type=Path, nargs="+", help="texts, or release folders")
    parser.add_argument("--set", dest="overrides", nargs="+", default=[], metavar="KEY=VALUE")
    parser.add_argument("--write", type=Path, metavar="FILE", help="save the rows as JSON lines")
    arguments = parser.parse_args()
    everything: list[Row] = []
    total = 0
    columns = {}
    for path in arguments.paths:
        is_release = (path / "manifest.json").exists()
        rows, sentences = released(path) if is_release else candidates(path, arguments.overrides)
        columns[domain_of(path)] = figures(rows, sentences)
        everything += rows
        total += sentences
    if len(columns) > 1:
        columns["all"] = figures(everything, total)
    show(columns)
    if arguments.write:
        lines = (json.dumps(row._asdict(), ensure_ascii=False) + "\n" for row in everything)
        arguments.write.write_text("".join(lines), encoding="utf-8")


def domain_of(path: Path) -> str:
    """Every build calls its folder "release", so that one goes by the name of the build."""
    return path.resolve().parent.name if path.name == "release" else path.stem


def released(folder: Path) -> tuple[list[Row], int]:
    release, domain = Release.open(folder), domain_of(folder)
    pairs = release.pairs("default")
    rows = [Row(domain, pair.kind, pair.premise, pair.hypothesis) for pair in pairs]
    return rows, release.manifest["source"]["sentences"]


def candidates(path: Path, overrides: Sequence[str]) -> tuple[list[Row], int]:
    settings = run_settings("source=file", f"source.path='{path}'", *overrides)
    with TemporaryDirectory() as scratch:
        found = read_source(settings.source, settings.seed, (), Path(scratch))
        sentences = [row for row in found if "reason" not in row]
    parser = load_parser(settings.parser, settings.cache_path)
    mutator = Mutator(settings.strategies, settings.seed)
    texts = [row["text"] for row in sentences]
    code = [extents(row, "code") for row in sentences]
    rows = [
        Row(domain_of(path), mutant.strategy, mutant.text, mutant.mutant)
        for sentence in read_sentences(parser, texts, code)
        for mutant in mutator.mutate(sentence, capped=True).kept
    ]
    return rows, len(sentences)


def figures(rows: list[Row], sentences: int) -> dict[str, str]:
    counts = Counter(row.strategy for row in rows)
    either = sum(row.adds(STOCK) or row.adds(NOT) for row in rows)
    accuracy = giveaway_accuracy(rows)
    return {
        "sentences": str(sentences),
        "rows": str(len(rows)),
        "rows a sentence": f"{len(rows) / max(sentences, 1):.2f}",
        "sentences with a row": share(len({row.text for row in rows}), sentences),
        "add a stock phrase": share(sum(row.adds(STOCK) for row in rows), len(rows)),
        'add a stock phrase or "not"': share(either, len(rows)),
        "number changes": share(counts["number_change"], len(rows)),
        "n-grams tell the mutant": "-" if accuracy is None else f"{accuracy:.1%}",
        **{strategy: str(count) for strategy, count in sorted(counts.items())},
    }


def share(part: int, whole: int) -> str:
    return f"{part / max(whole, 1):.1%}"


def show(columns: dict[str, dict[str, str]]) -> None:
    print(" " * 28 + "".join(f"{domain:>12}" for domain in columns))
    for name in max(columns.values(), key=len):
        cells = (column.get(name, "0") for column in columns.values())
        print(f"{name:<28}" + "".join(f"{cell:>12}" for cell in cells))


def giveaway_accuracy(rows: list[Row]) -> float | None:
    """The audit's n-gram model on each row's two sentences, in folds by source. Chance is 50%."""
    audit = run_settings().audit
    if len({row.text for row in rows}) < 2 * audit.folds:
        return None
    ngrams = CountVectorizer(
        tokenizer=tokens,
        token_pattern=None,
        ngram_range=(1, audit.ngram.max_n),
        min_df=audit.ngram.min_count,
        binary=True,
    )
    model = make_pipeline(ngrams, LogisticRegression(C=audit.ngram.inverse_penalty, max_iter=200))
    sources = [row.text for row in rows]
    texts, labels = sources + [row.mutant for row in rows], [0] * len(rows) + [1] * len(rows)
    folds = GroupKFold(audit.folds)
    return float(cross_val_score(model, texts, labels, groups=sources * 2, cv=folds).mean())


if __name__ == "__main__":
    main()
