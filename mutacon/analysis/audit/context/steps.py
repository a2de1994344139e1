"""Runs one step of `mutacon context`, and says what it did and what comes next."""

from pathlib import Path
from typing import Any

from mutacon.analysis.audit.agreement import print_agreement
from mutacon.analysis.audit.context.edits import EditSheet, read_edits
from mutacon.analysis.audit.context.evaluate import evaluate_edits
from mutacon.analysis.audit.context.propose import propose_edits
from mutacon.analysis.audit.context.select import select_examples
from mutacon.analysis.audit.context.validate import compare_blind_sheet, write_blind_sheet
from mutacon.analysis.audit.settings import ContextCommandSettings
from mutacon.analysis.audit.summary import print_estimates, print_left_out
from mutacon.core.files import write_json
from mutacon.core.tables.sheets import SHEET_SUFFIXES, write_sheet
from mutacon.core.terminal import print_table, say
from mutacon.errors import MutaConError

_EDITS, _MACHINE_EDITS, _BLIND = "edits.csv", "machine_edits.csv", "blind.csv"


def run_step(settings: ContextCommandSettings) -> None:
    folder = settings.output_dir / "context"
    if settings.step in ("select", "propose"):
        metrics = _make_edit_sheet(settings, folder)
    else:
        edits = read_edits(
            settings.edits or folder / _EDITS, settings.table, settings.keep_unchanged
        )
        step = {"blind": _blind, "validate": _validate, "evaluate": _evaluate}[settings.step]
        metrics = step(edits, settings, folder) | {"left_out": {"edits": edits.left_out}}
        write_sheet(folder / "flagged.csv", ("id", "reason", "location"), edits.flagged)
        if edits.flagged:
            print_left_out(metrics["left_out"])
            say(f"Those rows are listed in {folder / 'flagged.csv'}.")
    # The next step replaces metrics.json, so each step also keeps a copy of its own.
    for name in ("metrics.json", f"metrics_{settings.step}.json"):
        write_json(folder / name, {"step": settings.step, **metrics})


def _make_edit_sheet(settings: ContextCommandSettings, folder: Path) -> dict[str, Any]:
    by_hand = settings.step == "select"
    sheet = _new_sheet(settings.sheet or folder / (_EDITS if by_hand else _MACHINE_EDITS))
    metrics = (select_examples if by_hand else propose_edits)(settings, sheet)
    print_left_out(metrics["left_out"])
    print_table("Examples", ("original>target", "rows"), metrics["cells"].items())
    if by_hand:
        say(f"\nWrote {sheet}. Fill its edited_ column so that each row gets its target_label.")
    else:
        say(f"\nWrote {sheet}. Its edits and labels are machine-made: check a blind sample.")
    say(f"Then run step=blind and step=evaluate, with edits={sheet}.")
    return metrics


def _blind(edits: EditSheet, settings: ContextCommandSettings, folder: Path) -> dict[str, Any]:
    sheet = _new_sheet(settings.sheet or folder / _BLIND)
    metrics = write_blind_sheet(edits, settings, sheet)
    say(
        f"Wrote {metrics['rows']} rows to {sheet}. Have someone who has not seen the edits fill "
        f"its label column ({', '.join(edits.task.labels)}), then run step=validate."
    )
    return metrics


def _validate(edits: EditSheet, settings: ContextCommandSettings, folder: Path) -> dict[str, Any]:
    metrics = compare_blind_sheet(edits, settings, settings.sheet or folder / _BLIND, folder)
    print_agreement(metrics, "target_label", "second_label")
    say(f"Both labels of each row are in {folder / 'validation.csv'}.")
    return metrics


def _evaluate(edits: EditSheet, settings: ContextCommandSettings, folder: Path) -> dict[str, Any]:
    metrics = evaluate_edits(edits, settings, folder)
    title = f"After the edit, by original>edited label: {metrics['model']}"
    print_estimates(title, "accuracy", metrics["matrix"])
    print_estimates("All edits", "share", metrics["overall"])
    say(f"\nThe heat map, the confidence plot and each prediction are in {folder}.")
    if metrics["machine_made"]:
        say(f"{metrics['machine_made']} of {metrics['rows']} edits are machine-made.")
    if not metrics["calibrated"]:
        say("Confidences are the checkpoint's own. Give data= to calibrate them.")
    return metrics


def _new_sheet(path: Path) -> Path:
    """Refuse before the models run, not after."""
    if path.exists() or path.suffix.lower() not in SHEET_SUFFIXES:
        problem = "exists and may hold your work" if path.exists() else "is no name for a sheet"
        raise MutaConError(
            f"{path} {problem}. Set sheet= to a new file ({', '.join(SHEET_SUFFIXES)})."
        )
    return path
