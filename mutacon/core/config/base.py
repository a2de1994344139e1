"""What settings classes are made of. Values live in `conf/`, so fields have no defaults."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from mutacon.core.files import expand_home

Probability = Annotated[float, Field(ge=0, le=1, strict=True)]
PositiveInt = Annotated[int, Field(gt=0, strict=True)]
UserPath = Annotated[Path, AfterValidator(expand_home)]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)
