"""A user's file of pairs: labelled ones, or scored ones as in the published MutaCon dataset."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from mutacon.core.config.table import TableOptions
from mutacon.core.hashing import content_id
from mutacon.core.labels import label_key, standard_label
from mutacon.core.tables.reader import read_table
from mutacon.core.tables.table import Row, Table, name_key
from mutacon.core.terminal import warn
from mutacon.errors import MutaConError
from mutacon.records import CONTRADICTION, ENTAILMENT, LABELS, NOT_ENTAILMENT, Pair

# The `config` of a labelled file's rows. A scored file's are `default` or `disputed`.
LABELLED = "labelled"
LabelMap = Mapping[Any, str] | None

_TEXT_COLUMNS = ("text", "mutant", "strategy")
_SCORE = "contradiction_score"
# In each list, the first name that the file has is taken.
_PREMISES = """premise sentence1 sentence_1 sentence_a text_a text1 evidence context passage
    document doc article grounding source text"""
_HYPOTHESES = """hypothesis sentence2 sentence_2 sentence_b text_b text2 claim statement summary
    response answer output mutant"""
# Under these names, 1 and true have one meaning.
_SUPPORT_FLAGS = ["supported", "faithful", "grounded", "consistent", "entailed", "factual"]
_ERROR_FLAGS = ["hallucinated", "hallucination", "unsupported"]
_LABELS = [
    *("label", "gold_label", "gold", "labels", "verdict", "entailment_judgment"),
    *("relation", "class"),
    *(prefix + name for name in (*_SUPPORT_FLAGS, *_ERROR_FLAGS) for prefix in ("", "is_")),
]
_OPTIONAL = {
    "kind": ("kind", "strategy", "category"),
    "split": ("split",),
    "id": ("id",),
    "source_id": ("source_id",),
    "group_id": ("group_id",),
    "why": ("why",),
    "document": ("source_file",),
}
_TRUTH = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
# How SNLI and MNLI mark a pair on which their annotators did not agree.
_NO_GOLD = ("-", "-1")


@dataclass(frozen=True)
class PairFile:
    """Answers `count` and `pairs` as a release does."""

    path: Path
    rows: Sequence[Pair]

    def count(self, config: str) -> int:
        return sum(row.config == config for row in self.rows)

    def pairs(self, config: str, splits: Sequence[str] | None = None) -> Iterator[Pair]:
        chosen = (row for row in self.rows if row.config == config)
        return (row for row in chosen if splits is None or row.split in splits)


def read_pair_file(
    path: Path, options: TableOptions, threshold: float, labels: LabelMap = None
) -> PairFile:
    """By its labels if it has any, or else by its scores: those below `threshold` are disputed."""
    table = _open(path, options)
    column = table.find_column(*_LABELS)
    is_scored = bool(table.find_column("mutant"))
    if is_scored and column and not labels and not any(_label(row, column, {}) for row in table):
        warn(f"{path}: the column {column} holds no NLI labels, so the scores are used instead.")
        column = None
    if is_scored and not column:
        return PairFile(path, _with_unique_ids(list(_scored(path, options, threshold))))
    return PairFile(path, _labelled(table, labels))


def read_labelled_pairs(path: Path, options: TableOptions, labels: LabelMap = None) -> list[Pair]:
    """Every row, with a unique id. `labels` says what the file's own labels stand for."""
    return _labelled(_open(path, options), labels)


def _open(path: Path, options: TableOptions) -> Table:
    return read_table(path, options, likely=(*_PREMISES.split(), *_HYPOTHESES.split(), *_LABELS))


def _labelled(table: Table, labels: LabelMap) -> list[Pair]:
    hypothesis = _column(table, "hypothesis", _HYPOTHESES.split())
    # Beside a mutant, a column such as `source` or `document` is only carried along.
    premises = ["text"] if name_key(hypothesis) == "mutant" else _PREMISES.split()
    premise = _column(table, "premise", premises)
    column = _column(table, "label", _LABELS)
    found = {field: table.find_column(*names) for field, names in _OPTIONAL.items()}
    meanings = _meanings(labels)
    pairs, without_gold = [], 0
    for row in table:
        label: Any = _label(row, column, meanings)
        if label is None and label_key(row[column]) in _NO_GOLD:
            without_gold += 1
            continue
        if label is None:
            raise _unknown_label(row, column)
        first, second = row[premise].strip(), row[hypothesis].strip()
        if not (first and second):
            raise row.error(f"{premise} or {hypothesis} is empty. Fill it in, or remove the row.")
        given = {field: row[name].strip() for field, name in found.items() if name}
        fields: dict[str, Any] = {field: cell for field, cell in given.items() if cell}
        fields.setdefault("source_id", fields.get("group_id") or content_id(first))
        pairs.append(Pair(first, second, label, config=LABELLED, **fields))
    if without_gold:
        warn(f"{table.name}: left out {without_gold:,} rows whose label (- or -1) stands for none.")
    if not pairs:
        raise MutaConError(f"{table.name} has no labelled rows. Add some, or choose another file.")
    return _with_unique_ids(pairs)


