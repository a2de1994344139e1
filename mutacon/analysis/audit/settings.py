"""Settings of the `data` group, and of the three commands that audit data."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from mutacon.core.config.audit import AuditSettings
from mutacon.core.config.base import PositiveInt, Probability, Settings, UserPath
from mutacon.core.config.common import CommonSettings
from mutacon.core.config.models import GrammarSettings, NliSettings
from mutacon.core.config.table import TableOptions

# YAML and Hydra read 0 and true as typed values; in a table they are text.
LabelText = Annotated[
    str, BeforeValidator(lambda value: str(value).lower() if isinstance(value, bool) else value)
]
LabelMap = dict[LabelText, LabelText]
# One name, or several of which the first that exists is read.
ColumnNames = str | Annotated[list[str], Field(min_length=1)]


class ColumnSettings(Settings):
    premise: ColumnNames | None
    hypothesis: ColumnNames
    update: ColumnNames | None
    label: ColumnNames
    group: ColumnNames | None
    strategy: ColumnNames | None


class HubSplits(Settings):
    train: str
    dev: str | None
    test: str | None


class DataSettings(Settings):
    task: Literal["nli", "defeasible"]
    path: UserPath | None
    train: UserPath | None
    dev: UserPath | None
    test: UserPath | None
    dataset: str | None
    config: str | None
    revision: str | None
    splits: HubSplits
    columns: ColumnSettings
    labels: LabelMap | None
    no_label: list[LabelText]

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.path and (self.train or self.dev or self.test):
            raise ValueError("give data.path, or data.train and data.test, but not both.")
        if (self.train or self.dev or self.test) and not (self.train and self.test):
            raise ValueError(
                "give both data.train and data.test, or one file as data.path to cross-validate."
            )
        if not (self.path or self.train or self.dataset):
            raise ValueError(
                "name the data: data.path=FILE, data.train=FILE data.test=FILE, or "
                "data.dataset=HUB_NAME."
            )
        needed = "premise" if self.task == "nli" else "update"
        if getattr(self.columns, needed) is None:
            raise ValueError(f"the task '{self.task}' needs data.columns.{needed}.")
        return self


class DataCommandSettings(CommonSettings):
    audit: AuditSettings
    data: DataSettings | None
    table: TableOptions
    nli: NliSettings
    grammar: GrammarSettings


def with_data_group(arguments: list[str]) -> list[str]:
    """`data.path=FILE` alone means NLI data."""
    keys = [argument.partition("=")[0] for argument in arguments]
    is_implied = "data" not in keys and any(key.startswith("data.") for key in keys)
    return ["data=nli", *arguments] if is_implied else arguments


class AuditCommandSettings(DataCommandSettings):
    release_dir: UserPath

    @model_validator(mode="after")
    def _one_subject(self) -> Self:
        if self.data and self.release_dir != self.output_dir / "release":
            raise ValueError("give release_dir or data, but not both.")
        return self


class ProposeSettings(Settings):
    candidates: PositiveInt
    threshold: Probability
    overrides: list[str]


class ContextCommandSettings(DataCommandSettings):
    step: Literal["select", "propose", "blind", "validate", "evaluate"]
    sheet: UserPath | None
    edits: UserPath | None
    per_cell: PositiveInt
    min_confidence: Probability
    blind_rows: PositiveInt
    keep_unchanged: bool
    propose: ProposeSettings
    judge: NliSettings


class AgreementSettings(CommonSettings):
    file: UserPath
    a: str
    b: str
    a_map: LabelMap | None
    b_map: LabelMap | None
    table: TableOptions
