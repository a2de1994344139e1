"""The review sheet's format, and reading one back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from mutacon.core.config.table import TableOptions
from mutacon.core.hashing import content_id
from mutacon.core.tables.paths import find_files
from mutacon.core.tables.sheets import read_sheet
from mutacon.core.tables.table import Row, name_key
from mutacon.errors import MutaConError

COLUMNS = ("key", "a", "b", "wellformed", "relation")
CHOICES = {
    "wellformed": ("yes", "odd", "no"),
    "relation": ("contradiction", "entailment", "neutral", "unclear"),
}
KEY_SUFFIX = ".key.json"
RUBRIC_SUFFIX = ".rubric.md"
WRONG_ROWS = "judged_wrong.csv"
_SYNONYMS = {"true": "yes", "false": "no"}


def row_key(a: str, b: str, *, mixed: bool) -> str:
    """Made from the two sentences alone, so it cannot give the label away.

    The letter keeps a spreadsheet from reading it as a number, and says whether the config is
    `mixed`, with several labels.
    """
    return f"{'b' if mixed else 'p'}-{content_id(a, b)}"


@dataclass(frozen=True, slots=True)
class Judgement:
    a: str
    b: str
    mixed: bool
    wellformed: str
    relation: str

    def is_valid(self, label: str) -> bool:
        return self.wellformed == "yes" and self.relation == label


@dataclass(frozen=True)
class FilledSheet:
    """One labeller's work."""

    path: Path
    judgements: dict[str, Judgement]
    unlabelled: set[str]


def read_filled_sheets(
    paths: Iterable[Path | str], options: TableOptions | None = None
) -> list[FilledSheet]:
    """Each file once, however often the paths, folders and globs name it."""
    files: dict[Path, Path] = {}
    for path in paths:
        for file in find_files(Path(path))[0]:
            if not file.name.endswith((KEY_SUFFIX, RUBRIC_SUFFIX, WRONG_ROWS, "metrics.json")):
                files.setdefault(file.resolve(), file)
    return [_read(file, options) for file in files.values()]


def _read(path: Path, options: TableOptions | None) -> FilledSheet:
    table = read_sheet(path, options, COLUMNS[1:], likely=COLUMNS)
    key_column = table.find_column("key")
    judgements: dict[str, Judgement] = {}
    unlabelled = set()
    for row in table:
        written_key = row[key_column].strip().lower() if key_column else ""
        mixed = written_key.startswith("b")
        keyed = {row_key(a, b, mixed=mixed): (a, b) for a, b in _spellings(row)}
        key = written_key if written_key in keyed else next(iter(keyed))
        a, b = keyed[key]
        if not any(row[column].strip() for column in CHOICES):
            unlabelled.add(key)
            continue
        if written_key and written_key != key:
            raise row.error(
                "`key`, `a` or `b` has changed, so these labels may not be about the row that was "
                "drawn. Restore the cells (saving as UTF-8 keeps accents), or clear the labels."
            )
        judgement = Judgement(a, b, mixed, *(_label(row, *item) for item in CHOICES.items()))
        if judgements.setdefault(key, judgement) != judgement:
            raise row.error("this row stands twice, with different labels. Keep one.")
    return FilledSheet(path, judgements, unlabelled - judgements.keys())


def _spellings(row: Row) -> list[tuple[str, str]]:
    """The two sentences as read, then without what an editor may have done to them unseen."""
    a, b = row["a"].strip(), row["b"].strip()
    a_plain, b_plain = (normalize("NFC", text).replace("\xa0", " ") for text in (a, b))
    return [(a, b), (a_plain, b_plain)]


def _label(row: Row, column: str, choices: Sequence[str]) -> str:
    typed = name_key(row[column]).rstrip(".")
    for choice in choices:
        if _SYNONYMS.get(typed, typed) in (choice, choice[0]):
            return choice
    problem = f"cannot be '{row[column].strip()}'" if typed else "is empty in a labelled row"
    raise row.error(f"`{column}` {problem}. Write one of: {', '.join(choices)}.")


def require_labels(sheets: Sequence[FilledSheet]) -> None:
    if not any(sheet.judgements for sheet in sheets):
        names = ", ".join(str(sheet.path) for sheet in sheets) or "the sheets"
        raise MutaConError(f"No row of {names} is labelled. Fill in wellformed and relation.")