def _column(table: Table, role: str, names: Sequence[str]) -> str:
    if column := table.find_column(*names):
        return column
    raise MutaConError(
        f"{table.name} has no column for the {role}. Its columns are: "
        f"{', '.join(table.columns) or 'none'}. Name three of them premise, hypothesis and label."
    )


def _meanings(labels: LabelMap) -> dict[str, str]:
    meanings = {}
    for own, name in (labels or {}).items():
        if not (label := standard_label(name)):
            raise MutaConError(
                f"labels gives '{name}' for '{own}'. Choose from: {', '.join(LABELS)}, "
                f"{NOT_ENTAILMENT}."
            )
        meanings[label_key(str(own))] = label
    return meanings


def _label(row: Row, column: str, meanings: Mapping[str, str]) -> str | None:
    key, flag = label_key(row[column]), name_key(column).removeprefix("is_")
    if key in meanings:
        return meanings[key]
    if key in _TRUTH and flag in (*_SUPPORT_FLAGS, *_ERROR_FLAGS):
        return ENTAILMENT if _TRUTH[key] == (flag in _SUPPORT_FLAGS) else NOT_ENTAILMENT
    return standard_label(key)


def _unknown_label(row: Row, column: str) -> MutaConError:
    cell = row[column].strip()
    if not cell:
        return row.error(f"{column} is empty. Fill it in, or remove the row.")
    if label_key(cell).lstrip("-").isdigit():
        return row.error(
            f"the label {cell} is ambiguous: 0 is entailment in SNLI, and unsupported in most "
            "fact-checking sets. Say what the numbers mean, as in "
            "'labels={1:entailment,0:not_entailment}' or "
            "'labels={0:entailment,1:neutral,2:contradiction}'."
        )
    return row.error(
        f"'{cell}' in the column {column} is no known label. Use {', '.join(LABELS)} or "
        f"{NOT_ENTAILMENT}, or say what yours mean, as in "
        "'labels={good:entailment,bad:not_entailment}'."
    )


def _with_unique_ids(pairs: list[Pair]) -> list[Pair]:
    """The file's own ids if they tell its rows apart, or else hashes of content."""
    if len({pair.id for pair in pairs if pair.id}) == len(pairs):
        return pairs
    seen: Counter[str] = Counter()
    renamed = []
    for pair in pairs:
        name = content_id(pair.premise, pair.hypothesis, pair.kind)
        seen[name] += 1
        renamed.append(replace(pair, id=name if seen[name] == 1 else f"{name}-{seen[name]}"))
    return renamed


def _scored(path: Path, options: TableOptions, threshold: float) -> Iterator[Pair]:
    for text, mutant, strategy, score in read_scored_pairs(path, options):
        yield Pair(
            text,
            mutant,
            CONTRADICTION if score >= threshold else None,
            kind=strategy,
            config="default" if score >= threshold else "disputed",
            source_id=content_id(text),
            contradiction_score=score,
        )


def read_scored_pairs(path: Path, options: TableOptions) -> Iterator[tuple[str, str, str, float]]:
    """Text, mutant, strategy and contradiction score."""
    for row in read_table(path, options, required=(*_TEXT_COLUMNS, _SCORE)):
        text, mutant, strategy = (row[name].strip() for name in _TEXT_COLUMNS)
        if not (text and mutant and strategy):
            raise row.error("text, mutant or strategy is empty. Fill it in, or remove the row.")
        if text == mutant:
            raise row.error("text and mutant are the same. Correct or remove the row.")
        yield text, mutant, strategy, _score(row)


def _score(row: Row) -> float:
    try:
        # Spreadsheets in many languages save 0.9 as 0,9; between 0 and 1 that has one reading.
        if 0 <= (score := float(row[_SCORE].replace(",", "."))) <= 1:
            return score
    except ValueError:
        pass
    raise row.error(f"{_SCORE} is {row[_SCORE]!r}. Give a number from 0 to 1.")
