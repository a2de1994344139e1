"""Checks the lexicons, then sets them against the configured source."""

from collections import Counter
from collections.abc import Iterator
from itertools import tee
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mutacon.analysis.coverage.faults import repeated_lines, shared_pairs, unreadable_lines
from mutacon.analysis.coverage.reasons import COLUMNS as REASON_COLUMNS
from mutacon.analysis.coverage.reasons import ReasonCounts
from mutacon.analysis.coverage.settings import LexiconSettings
from mutacon.analysis.coverage.words import PARTS_OF_SPEECH, Word, WordCounts, listed_words
from mutacon.core.files import write_json
from mutacon.core.tables.sheets import write_sheet
from mutacon.core.terminal import print_table, progress_bar, say, warn
from mutacon.english.reading import read_sentences
from mutacon.errors import MutaConError
from mutacon.models.parser import import_spacy_without_torch, load_parser
from mutacon.pipeline.stages.source import read_source
from mutacon.records import LexiconRow
from mutacon.strategies.loading import lexicon_rows
from mutacon.strategies.mutator import Mutator

_COLUMNS = ("word", "pos", "count", "edited", "example")


def check_lexicons(settings: LexiconSettings) -> None:
    folder = settings.output_dir / "lexicon"
    rows, warnings = _read_checked(settings)
    for warning in warnings:
        warn(warning)
    lines = {name: len(own) for name, own in rows.items()}
    print_table("Lexicons: every line can be read", ("strategy", "lines"), lines.items())

    left_out: Counter[str] = Counter()
    counts, reasons = _count(settings, left_out)
    listed = listed_words(row for own in rows.values() for row in own)
    frequent = [word for word, count in counts.seen.most_common() if count >= settings.min_count]
    uncovered = [word for word in frequent if word not in listed]
    _write_words(folder / "uncovered.csv", uncovered, counts)
    _write_words(folder / "covered.csv", [word for word in frequent if word in listed], counts)
    write_sheet(folder / "refusals.csv", REASON_COLUMNS, reasons.rows())
    coverage = {pos: _coverage(counts, listed, pos) for pos in PARTS_OF_SPEECH.values()}
    metrics = {
        "lines": lines,
        "warnings": warnings,
        "sentences": counts.sentences,
        "sentences_with_a_mutant": counts.mutated_sentences,
        "left_out": dict(left_out),
        "coverage": coverage,
        "refusals": reasons.by_strategy(),
    }
    write_json(folder / "metrics.json", metrics)

    print_table(
        f"Words in {counts.sentences} sentences, {counts.mutated_sentences} with a mutant",
        ("part of speech", "occurrences", "share listed", "share edited"),
        ((pos, *figures.values()) for pos, figures in coverage.items()),
    )
    print_table(
        "The commonest reasons to pass a word over",
        ("strategy", "reason", "words", "for example"),
        reasons.commonest(settings.top),
    )
    say(f"All of them, each with a sentence, are in {folder / 'refusals.csv'}.")
    say("\nThe most frequent words that no lexicon lists")
    for pos in coverage:
        top = [word for word in uncovered if word[0] == pos][: settings.top]
        say(f"  {pos:<5} {', '.join(f'{word[1]} ({counts.seen[word]})' for word in top)}")
    say(f"\nAll of them, each with an example, are in {folder / 'uncovered.csv'}.")


def _read_checked(settings: LexiconSettings) -> tuple[dict[str, list[LexiconRow]], list[str]]:
    """Each strategy's lines, and warnings about them. Raises on lines that cannot be read."""
    strategies = settings.strategies_with_file
    rows = {name: lexicon_rows(rule) for name, rule in strategies.items() if rule.lexicons}
    errors = [
        error
        for name, own in rows.items()
        for error in unreadable_lines(f"strategies.{name}", strategies[name], own)
    ]
    for name, rule in settings.rewrites.items():
        errors += unreadable_lines(f"rewrites.{name}", rule, lexicon_rows(rule))
    if errors:
        raise MutaConError("\n".join(dict.fromkeys(errors)))
    warnings = [warning for own in rows.values() for warning in repeated_lines(own)]
    return rows, list(dict.fromkeys([*warnings, *shared_pairs(strategies, rows)]))


def _sentences(settings: LexiconSettings, left_out: Counter[str]) -> Iterator[dict[str, Any]]:
    with TemporaryDirectory() as scratch:
        for row in read_source(settings.source, settings.seed, (), Path(scratch)):
            if "reason" in row:
                left_out[row["reason"]] += row.get("count", 1)
            else:
                yield row


def _count(settings: LexiconSettings, left_out: Counter[str]) -> tuple[WordCounts, ReasonCounts]:
    mutator = Mutator(settings.strategies_with_file, settings.seed)
    import_spacy_without_torch(settings.parser, settings.cache_path)
    parser = load_parser(settings.parser, settings.cache_path)
    counts, reasons = WordCounts(), ReasonCounts()
    with progress_bar("parse", None, "sentence") as bar:
        texts, code = tee(_sentences(settings, left_out))
        for sentence in read_sentences(
            parser, (row["text"] for row in texts), (row["code"] for row in code)
        ):
            outcome = mutator.mutate(sentence, capped=False)
            counts.add(sentence, outcome.kept)
            reasons.add(sentence.typed.text, outcome)
            bar.update()
    if not counts.sentences:
        raise MutaConError(
            f"The source holds no English sentence (left out: {dict(left_out)}). "
            "Check source.path and source.column."
        )
    return counts, reasons


def _coverage(counts: WordCounts, listed: set[Word], pos: str) -> dict[str, Any]:
    words = [word for word in counts.seen if word[0] == pos]
    total = sum(counts.seen[word] for word in words)
    return {
        "occurrences": total,
        "listed": sum(counts.seen[word] for word in words if word in listed) / max(total, 1),
        "edited": sum(counts.edited[word] for word in words) / max(total, 1),
    }


def _write_words(path: Path, words: list[Word], counts: WordCounts) -> None:
    cells = (
        (word[1], word[0], counts.seen[word], counts.edited[word], counts.examples[word])
        for word in words
    )
    write_sheet(path, _COLUMNS, (dict(zip(_COLUMNS, row, strict=True)) for row in cells))
