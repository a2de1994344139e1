"""The plain records that every layer shares."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Final, Literal, NamedTuple

from mutacon.errors import MutaConError

Label = Literal["entailment", "neutral", "contradiction"]
ENTAILMENT: Final = "entailment"
NEUTRAL: Final = "neutral"
CONTRADICTION: Final = "contradiction"
LABELS: tuple[Label, ...] = (ENTAILMENT, NEUTRAL, CONTRADICTION)
# Two-label files and models do not say whether an unsupported claim is neutral or contradicted.
NOT_ENTAILMENT: Final = "not_entailment"


class Extent(NamedTuple):
    """`text[start:end]`, in code points."""

    start: int
    end: int


@dataclass(frozen=True, slots=True, order=True)
class Edit:
    """Replace `old`, which is `text[start:end]` in code points, with `new`."""

    start: int
    end: int
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class Mutant:
    """A sentence and its contradiction. `edits` turn `text` into `mutant`, repairs included."""

    text: str
    mutant: str
    strategy: str
    edits: tuple[Edit, ...]


@dataclass(frozen=True, slots=True)
class ClaimPair:
    """A passage and a claim. `premise_edits` turn the untouched passage into `premise`."""

    premise: str
    hypothesis: str
    label: Label
    kind: str
    why: str
    premise_edits: tuple[Edit, ...] = ()
    evidence: tuple[Extent, ...] = ()


@dataclass(frozen=True, slots=True)
class Pair:
    """A row of any config or file. `kind` is a mutant's strategy or a claim's kind.

    `label` is None where nothing vouches for one, as in `disputed`.
    """

    premise: str
    hypothesis: str
    label: Label | Literal["not_entailment"] | None
    kind: str = ""
    config: str = ""
    split: str = ""
    id: str = ""
    source_id: str = ""
    group_id: str | None = None
    rewrite: str | None = None
    why: str | None = None
    document: str | None = None
    contradiction_score: float | None = None


@dataclass(frozen=True, slots=True)
class Square:
    """A mutant and one meaning-preserving rewrite, applied to both of its sentences."""

    rewrite: str
    rewritten_text: str
    rewritten_mutant: str


@dataclass(frozen=True, slots=True)
class LexiconRow:
    """One line of a lexicon, as stripped cells by lower-case column name."""

    file: str
    line: int
    cells: Mapping[str, str]

    @property
    def location(self) -> str:
        return f"{self.file}, line {self.line}"

    def error(self, problem: str) -> "LexiconError":
        return LexiconError(f"{self.location}: {problem}", self.location)


class LexiconError(MutaConError):
    """A line that its strategy cannot read."""

    def __init__(self, message: str, location: str = "") -> None:
        super().__init__(message)
        self.location = location


def splice(text: str, edits: Iterable[Edit]) -> str:
    """Apply edits exactly as given. Raises ValueError if they overlap or do not match `text`."""
    pieces = []
    position = 0
    for edit in sorted(edits):
        if not position <= edit.start <= edit.end <= len(text):
            raise ValueError(f"{edit} overlaps another edit or lies outside the sentence")
        if text[edit.start : edit.end] != edit.old:
            raise ValueError(f"{edit} does not match {text[edit.start : edit.end]!r}")
        pieces += [text[position : edit.start], edit.new]
        position = edit.end
    return "".join([*pieces, text[position:]])
