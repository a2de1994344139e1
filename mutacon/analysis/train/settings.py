"""Settings of `mutacon train`."""

from typing import Annotated, Literal

from pydantic import Field

from mutacon.core.config.base import PositiveInt, Probability, UserPath
from mutacon.core.config.common import CommonSettings
from mutacon.core.config.models import FinetuneSettings, Finite, NliSettings
from mutacon.core.config.table import TableOptions


class TrainSettings(CommonSettings):
    nli: NliSettings
    table: TableOptions
    release_dir: UserPath
    held_out: Annotated[list[Literal["validation", "test"]], Field(min_length=1)]
    file: UserPath | None
    file_threshold: Probability
    file_held_out: Annotated[Finite, Field(gt=0, lt=1)]
    limit: PositiveInt | None
    controls: Annotated[Finite, Field(ge=0, le=4)]
    temperature: Annotated[Finite, Field(ge=1)]
    edit_weight: Annotated[Finite, Field(ge=0)]
    student: FinetuneSettings
