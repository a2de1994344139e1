"""The task shapes, and the one record that every audit reads."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

_TOKEN = re.compile(r"\w+(?=n't)|n't|\w+|[^\w\s]")
_WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True)
class Task:
    """The last of `fields` is the target; those before it are the context."""

    name: str
    fields: tuple[str, ...]
    labels: tuple[str, ...]

    @property
    def has_context(self) -> bool:
        return len(self.fields) > 1

    @property
    def partial_name(self) -> str:
        return f"{self.fields[-1]}_only"

    @property
    def context_name(self) -> str:
        return f"{self.fields[0]}_only" if len(self.fields) == 2 else "context_only"

    @property
    def edited_column(self) -> str:
        return f"edited_{self.fields[-2]}"

    def narrowed_to(self, examples: Iterable["Example"]) -> "Task":
        """The task with only the labels that occur: a `balanced` set has no neutral rows."""
        present = {example.label for example in examples}
        return Task(
            self.name, self.fields, tuple(label for label in self.labels if label in present)
        )


NLI = Task("nli", ("premise", "hypothesis"), ("entailment", "neutral", "contradiction"))
DEFEASIBLE = Task("defeasible", ("premise", "hypothesis", "update"), ("weakener", "strengthener"))
MUTANT_DETECTION = Task("mutant_detection", ("sentence",), ("source", "mutant"))
TASKS = {task.name: task for task in (NLI, DEFEASIBLE)}


@dataclass(frozen=True, slots=True, order=True)
class Example:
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
