"""The settings of `mutacon review`."""

from typing import Annotated, Literal

from pydantic import Field

from mutacon.core.config.base import PositiveInt, UserPath
from mutacon.core.config.common import CommonSettings
from mutacon.core.config.table import TableOptions


class ReviewSettings(CommonSettings):
    config: Literal["default", "disputed", "balanced", "claims", "challenge", "candidates"]
    release_dir: UserPath
    run_dir: UserPath
    size: PositiveInt
    min_per_strategy: Annotated[int, Field(ge=0, strict=True)]
    decoy_share: Annotated[float, Field(ge=0, lt=1)]
    sheet: UserPath
    filled: UserPath | Annotated[list[UserPath], Field(min_length=1)] | None
    key: UserPath | None
    table: TableOptions
