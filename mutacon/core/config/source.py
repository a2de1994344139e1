"""Settings of the `source` group."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from mutacon.core.config.base import PositiveInt, Settings, UserPath
from mutacon.core.config.table import TableOptions


class _EverySource(Settings):
    name: str
    licence: str
    credit: str | None
    url: str | None
    limit: PositiveInt | None
    sampling: Literal["random", "first"]
    carry: list[str]
    several_sentences: Literal["split", "reject"]
    wrapped: Literal["auto"] | bool
    max_chars: PositiveInt
    keep: list[Literal["fragment", "code", "not_english"]]


class SampleSource(_EverySource):
    kind: Literal["sample"]
    path: str | None

    @field_validator("path")
    @classmethod
    def _no_path(cls, path: str | None) -> None:
        if path is not None:
            raise ValueError("the built-in sample has no path. Add source=file.")


class FileSource(_EverySource, TableOptions):
    config_key = "source"

    kind: Literal["file"]
    path: UserPath
    column: str | None


class HubSource(_EverySource):
    kind: Literal["hub"]
    dataset: str
    config: str | None
    split: str
    revision: str | None
    column: str | None


SourceSettings = Annotated[SampleSource | FileSource | HubSource, Field(discriminator="kind")]
