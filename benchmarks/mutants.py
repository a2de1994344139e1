"""Counts what the rules make: yield, the mix of strategies, and how far a mutant gives itself away.

A file or folder of text gives its candidates, before the two models. A release folder gives its
released rows.
"""

import argparse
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
from mutacon.pipeline.stages.source import read_source
from mutacon.strategies.mutator import Mutator

STOCK = re.compile(
    r"\b(long (after|before)|fail(s|ed)? to|refuse[sd]?|den(y|ies|ied)|no longer|never|rarely"
    r"|yet to)\b",
    re.IGNORECASE,
)
NOT = re.compile(r"\b(can)?not\b|n['’]t\b", re.IGNORECASE)


class Row(NamedTuple):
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
    arguments = parser.parse_args()
    everything: list[Row] = []
    for path in arguments.paths:
        is_release = (path / "manifest.json").exists()
        rows, sentences = released(path) if is_release else candidates(path, arguments.overrides)
        print(f"\n{path}: {len(rows)} {'released rows' if is_release else 'candidates'}")
        show_yield(rows, sentences)
        show_mix(rows)
        everything += rows
    if len(arguments.paths) > 1:
        print(f"\nAll: {len(everything)} rows")
        show_mix(everything)


def released(folder: Path) -> tuple[list[Row], int]:
    release = Release.open(folder)
    rows = [Row(pair.kind, pair.premise, pair.hypothesis) for pair in release.pairs("default")]
    return rows, release.manifest["source"]["sentences"]


def candidates(path: Path, overrides: Sequence[str]) -> tuple[list[Row], int]:
    settings = run_settings("source=file", f"source.path='{path}'", *overrides)
    with TemporaryDirectory() as scratch:
        found = read_source(settings.source, settings.seed, (), Path(scratch))
        sentences = [row for row in found if "reason" not in row]
    parser = load_parser(settings.parser, settings.cache_path)
    mutator = Mutator(settings.strategies, settings.seed)
    texts, code = [row["text"] for row in sentences], [row["code"] for row in sentences]
    rows = [
        Row(mutant.strategy, mutant.text, mutant.mutant)
        for sentence in read_sentences(parser, texts, code)
        for mutant in mutator.mutate(sentence, capped=True).kept
    ]
    return rows, len(sentences)


def show_yield(rows: list[Row], sentences: int) -> None:
    print(f"  {'sentences':<42}{sentences:>7}")
    print(f"  {'rows a sentence':<42}{len(rows) / max(sentences, 1):>7.2f}")
    show_share("sentences with a row", len({row.text for row in rows}), sentences)


def show_mix(rows: list[Row]) -> None:
    show_share("add a stock phrase", sum(row.adds(STOCK) for row in rows), len(rows))
    either = sum(row.adds(STOCK) or row.adds(NOT) for row in rows)
    show_share('add a stock phrase or "not"', either, len(rows))
    if (accuracy := giveaway_accuracy(rows)) is not None:
        show_share("word n-grams tell a mutant from a source", accuracy, 1)
    for strategy, count in Counter(row.strategy for row in rows).most_common():
        show_share(f"{strategy} ({count})", count, len(rows))


def show_share(name: str, part: float, whole: int) -> None:
    print(f"  {name:<42}{part / max(whole, 1):>7.1%}")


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
