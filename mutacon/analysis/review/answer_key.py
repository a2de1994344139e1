"""What a sheet hides. It is kept in a file, as a rebuilt release no longer has the wrong rows."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, ValidationError

from mutacon.errors import MutaConError
from mutacon.pipeline.release.review_sheet import KEY_SUFFIX, FilledSheet


class Answer(BaseModel):
    strategy: str
    label: str


class AnswerKey(BaseModel):
    config: str
    population: dict[str, int]  # rows by strategy, in all that was drawn from
    rows: dict[str, Answer]
    decoys: dict[str, str] = {}  # the label of each; keys of 0.1.0 have none

    @property
    def shown(self) -> set[str]:
        return self.rows.keys() | self.decoys.keys()


def find_answer_key(sheets: Sequence[FilledSheet], named: Path | None, folder: Path) -> AnswerKey:
    """The key of all these sheets. Several draws from one population are pooled."""
    keys = [_key_of(sheet, named, folder) for sheet in sheets if sheet.judgements]
    if any((key.config, key.population) != (keys[0].config, keys[0].population) for key in keys):
        raise MutaConError(
            "These sheets were drawn from different releases or configs, so one figure cannot "
            "describe them. Read them back one draw at a time."
        )
    rows = {row: answer for key in keys for row, answer in key.rows.items()}
    decoys = {row: label for key in keys for row, label in key.decoys.items()}
    return keys[0].model_copy(update={"rows": rows, "decoys": decoys})


def _key_of(sheet: FilledSheet, named: Path | None, folder: Path) -> AnswerKey:
    beside = sheet.path.with_suffix(KEY_SUFFIX)
    nearby = [
        path for place in (beside.parent, folder) for path in sorted(place.glob(f"*{KEY_SUFFIX}"))
    ]
    paths = [named] if named else sorted(nearby, key=lambda path: path != beside)
    covering = [key for key in map(_load, paths) if sheet.judgements.keys() <= key.shown]
    if not covering:
        raise MutaConError(
            f"No key covers the rows of {sheet.path} (looked in "
            f"{named or f'{beside.parent} and {folder}'}). Set key= to the {KEY_SUFFIX} file that "
            "was written when the sheet was drawn."
        )
    shown = sheet.judgements.keys() | sheet.unlabelled
    return min(covering, key=lambda key: len(key.shown ^ shown))


def _load(path: Path) -> AnswerKey:
    try:
        return AnswerKey.model_validate_json(path.read_bytes())
    except ValidationError as error:
        raise MutaConError(
            f"{path} is no review key, or is damaged. Draw the sheet again, with the same "
            "settings and another name, to get its key back."
        ) from error
