"""Step 2, by machine: the rules edit a context, and a second model says what follows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from mutacon.analysis.audit.context.edits import MACHINE, ContextEdit, write_edits
from mutacon.analysis.audit.context.select import count_cells, find_suspects, training_data
from mutacon.analysis.audit.examples import AuditRow
from mutacon.analysis.audit.learners import checkpoint_of
from mutacon.analysis.audit.neural import ready_classifier
from mutacon.analysis.audit.prediction import Calibrated, Predictions
from mutacon.analysis.audit.settings import ContextCommandSettings
from mutacon.api import claim_outcomes, mutate
from mutacon.core.config.audit import AuditSettings
from mutacon.core.files import expand_home
from mutacon.errors import MutaConError


def propose_edits(settings: ContextCommandSettings, sheet: Path) -> dict[str, Any]:
    check_independent(settings.judge.checkpoint, settings.audit)
    data = training_data(settings)
    reasons: Counter[str] = Counter()
    mutants = {
        example: drafts
        for ranked in find_suspects(data, settings).values()
        for example, drafts in islice(
            _mutable(ranked, settings, reasons), settings.propose.candidates
        )
    }
    judge = Calibrated(ready_classifier(data.task, settings.judge, settings), data.task.labels)
    cells: Counter[tuple[str, str]] = Counter()
    edits = []
    for choices in _checked_edits(mutants, judge, settings.propose.threshold, reasons):
        # One edit an example, in the cell that needs it most.
        edit = min(choices, key=lambda choice: cells[choice.cell])
        if cells[edit.cell] < settings.per_cell:
            cells[edit.cell] += 1
            edits.append(edit)
        else:
            reasons["cell_full"] += 1
    left_out = dict(sorted((+reasons).items()))
    if not edits:
        raise MutaConError(
            f"No example gave an edit that the judge accepts (left out: {left_out}). Lower "
            "min_confidence, raise propose.candidates, or edit by hand after step=select."
        )
    write_edits(sheet, data.task, edits)
    return {
        "judge": settings.judge.checkpoint,
        "left_out": {**data.left_out, "candidates": left_out},
        **count_cells(edits),
    }


def check_independent(judge: str, settings: AuditSettings) -> None:
    """A model would score 100% on the edits that it picked itself."""
    tested = checkpoint_of(settings.full, settings)
    if tested and _canonical(tested) == _canonical(judge):
        raise MutaConError(
            f"{judge} is both the judge of the edits and the model under test. Test another "
            "model, or propose edits with another judge, as in nli@judge=roberta_large."
        )


def _canonical(checkpoint: str) -> str:
    return str(expand_home(checkpoint).resolve()).casefold()


def _checked_edits(
    mutants: dict[AuditRow, list[ContextEdit]],
    judge: Calibrated,
    threshold: float,
    reasons: Counter[str],
) -> list[list[ContextEdit]]:
    """For each example that has any, the edits that surely change the judge's answer."""
    before = Predictions([*mutants], judge.labels, judge.probabilities([*mutants]))
    agreed = before.right & (before.confidence >= threshold)
    drafts = [draft for row, found in enumerate(mutants.values()) if agreed[row] for draft in found]
    edited = [draft.edited for draft in drafts]
    after = Predictions(edited, judge.labels, judge.probabilities(edited))

    checked: dict[AuditRow, list[ContextEdit]] = {}
    for draft, label, row in zip(drafts, after.predicted, after.probabilities, strict=True):
        if label != draft.original.label and row.max() >= threshold:
            checked.setdefault(draft.original, []).append(replace(draft, label=str(label)))
    reasons["judge_doubts_original"] = len(mutants) - int(agreed.sum())
    reasons["label_did_not_change"] = int(agreed.sum()) - len(checked)
    return list(checked.values())


def _mutable(
    examples: Sequence[AuditRow], settings: ContextCommandSettings, reasons: Counter[str]
) -> Iterator[tuple[AuditRow, list[ContextEdit]]]:
    """The examples that a rule can edit. Passing over the rest costs no more than a parse."""
    for example in examples:
        if drafts := list(_drafts(example, settings)):
            yield example, drafts
        else:
            reasons["no_mutant"] += 1


def _drafts(example: AuditRow, settings: ContextCommandSettings) -> Iterator[ContextEdit]:
    """Edits that still bear the original label: mutants, and those that `challenge` would make."""
    overrides = [f"seed={settings.seed}", f"cache_dir={settings.cache_path}"]
    overrides += settings.propose.overrides
    context = example.editable
    rules: dict[str, str] = {}
    for mutant in mutate([context], overrides):
        rules.setdefault(context.replace(mutant.text, mutant.mutant, 1), mutant.strategy)
    for passage, made in claim_outcomes([context], overrides):
        for pair in made.pairs:
            rules.setdefault(context.replace(passage, pair.premise, 1), pair.kind)
    for text, rule in rules.items():
        if text != context:
            made_by = f"{MACHINE}:{rule}"
            yield ContextEdit(example, text, example.label, made_by, settings.judge.checkpoint)
