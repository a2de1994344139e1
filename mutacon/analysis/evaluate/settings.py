"""Settings of `mutacon evaluate`."""

from typing import Annotated, Literal

from pydantic import Field

from mutacon.core.config.base import PositiveInt, Probability, UserPath
from mutacon.core.config.checkers import ModelSettings, PromptSettings
from mutacon.core.config.common import CommonSettings
from mutacon.core.config.report import ReportSettings
from mutacon.core.config.table import TableOptions


class EvaluateSettings(CommonSettings):
    model: Annotated[ModelSettings, Field(discriminator="kind")]
    prompt: PromptSettings
    table: TableOptions
    report: ReportSettings
    release_dir: UserPath
    splits: Annotated[list[Literal["train", "validation", "test"]], Field(min_length=1)]
    file: UserPath | None
    file_threshold: Probability
    limit: PositiveInt | None
    edit_kinds: dict[str, list[str]]
