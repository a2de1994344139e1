"""Exports the tested pairs as tasks for EleutherAI's lm-evaluation-harness."""

import glob
import json
from collections.abc import Sequence
from pathlib import Path

import yaml

from mutacon.analysis.evaluate.examples import Example
from mutacon.core.config.checkers import PromptSettings
from mutacon.core.files import write_text
from mutacon.models.checkers.prompts import render_prompt


def export_tasks(folder: Path, examples: Sequence[Example], prompt: PromptSettings) -> None:
    """Write `mutacon_default` and `mutacon_balanced`, both under the tag `mutacon`."""
    for config in ("default", "balanced"):
        data, task = folder / f"mutacon_{config}.jsonl", folder / f"mutacon_{config}.yaml"
        documents = [_document(row, prompt) for row in examples if row.config == config]
        if documents:
            write_text(data, "".join(f"{json.dumps(document)}\n" for document in documents))
            write_text(task, yaml.safe_dump(_task(data), sort_keys=False))
        else:
            # An earlier export's task would run under the same tag.
            data.unlink(missing_ok=True)
            task.unlink(missing_ok=True)


def _document(example: Example, prompt: PromptSettings) -> dict[str, object]:
    label = example.label if example.label in prompt.answers else "not_contradiction"
    # Every spelling is a choice, since a model may know "no" and not "No".
    choices = [spelling for spellings in prompt.answers.values() for spelling in spellings]
    right = next(spellings for name, spellings in prompt.answers.items() if name == label)
    return {
        "id": example.id,
        "source_id": example.source_id,
        "strategy": example.strategy,
        # Rendered here, so that no sentence passes through the harness's templates.
        "prompt": render_prompt(prompt, example.premise, example.hypothesis),
        "choices": choices,
        "target": [choices.index(spelling) for spelling in right],
    }


def _task(data: Path) -> dict[str, object]:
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
