"""Settings of the `source` group."""

from pathlib import Path
from typing import Annotated, Literal

import yaml
from pydantic import Field, field_validator

from mutacon.core.config.base import PositiveInt, Settings, UserPath
from mutacon.core.config.root import shipped_root
from mutacon.core.config.table import TableFormat, TableOptions, default_options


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
    keep: list[Literal["fragment", "code", "not_english", "markup"]]


class SampleSource(_EverySource):
    kind: Literal["sample", "sample_documents"]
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
    format: Literal[TableFormat, "markdown", "html", "pdf", "docx", "rst"]  # type: ignore[assignment]
    max_file_mb: PositiveInt
    max_unpacked_mb: PositiveInt
    max_elements: PositiveInt
    max_pages: PositiveInt
    max_nesting: PositiveInt


class HubSource(_EverySource):
    kind: Literal["hub"]
    dataset: str
    config: str | None
    split: str
    revision: str | None
    column: str | None


SourceSettings = Annotated[SampleSource | FileSource | HubSource, Field(discriminator="kind")]


def as_file_source(source: SourceSettings, path: Path) -> FileSource:
    """A sample's files are read as a user's are, with the shipped defaults."""
    if isinstance(source, FileSource):
        return source
    limits = (shipped_root() / "documents" / "default.yaml").read_text(encoding="utf-8")
    defaults = default_options().model_dump() | yaml.safe_load(limits)
    own = {"kind": "file", "path": path, "column": None}
    return FileSource.model_validate(defaults | source.model_dump() | own)
