"""The settings of `conf/config.yaml`."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from mutacon.core.config.audit import AuditSettings
from mutacon.core.config.base import PositiveInt, Probability, Settings, UserPath
from mutacon.core.config.claims import ClaimsSettings
from mutacon.core.config.common import CommonSettings
from mutacon.core.config.engine import EngineSettings
from mutacon.core.config.models import REWRITE, GrammarChoice, NliSettings
from mutacon.core.config.report import ReportSettings
from mutacon.core.config.root import shipped_root
from mutacon.core.config.rules import RuleSettings
from mutacon.core.config.source import SourceSettings
from mutacon.errors import valid_names

CONFIG_NAME = "config"
StageName = Literal["source", "mutate", "filter", "score", "release", "audit"]


class SplitSettings(Settings):
    validation: Probability
    test: Probability
    group_by: str | None

    @model_validator(mode="after")
    def _shares_fit(self) -> Self:
        if self.validation + self.test > 1:
            raise ValueError("validation and test add up to more than 1. Lower one of them.")
        return self


class ReleaseSettings(Settings):
    name: str
    threshold: Probability
    max_share: Annotated[float, Field(gt=0, le=1)] | None
    reviews: list[UserPath]
    notes: UserPath | None
    licence_file: UserPath | None
    exports: list[Literal["jsonl", "csv"]]
    split: SplitSettings


class BalancedSettings(Settings):
    max_squares: Annotated[int, Field(ge=0, strict=True)] | None
    entailment_threshold: Probability


class MakeSettings(Settings):
    mutants: bool
    claims: bool

    @model_validator(mode="after")
    def _makes_something(self) -> Self:
        if not (self.mutants or self.claims):
            raise ValueError("mutants and claims are both false. Set one of them to true.")
        return self


class RunSettings(CommonSettings):
    make: MakeSettings
    source: SourceSettings
    parser: str
    natural_numbers: bool
    strategies: dict[str, RuleSettings]
    rewrites: dict[str, RuleSettings] = Field(default_factory=dict)  # absent when `rewrites=[]`
    claims: ClaimsSettings
    exclude: list[str]
    shard_size: PositiveInt
    max_error_share: Probability
    grammar: GrammarChoice
    nli: NliSettings
    engine: EngineSettings
    release: ReleaseSettings
    balanced: BalancedSettings
    audit: AuditSettings
    report: ReportSettings
    stop_after: StageName | None
    ablation: bool
    dry_run: bool
    dry_run_sentences: PositiveInt

    @property
    def enabled_strategies(self) -> list[str]:
        return sorted(set(self.strategies) - set(self.exclude))

    @property
    def without_claims(self) -> Self:
        return self.model_copy(update={"make": self.make.model_copy(update={"claims": False})})

    @property
    def source_columns(self) -> list[str]:
        """The columns of the source that travel with each sentence."""
        group_by = self.release.split.group_by
        return list(dict.fromkeys([*self.source.carry, *([group_by] if group_by else [])]))

    @model_validator(mode="after")
    def _strategies_exist(self) -> Self:
        for name in self.exclude:
            if name not in self.strategies:
                raise ValueError(
                    f"exclude: unknown strategy '{name}'. {valid_names(name, self.strategies)}"
                )
        shipped = (path.stem for path in shipped_root().glob("strategies/*.yaml"))
        known = {REWRITE, *self.strategies, *shipped}
        offsets = () if self.grammar.kind == "none" else self.grammar.offsets
        for name in sorted(set(offsets) - known):
            raise ValueError(
                f"grammar.offsets: unknown strategy '{name}'. {valid_names(name, known)}"
            )
        enabled = len(self.enabled_strategies)
        if not enabled:
            raise ValueError("exclude leaves no strategy. Keep at least one.")
        if (self.release.max_share or 1) * enabled < 1:
            raise ValueError(
                f"release.max_share={self.release.max_share} cannot hold for {enabled} "
                f"strategies. Raise it to 1/{enabled} or more."
            )
        return self
