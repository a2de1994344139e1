"""Writes the tested rows for other tools: a scorer, sentence-transformers, Inspect, lm-eval."""

import glob
import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import yaml

from mutacon.analysis.evaluate.triplets import find_triplets, shares_claim
from mutacon.core.config.checkers import PromptSettings
from mutacon.core.files import atomic_path, write_text
from mutacon.core.tables.pairs import LABELLED
from mutacon.core.tables.sheets import write_sheet
from mutacon.models.checkers.base import APPROVALS, OBJECTIONS
from mutacon.models.checkers.prompts import render_prompt
from mutacon.pipeline.release.folder import CLAIM_CONFIGS
from mutacon.records import ENTAILMENT, NEUTRAL, NOT_ENTAILMENT, Pair

_TASKS = ("default", "balanced", *CLAIM_CONFIGS, LABELLED)
_INSPECT_TASK = Path(__file__).with_name("inspect_task.py.txt")
_ROW_COLUMNS = ("id", "premise", "hypothesis")


def write_rows_to_score(folder: Path, rows: Iterable[Pair]) -> int:
    """Without their labels, as `rows.jsonl` and `rows.csv`. Returns how many there are."""
    lines = {row.id: {name: getattr(row, name) for name in _ROW_COLUMNS} for row in rows}
    _write_lines(folder / "rows.jsonl", lines.values())
    write_sheet(folder / "rows.csv", _ROW_COLUMNS, lines.values())
    return len(lines)


def write_exports(
    folder: Path, rows: Sequence[Pair], prompt: PromptSettings, names: Collection[str]
) -> None:
    """What is not written is removed, as an earlier run's would be taken for this one's."""
    for config in _TASKS:
        own = [row for row in rows if row.config == config] if "lm_eval" in names else []
        data = folder / "lm_eval" / f"mutacon_{config}.jsonl"
        _write_lines(data, (_question(row, prompt) for row in own), keep=bool(own))
        _write_or_remove(data.with_suffix(".yaml"), own and yaml.safe_dump(_harness_task(data)))
    labelled = [row for row in rows if row.label] if "inspect" in names else []
    samples = (_question(row, prompt) for row in labelled)
    _write_lines(folder / "inspect" / "samples.jsonl", samples, keep=bool(labelled))
    task = labelled and _INSPECT_TASK.read_text(encoding="utf-8")
    _write_or_remove(folder / "inspect" / "mutacon_task.py", task)
    triplets = list(_triplets(rows)) if "triplets" in names else []
    _write_lines(folder / "triplets.jsonl", triplets, keep=bool(triplets))


def _triplets(rows: Sequence[Pair]) -> Iterator[dict[str, str]]:
    for first, second in find_triplets(rows):
        good, bad = rows[first], rows[second]
        if shares_claim(good):
            yield {"anchor": good.hypothesis, "positive": good.premise, "negative": bad.premise}
        else:
            yield {"anchor": good.premise, "positive": good.hypothesis, "negative": bad.hypothesis}


def _question(row: Pair, prompt: PromptSettings) -> dict[str, object]:
    # Every spelling is a choice, since a model may know "no" and not "No".
    choices = [(label, text) for label, spellings in prompt.answers.items() for text in spellings]
    right = _right_labels(str(row.label), prompt.answers)
    return {
        "id": row.id,
        "source_id": row.source_id,
        "config": row.config,
        "strategy": row.kind,
        "supported": row.label == ENTAILMENT,
        # Rendered here, so that no sentence passes through another tool's templates.
        "prompt": render_prompt(prompt, row.premise, row.hypothesis),
        "choices": [text for _, text in choices],
        "target": [position for position, (label, _) in enumerate(choices) if label in right],
    }


def _right_labels(label: str, offered: Collection[str]) -> Collection[str]:
    if label in offered:
        return [label]
    if label == ENTAILMENT or (label == NEUTRAL and "not_contradiction" in offered):
        return APPROVALS
    return (*OBJECTIONS, NEUTRAL) if label == NOT_ENTAILMENT else OBJECTIONS


def _harness_task(data: Path) -> dict[str, object]:
    return {
        "task": data.stem,
        "tag": ["mutacon"],
        "dataset_path": "json",
        "dataset_kwargs": {"data_files": {"test": glob.escape(str(data.resolve()))}},
        "test_split": "test",
        "output_type": "multiple_choice",
        "doc_to_text": "prompt",
        "doc_to_choice": "choices",
        "doc_to_target": "target",
        "metric_list": [{"metric": "acc", "aggregation": "mean", "higher_is_better": True}],
        "metadata": {"version": 1.0},
    }


def _write_lines(path: Path, lines: Iterable[Mapping[str, object]], keep: bool = True) -> None:
    if not keep:
        path.unlink(missing_ok=True)
        return
    with atomic_path(path) as temporary, temporary.open("w", encoding="utf-8") as file:
        file.writelines(f"{json.dumps(line)}\n" for line in lines)


def _write_or_remove(path: Path, text: object) -> None:
    if text:
        write_text(path, str(text))
    else:
        path.unlink(missing_ok=True)
