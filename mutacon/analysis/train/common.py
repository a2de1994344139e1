"""What both tasks need: their output folder, and the check of `exclude`."""

import re
from collections.abc import Collection
from pathlib import Path

from mutacon.core.folders import OutputFolder
from mutacon.errors import MutaConError, valid_names

HELD_OUT, PREDICTIONS, PLOT = "held_out.parquet", "predictions.parquet", "tests.png"

_SIGNATURE = f"{HELD_OUT}|{PREDICTIONS}"
_MODEL = r"model/(config|model|tokenizer|special_tokens|chat_template|vocab|merges)[\w.-]*"


def result_folder(path: Path) -> OutputFolder:
    """Checked at once, so that nothing is trained that could not be saved."""
    ours = re.compile(rf"metrics\.json|{_SIGNATURE}|{PLOT}|{_MODEL}")
    folder = OutputFolder(path, ours, re.compile(_SIGNATURE))
    folder.check()
    return folder


def check_excluded(exclude: Collection[str], kinds: Collection[str]) -> None:
    """A mistyped name would give an ablation that drops nothing."""
    for name in exclude:
        if name not in kinds:
            raise MutaConError(
                f"exclude: no row to train on is of the kind or strategy '{name}'. "
                f"{valid_names(name, kinds)}"
            )
    if exclude and set(kinds) <= set(exclude):
        raise MutaConError("exclude leaves no row to train on. Keep at least one kind or strategy.")
