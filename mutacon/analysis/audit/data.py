"""Reads NLI and defeasible NLI data, from files or the hub."""

from collections import Counter
from collections.abc import Iterable, Iterator
from operator import attrgetter

from mutacon.analysis.audit.examples import TASKS, AuditRow, source_sentence
from mutacon.analysis.audit.labels import keyed_map, label_key
from mutacon.analysis.audit.settings import DataSettings
from mutacon.analysis.audit.splits import AuditSet, join_sources, sample_by_source
from mutacon.core.config.audit import AuditSettings
from mutacon.core.config.table import TableOptions
from mutacon.core.hashing import content_id
from mutacon.core.tables.hub import read_hub_table
from mutacon.core.tables.reader import read_table
from mutacon.core.tables.table import Table
from mutacon.errors import MutaConError

_EXTRA_ROLES = ("group", "strategy")


def load_data(
    data: DataSettings, options: TableOptions, settings: AuditSettings, seed: int
) -> AuditSet:
    """The splits, sampled to their limits. Rows that share a source with a later split go."""
    tables = _open_tables(data, options)
    limits = {
        "test": settings.max_test_rows if "train" in tables else settings.max_rows,
        "dev": settings.max_dev_rows,
        "train": settings.max_rows,
    }
    splits: dict[str, list[AuditRow]] = {}
    left_out: dict[str, Counter[str]] = {}
    taken: set[str] = set()
    for name, limit in limits.items():
        if name not in tables:
            continue
        reasons = left_out[name] = Counter()
        examples = _apart_from(taken, _read_examples(tables[name], data, reasons), reasons)
        sample, seen = sample_by_source(examples, attrgetter("source"), limit, seed)
        if not seen and not reasons:
            raise MutaConError(f"{tables[name].name} has no rows. Name a table that holds data.")
        if not seen:
            raise MutaConError(
                f"{tables[name].name} has no usable {name} rows (left out: {dict(reasons)}). "
                "Check data.columns and data.no_label, and that the splits are different files."
            )
        reasons["not_sampled"] = seen - len(sample)
        splits[name] = join_sources(sample)

    task = TASKS[data.task].narrowed_to(row for rows in splits.values() for row in rows)
    if len(task.labels) == 1:
        raise MutaConError(
            f"Every row is labelled {task.labels[0]}, so there is nothing to predict. Check "
            "data.columns.label and data.labels."
        )
    total_rows = len(splits["test"]) + left_out["test"]["not_sampled"]
    if "train" not in tables:
        left_out = {"data": left_out["test"]}
    return AuditSet(
        task,
        splits["test"],
        total_rows,
        splits.get("train"),
        splits.get("dev"),
        {name: dict(sorted((+reasons).items())) for name, reasons in left_out.items() if +reasons},
    )


def _open_tables(data: DataSettings, options: TableOptions) -> dict[str, Table]:
    """Tables by split. A set that is to be cross-validated is the only one, as `test`."""
    if data.dataset is None or data.path or data.train:
        paths = {"train": data.train, "dev": data.dev, "test": data.path or data.test}
        likely = [*_names(data, "hypothesis"), *_names(data, "label")]
        return {
            name: read_table(path, options, likely=likely) for name, path in paths.items() if path
        }
    splits = data.splits.model_dump() if data.splits.test else {"test": data.splits.train}
    return {
        name: read_hub_table(data.dataset, split=split, config=data.config, revision=data.revision)
        for name, split in splits.items()
        if split
    }


def _names(data: DataSettings, role: str) -> list[str]:
    names = getattr(data.columns, role)
    return [names] if isinstance(names, str) else names or []


def _column(table: Table, data: DataSettings, role: str) -> str | None:
    names = _names(data, role)
    found = table.find_column(*names)
    if not table.columns:
        raise MutaConError(f"{table.name} is empty. Name a table that holds data.")
    is_optional = role in _EXTRA_ROLES and isinstance(getattr(data.columns, role), list)
    if names and found is None and not is_optional:
        raise MutaConError(
            f"{table.name} has no column {' or '.join(map(repr, names))}. Set "
            f"data.columns.{role} to one of: {', '.join(table.columns)}."
        )
    return found


def _read_examples(table: Table, data: DataSettings, reasons: Counter[str]) -> Iterator[AuditRow]:
    task, mapping = TASKS[data.task], keyed_map(data.labels)
    no_label = set(map(label_key, data.no_label)) - set(mapping)
    roles = [_column(table, data, role) for role in (*task.fields, "label", *_EXTRA_ROLES)]
    core = Counter(filter(None, roles[: -len(_EXTRA_ROLES)]))
    if twice := [column for column, count in core.items() if count > 1]:
        raise MutaConError(
            f"data.columns names the column '{twice[0]}' twice. Give each text and the label a "
            "column of its own."
        )
    id_column = table.find_column("id", "pairID", "uid")
    for row in table:
        *texts, written, group, strategy, row_id = (
            row[column].strip() if column else "" for column in (*roles, id_column)
        )
        label = mapping.get(label_key(written), label_key(written))
        if label in no_label:
            reasons["no_gold_label"] += 1
        elif label not in task.labels:
            example_map = ",".join(f"{number}:{name}" for number, name in enumerate(task.labels))
            raise row.error(
                f"the label '{label}' is none of {', '.join(task.labels)}. Say what yours mean, as "
                f"in 'data.labels={{{example_map}}}', or list it in data.no_label."
            )
        elif any(column and not text for column, text in zip(roles, texts, strict=False)):
            reasons["empty_text"] += 1
        else:
            source = group or source_sentence(texts)
            yield AuditRow(source, row_id or content_id(*texts), tuple(texts), label, strategy)


def _apart_from(
    taken: set[str], examples: Iterable[AuditRow], reasons: Counter[str]
) -> Iterator[AuditRow]:
    """The examples whose sources are not taken. Once all are read, theirs are taken too."""
    own: set[str] = set()
    for example in examples:
        names = {example.source, example.source_sentence}
        if names.isdisjoint(taken):
            own |= names
            yield example
        else:
            reasons["source_in_another_split"] += 1
    taken |= own
