"""The task shapes, and the one record that every audit reads."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from mutacon.records import LABELS

_TOKEN = re.compile(r"\w+(?=n't)|n't|\w+|[^\w\s]")
_WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True)
class Task:
    """The last of `fields` is the target; those before it are the context."""

    name: str
    fields: tuple[str, ...]
    labels: tuple[str, ...]
    # Where a group holds its target fixed, only the context could give a label away.
    context_varies: bool = False

    @property
    def has_context(self) -> bool:
        return len(self.fields) > 1

    @property
    def partial_name(self) -> str:
        return self._side_names[self.context_varies]

    @property
    def other_side_name(self) -> str:
        return self._side_names[not self.context_varies]

    @property
    def _side_names(self) -> tuple[str, str]:
        context = self.fields[0] if len(self.fields) == 2 else "context"
        return f"{self.fields[-1]}_only", f"{context}_only"

    def partial_input(self, example: "AuditRow") -> str:
        return example.context if self.context_varies else example.target

    def other_side(self, example: "AuditRow") -> str:
        return example.target if self.context_varies else example.context

    @property
    def edited_column(self) -> str:
        return f"edited_{self.fields[-2]}"

    def narrowed_to(self, examples: Iterable["AuditRow"]) -> "Task":
        """The task with only the labels that occur: a `balanced` set has no neutral rows."""
        present = {example.label for example in examples}
        return replace(self, labels=tuple(label for label in self.labels if label in present))


NLI = Task("nli", ("premise", "hypothesis"), LABELS)
DEFEASIBLE = Task("defeasible", ("premise", "hypothesis", "update"), ("weakener", "strengthener"))
MUTANT_DETECTION = Task("mutant_detection", ("sentence",), ("source", "mutant"))
TASKS = {task.name: task for task in (NLI, DEFEASIBLE)}


@dataclass(frozen=True, slots=True, order=True)
class AuditRow:
    """`texts` follow the task's fields. Examples with one `source` never part at a split."""

    source: str
    id: str
    texts: tuple[str, ...]
    label: str
    strategy: str = ""

    @property
    def context(self) -> str:
        return " ".join(text for text in self.texts[:-1] if text)

    @property
    def target(self) -> str:
        return self.texts[-1]

    @property
    def editable(self) -> str:
        """The sentence that context editing changes: the last one of the context."""
        return self.texts[-2]

    @property
    def source_sentence(self) -> str:
        return source_sentence(self.texts)


def source_sentence(texts: Iterable[str]) -> str:
    """The first sentence of a row, without the case and punctuation that copies differ in."""
    first = next((text for text in texts if text), "")
    return " ".join(_WORD.findall(first.casefold()))


def tokens(text: str) -> list[str]:
    return _TOKEN.findall(text.casefold().replace("’", "'"))
