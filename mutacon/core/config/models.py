"""Settings of checkpoints, of the `nli`, `grammar` and `runtime` groups, and of fine-tuning."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from mutacon.core.config.base import PositiveInt, Settings

Device = Annotated[str, Field(pattern=r"^(auto|cpu|mps|cuda(:\d+)?)$")]
Finite = Annotated[float, Field(strict=True, allow_inf_nan=False)]

# The key of `grammar.offsets` that stands for every meaning-preserving rewrite.
REWRITE = "rewrite"


class RuntimeSettings(Settings):
    name: Literal["exact", "fast"]
    batch_tokens: PositiveInt
    gpu_batch_tokens: PositiveInt
    cuda_precision: Literal["float16", "bfloat16", "float32"]


class CheckpointSettings(Settings):
    checkpoint: Annotated[str, Field(min_length=1)]
    revision: str | None
    allow_pickle: bool


class NliSettings(CheckpointSettings):
    labels: list[str] | None


class GrammarSettings(CheckpointSettings):
    kind: Literal["lm", "classifier"]
    label: str | None = None  # only a classifier has one
    threshold: Finite
    offsets: dict[str, Finite]

    def threshold_for(self, strategy: str) -> float:
        """The lowest score that passes, for a strategy's name or for `REWRITE`."""
        return self.threshold + self.offsets.get(strategy, 0.0)

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.kind == "classifier" and self.label is None:
            raise ValueError("a classifier needs grammar.label, its label for well-formed text.")
        if self.kind == "classifier" and not 0 <= self.threshold <= 1:
            raise ValueError(
                f"grammar.threshold={self.threshold} is out of range. A classifier gives a "
                "probability, so choose a value from 0 to 1."
            )
        return self


class NoGrammarSettings(Settings):
    kind: Literal["none"]


# Any option of the `grammar` group.
GrammarChoice = Annotated[GrammarSettings | NoGrammarSettings, Field(discriminator="kind")]


class FinetuneSettings(CheckpointSettings):
    epochs: PositiveInt
    batch_size: PositiveInt
    learning_rate: Annotated[Finite, Field(gt=0)]


class TrainerSettings(FinetuneSettings):
    """What `mutacon train` fine-tunes, and how."""

    frozen_share: Annotated[Finite, Field(ge=0, le=1)]
    reuse_mb: Annotated[int, Field(strict=True, ge=0)]
    precision: Literal["auto", "bfloat16", "float32"]


class NliTrainerSettings(TrainerSettings, NliSettings):
    """An NLI checkpoint that keeps its head."""
