"""One fine-tuning run, kept on disk: it goes on where it stopped, and is never done twice."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from mutacon.core.config.common import CommonSettings
from mutacon.core.config.models import TrainerSettings
from mutacon.core.hashing import content_id
from mutacon.core.terminal import progress_bar, say
from mutacon.models.cache import ScoreCache
from mutacon.models.checkpoints import checkpoint_identity
from mutacon.models.devices import placement
from mutacon.models.loading import Example
from mutacon.pipeline.engine.store import WORK_FOLDER

if TYPE_CHECKING:
    from mutacon.models.finetune import Finetuned, Target

# By label. None stands for a pair that is too long.
Probabilities = list[dict[str, float] | None]


@dataclass
class Run:
    """`trainer` is pinned, and `common.seed` fixes the run."""

    trainer: TrainerSettings
    common: CommonSettings
    examples: Sequence[Example]
    targets: Sequence["Target"]
    labels: Sequence[str]
    keep_head: bool = True
    temperature: float = 1.0
    edit_weight: float = 0.0

    @cached_property
    def model(self) -> "Finetuned":
        from mutacon.models.finetune import finetune

        return finetune(
            self.trainer,
            self.common,
            self.examples,
            self.targets,
            self.labels,
            self.temperature,
            self.edit_weight,
            keep_head=self.keep_head,
            frozen_share=self.trainer.frozen_share if self.keep_head else 0.0,
            reuse_mb=self.trainer.reuse_mb,
            precision=self.trainer.precision,
            state_file=self._folder / "weights.safetensors",
        )

    def probabilities(self, pairs: Sequence[Example]) -> Probabilities:
        return _tested(self, pairs, ScoreCache(self._folder, "trained"))

    @cached_property
    def _folder(self) -> Path:
        """Named after all that the weights depend on."""
        recipe = content_id(
            version("mutacon"),
            checkpoint_identity(self.trainer),
            self.trainer.model_dump(exclude={"checkpoint", "reuse_mb"}),
            placement(self.common).device,
            self.common.seed,
            [self.keep_head, self.temperature, self.edit_weight],
            [self.labels, self.examples, self.targets],
        )
        root = runs_folder(self.common.output_dir)
        root.mkdir(parents=True, exist_ok=True)
        (root / ".gitignore").write_text("*\n")
        return root / recipe


@dataclass
class Untrained:
    """The checkpoint that the runs start from. It never runs in int8, as they do not."""

    trainer: TrainerSettings
    common: CommonSettings
    labels: Sequence[str]

    @cached_property
    def model(self) -> "Finetuned":
        from mutacon.models.finetune import untrained

        return untrained(self.trainer, self.common)

    def probabilities(self, pairs: Sequence[Example]) -> Probabilities:
        identity = checkpoint_identity(self.trainer)
        return _tested(self, pairs, ScoreCache(self.common.cache_path, "untrained", identity))


def _tested(run: Run | Untrained, pairs: Sequence[Example], cache: ScoreCache) -> Probabilities:
    """The model is loaded, or trained, only if one of these is not stored yet."""
    if len(cache.get(pairs)) < len(set(pairs)):
        _ = run.model  # now, or the bar below would time the training too
    with progress_bar("testing", len(pairs), "pair") as bar:
        rows = cache.get_or_compute(pairs, lambda new: run.model.probabilities(new), bar.update)
    return [dict(zip(run.labels, row, strict=True)) if row else None for row in rows]


def runs_folder(output_dir: Path) -> Path:
    return output_dir / WORK_FOLDER / "training"


def say_what_is_kept(output_dir: Path) -> None:
    folder = runs_folder(output_dir)
    size = sum(path.stat().st_size for path in folder.glob("*/*")) / 1e6
    say(f"{folder} keeps {size:,.0f} MB, so that nothing is trained twice; you may delete it.")
