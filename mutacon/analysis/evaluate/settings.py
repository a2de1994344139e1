"""Settings of `mutacon evaluate`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from mutacon.core.config.base import PositiveInt, Probability, Settings, UserPath
from mutacon.core.config.checkers import ModelSettings, PromptSettings
from mutacon.core.config.common import CommonSettings
from mutacon.core.config.models import Finite
from mutacon.core.config.report import ReportSettings
from mutacon.core.config.sweep import Job, load_jobs
from mutacon.core.config.table import TableOptions
from mutacon.core.files import expand_home

# Mappings whose keys are the user's own, for which Hydra would want a `+`.
_OPEN_MAPPINGS = ("gate.by_kind.", "model.request.")


class FitSettings(Settings):
    share: Annotated[float, Field(gt=0, lt=1, strict=True)]
    false_alarm_rate: Probability | None


class GateSettings(Settings):
    balanced_accuracy: Probability | None
    auc: Probability | None
    accuracy: Probability | None
    group_accuracy: Probability | None
    detection_rate: Probability | None
    square_accuracy: Probability | None
    missed_error_rate: Probability | None
    false_alarm_rate: Probability | None
    contradiction_nearer_rate: Probability | None
    every_kind: Probability | None
    by_kind: dict[str, Probability]
    baseline: UserPath | None
    tolerance: Probability


class EvaluateSettings(CommonSettings):
    model: Annotated[ModelSettings, Field(discriminator="kind")]
    prompt: PromptSettings
    support_prompt: PromptSettings
    table: TableOptions
    report: ReportSettings
    release_dir: UserPath
    splits: Annotated[list[str], Field(min_length=1)]
    config: Literal["claims", "challenge", "balanced"] | None
    file: UserPath | None
    file_threshold: Probability
    tests: list[UserPath]
    labels: dict[Any, str] | None
    limit: PositiveInt | None
    threshold: Finite | Literal["fit"]
    fit: FitSettings
    window: PositiveInt | None
    window_overlap: Annotated[float, Field(ge=0, lt=1, strict=True)]
    gate: GateSettings
    exports: list[Literal["lm_eval", "inspect", "triplets"]]
    kind_names: dict[str, str]
    edit_kinds: dict[str, list[str]]

    @field_validator("tests", "exports", mode="before")
    @classmethod
    def _one_is_a_list(cls, value: object) -> object:
        return [value] if isinstance(value, str) else value

    @model_validator(mode="after")
    def _one_way_to_the_threshold(self) -> Self:
        if self.fit.false_alarm_rate is not None and self.threshold != "fit":
            raise ValueError(
                "fit.false_alarm_rate has no effect on a fixed threshold. Add threshold=fit."
            )
        return self


def load_evaluations(arguments: Sequence[str]) -> list[Job[EvaluateSettings]]:
    """The jobs of a command line. A prompt that it chooses or changes serves either question."""
    lines = [line for argument in arguments for line in _spelled_out(argument)]
    jobs = load_jobs(EvaluateSettings, "evaluate", lines)
    if not any(line.lstrip("+~").startswith(("prompt=", "prompt.")) for line in lines):
        return jobs
    return [
        replace(
            job, settings=job.settings.model_copy(update={"support_prompt": job.settings.prompt})
        )
        for job in jobs
    ]


def _spelled_out(argument: str) -> list[str]:
    key, _, value = argument.partition("=")
    if key == "model" and "/" in value and (expand_home(value) / "config.json").is_file():
        return ["model=nli", f"model.checkpoint={value}"]
    return [f"++{argument}" if key.startswith(_OPEN_MAPPINGS) else argument]
