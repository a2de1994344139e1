"""Settings of the `audit` group."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from mutacon.core.config.base import PositiveInt, Probability, Settings
from mutacon.core.config.models import FinetuneSettings, Finite, GrammarChoice, NliSettings

OpenShare = Annotated[float, Field(gt=0, lt=1)]
ModelKind = Literal["ngram", "finetuned", "nli"]


class NgramSettings(Settings):
    max_n: PositiveInt
    min_count: PositiveInt
    inverse_penalty: Annotated[Finite, Field(gt=0)]


class GiveawaySettings(Settings):
    top: PositiveInt
    min_sources: PositiveInt
    false_rate: Probability


class AuditSettings(Settings):
    partial: Literal["ngram", "finetuned"]
    full: ModelKind
    plausibility: bool
    folds: Annotated[int, Field(ge=2, strict=True)]
    dev_share: OpenShare
    max_rows: PositiveInt | None
    max_claim_rows: PositiveInt | None
    max_dev_rows: PositiveInt | None
    max_test_rows: PositiveInt | None
    min_rows: PositiveInt
    min_sources: Annotated[int, Field(ge=3, strict=True)]
    giveaways: GiveawaySettings
    ngram: NgramSettings
    finetune: FinetuneSettings
    nli: NliSettings
    grammar: GrammarChoice

    @model_validator(mode="after")
    def _has_a_language_model(self) -> Self:
        if self.plausibility and self.grammar.kind != "lm":
            raise ValueError("the plausibility baseline needs a language model: set grammar=lm.")
        return self
