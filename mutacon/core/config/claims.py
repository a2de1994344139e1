"""Settings of the `claims` group."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from mutacon.core.config.base import PositiveInt, Settings
from mutacon.core.config.rules import RuleSettings
from mutacon.errors import valid_names

Limit = Annotated[float, Field(allow_inf_nan=False)] | None


class TellLimits(Settings):
    first: Limit
    further: Limit


class ClaimsSettings(Settings):
    kinds: dict[str, RuleSettings]
    exclude: list[str]
    max_words: PositiveInt
    max_groups: PositiveInt | None
    add_sentences: bool
    max_tells: TellLimits
    weights: dict[str, Annotated[float, Field(gt=0, allow_inf_nan=False)]]
    max_share: Annotated[float, Field(gt=0, le=1)] | None
    rewrites: list[str]

    @property
    def enabled_kinds(self) -> list[str]:
        return sorted(set(self.kinds) - set(self.exclude))

    @model_validator(mode="after")
    def _kinds_exist(self) -> Self:
        for name in self.exclude:
            if name not in self.kinds:
                raise ValueError(f"exclude: unknown kind '{name}'. {valid_names(name, self.kinds)}")
        if not self.enabled_kinds:
            raise ValueError("exclude leaves no kind. Keep at least one.")
        return self
