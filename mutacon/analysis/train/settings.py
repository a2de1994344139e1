"""Settings of `mutacon train`."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from mutacon.core.config.base import PositiveInt, Probability, UserPath
from mutacon.core.config.common import CommonSettings
from mutacon.core.config.models import Finite, NliSettings, NliTrainerSettings, TrainerSettings
from mutacon.core.config.table import TableOptions


class TrainSettings(CommonSettings):
    task: Literal["intensity", "nli"]
    nli: NliSettings
    table: TableOptions
    release_dir: UserPath
    held_out: Annotated[list[Literal["validation", "test"]], Field(min_length=1)]
    file: UserPath | None
    file_threshold: Probability
    file_held_out: Annotated[Finite, Field(gt=0, lt=1)]
    limit: PositiveInt | None
    exclude: list[str]
    controls: Annotated[Finite, Field(ge=0, le=4)]
    temperature: Annotated[Finite, Field(ge=1)]
    edit_weight: Annotated[Finite, Field(ge=0)]
    student: TrainerSettings

    configs: Annotated[
        list[Literal["claims", "challenge", "balanced", "default"]], Field(min_length=1)
    ]
    replay: UserPath | None
    replay_ratio: Annotated[Finite, Field(ge=0, le=100)]
    replay_labels: dict[Any, str] | None
    tests: list[UserPath]
    labels: dict[Any, str] | None
    test_limit: PositiveInt | None
    test_limits: dict[str, PositiveInt] | None
    test_part: Literal["all", "tune", "report"]
    tune_share: Annotated[Finite, Field(gt=0, lt=1)]
    window: PositiveInt | None
    window_overlap: Annotated[Finite, Field(ge=0, lt=1)]
    seeds: PositiveInt
    ablation: bool
    finetune: NliTrainerSettings

    @field_validator("tests", "configs", "exclude", mode="before")
    @classmethod
    def _one_is_a_list_too(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value

    @model_validator(mode="after")
    def _fits_its_task(self) -> Self:
        given = [name for name in ("tests", "replay", "ablation") if getattr(self, name)]
        if self.task != "nli" and given:
            raise ValueError(f"{given[0]} is a setting of task=nli. Add that, or leave it out.")
        return self
