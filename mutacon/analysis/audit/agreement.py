"""Agreement between two columns of labels."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from mutacon.analysis.audit.labels import keyed_map, label_key
from mutacon.analysis.audit.settings import AgreementSettings
from mutacon.core.stats import cohen_kappa, kappa_interval
from mutacon.core.tables.sheets import read_sheet
from mutacon.core.terminal import print_table, say, warn
from mutacon.errors import MutaConError

_MOST_LABELS = 200


def compare_columns(settings: AgreementSettings) -> dict[str, Any]:
    table = read_sheet(settings.file, settings.table, likely=(settings.a, settings.b))
    columns = table.column(settings.a), table.column(settings.b)
    pairs = [[label_key(row[column]) for column in columns] for row in table]
    labelled = [pair for pair in pairs if all(pair)]
    if not labelled:
        raise MutaConError(
            f"No row of {settings.file} has a label in both {settings.a} and {settings.b}. "
            "Fill them in, or name other columns."
        )
    a = _relabel([pair[0] for pair in labelled], keyed_map(settings.a_map), "a_map")
    b = _relabel([pair[1] for pair in labelled], keyed_map(settings.b_map), "b_map")
    if len({*a, *b}) > _MOST_LABELS:
        raise MutaConError(
            f"{settings.a} and {settings.b} hold {len({*a, *b}):,} different values, which looks "
            f"like text, not labels. Name two of: {', '.join(table.columns)}."
        )
    if set(a).isdisjoint(b):
        raise MutaConError(
            f"The columns share no label: {settings.a} has {_listed(set(a))}, and {settings.b} "
            f"has {_listed(set(b))}. Relabel one, as in 'a_map={{0:entailment,1:neutral}}'."
        )
    if one_sided := set(a) ^ set(b):
        warn(f"only one column has {_listed(one_sided)}. a_map and b_map can join two spellings.")
    return agreement_metrics(a, b, len(pairs) - len(labelled), settings.seed)


def agreement_metrics(
    a: Sequence[str], b: Sequence[str], unlabelled: int, seed: int
) -> dict[str, Any]:
    cells = Counter(zip(a, b, strict=True))
    labels = sorted({*a, *b})
    agreed = sum(cells[label, label] for label in labels)
    low, high = kappa_interval(a, b, seed) or (None, None)
    return {
        "kappa": cohen_kappa(a, b),
        "kappa_low": low,
        "kappa_high": high,
        "rows": len(a),
        "agreed": agreed,
        "agreement": agreed / len(a),
        "unlabelled": unlabelled,
        "confusion": {
            first: {second: cells[first, second] for second in labels} for first in labels
        },
    }


def print_agreement(metrics: dict[str, Any], a_name: str, b_name: str) -> None:
    confusion = metrics["confusion"]
    rows = [(label, *counts.values()) for label, counts in confusion.items()]
    print_table(f"{a_name} (rows) against {b_name} (columns)", ("", *confusion), rows)
    say(f"\n{metrics['agreed']:,} of {metrics['rows']:,} rows agree.")
    if metrics["unlabelled"]:
        say(f"Left out for lack of a label: {metrics['unlabelled']:,}.")
    if metrics["kappa"] is None:
        say("Cohen's kappa is undefined: both columns hold one label throughout.")
    elif metrics["kappa_low"] is None:
        say(f"Cohen's kappa: {metrics['kappa']:.3f}")
    else:
        say(
            f"Cohen's kappa: {metrics['kappa']:.3f} "
            f"(95% interval {metrics['kappa_low']:.3f} to {metrics['kappa_high']:.3f})"
        )


def _relabel(labels: list[str], mapping: dict[str, str], setting: str) -> list[str]:
    if unused := set(mapping) - set(labels):
        warn(f"{setting} names {_listed(unused)}, which the column does not hold.")
    return [mapping.get(label, label) for label in labels]


def _listed(labels: set[str], most: int = 6) -> str:
    return ", ".join(map(repr, sorted(labels)[:most])) + (", ..." if len(labels) > most else "")
