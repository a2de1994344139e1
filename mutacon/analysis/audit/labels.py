"""Labels as people type them."""

import re
from collections.abc import Mapping

from mutacon.analysis.audit.examples import Task
from mutacon.core.tables.table import Row
from mutacon.errors import valid_names


def label_key(text: str) -> str:
    """A label without its case and spacing, or the ".0" that a spreadsheet adds to a number."""
    return re.sub(r"^(-?\d+)\.0+$", r"\1", " ".join(text.split()).casefold())


def keyed_map(mapping: Mapping[str, str] | None) -> dict[str, str]:
    return {label_key(old): label_key(new) for old, new in (mapping or {}).items()}


def task_label(row: Row, column: str, task: Task) -> str:
    """A cell that names one of the task's labels, in full or by its first letter."""
    for label in task.labels:
        if label_key(row[column]) in (label, label[0]):
            return label
    raise row.error(
        f"'{row[column]}' in the column {column} is no label. "
        f"{valid_names(label_key(row[column]), task.labels)}"
    )
