"""Fine-tunes a small encoder as a classifier of texts or of pairs."""

import copy
import math
import random
import shutil
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Any

import torch

from mutacon.core.config.common import CommonSettings
from mutacon.core.config.models import FinetuneSettings, TrainerSettings
from mutacon.core.terminal import progress_bar, say
from mutacon.errors import MutaConError
from mutacon.models.classifier import check_finite, softmax
from mutacon.models.devices import Placement, placement
from mutacon.models.edit_spotting import EditSpotter
from mutacon.models.exact import ExactRunner
from mutacon.models.loading import (
    Encoding,
    Example,
    encode,
    load_model,
    load_tokenizer,
    token_limit,
)
from mutacon.models.padding import Padder
from mutacon.models.split import SplitClassifier
from mutacon.models.training_savings import (
    first_token_only,
    freeze_lower_layers,
    split_at_frozen_layers,
    trains_in_bfloat16,
)
from mutacon.models.training_state import TrainingState

# A label's index, or a probability for each label. Labels given None share what is left.
Target = int | Sequence[float | None]

_WARMUP_SHARE = 0.1
_NEW_HEAD_RATE = 10  # a head that starts from noise has further to go
_NEVER = -1e4  # a logit whose probability is 0 and whose gradient is finite
_BATCHES_SORTED_TOGETHER = 16


@dataclass(frozen=True)
class Finetuned:
    model: Any
    tokenizer: Any
    limit: int
    place: Placement
    precision: str  # of the training; the weights are float32
    steps: int
    too_long: int  # training examples left out
    losses: list[float]  # the mean of each epoch
    split: SplitClassifier | None

    def probabilities(
        self, examples: Sequence[Example]
    ) -> Iterator[dict[Example, list[float] | None]]:
        """A batch at a time, in the order of the labels. None stands for what is too long."""
        rows = dict(zip(examples, encode(self.tokenizer, examples), strict=True))
        fitting = {key: row for key, row in rows.items() if len(row["input_ids"]) <= self.limit}
        yield dict.fromkeys(rows.keys() - fitting.keys())
        if self.split:
            batches = self.split.logits(fitting, self.place.batch_tokens)
        else:
            runner = ExactRunner(copy.deepcopy(self.model), self.tokenizer, self.limit, self.place)
            batches = runner.logits(fitting)
        for batch in batches:
            yield {example: softmax(logits) for example, logits in batch.items()}

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        for weights in folder.glob("*.safetensors"):  # which only their owner could read
            shutil.copymode(folder / "config.json", weights)


def untrained(settings: TrainerSettings, common: CommonSettings) -> Finetuned:
    """The checkpoint as it is, to be tested in the same way as what is trained from it."""
    place, tokenizer = placement(common), load_tokenizer(settings)
    model = load_model(settings, "classifier", place.device)
    check_finite(settings, (weight.sum().item() for weight in model.parameters()))
    split = split_at_frozen_layers(model, settings, settings.frozen_share, settings.reuse_mb)
    limit = token_limit(settings, tokenizer)
    return Finetuned(model, tokenizer, limit, place, "float32", 0, 0, [], split)


def finetune(
    settings: FinetuneSettings,
    common: CommonSettings,
    examples: Sequence[Example],
    targets: Sequence[Target],
    labels: Sequence[str],
    temperature: float = 1.0,
    edit_weight: float = 0.0,
    *,
    keep_head: bool = False,
    frozen_share: float = 0.0,
    reuse_mb: int = 0,
    precision: str = "float32",
    state_file: Path | None = None,
) -> Finetuned:
    """Train on `(text,)` or `(premise, hypothesis)` examples. The seed fixes the run.

    With `keep_head`, `labels` name the checkpoint's own outputs. A `state_file` holds the progress
    of this very run, which goes on from there to the same weights.
    """
    place = placement(common)
    tokenizer = load_tokenizer(settings)
    limit = token_limit(settings, tokenizer)
    rows = encode(tokenizer, examples)
    lengths = _fitting(rows, limit)
    if not lengths:
        raise MutaConError(
            f"Nothing to train on: none of {len(rows)} examples fits the {limit} tokens of "
            f"{settings.checkpoint}."
        )
    wanted = torch.tensor([_distribution(target, len(labels)) for target in targets])
    rng = random.Random(common.seed)
    epochs = [_batches(lengths, settings.batch_size, rng) for _ in range(settings.epochs)]
    batches = [batch for epoch in epochs for batch in epoch]
    seed = rng.getrandbits(62)

    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        model = load_model(
            settings,
            "classifier" if keep_head else "encoder",
            place.device,
            id2label=dict(enumerate(labels)),
            label2id={label: index for index, label in enumerate(labels)},
        )
        padder = Padder(model, tokenizer, limit)
        freeze_lower_layers(model.train(), frozen_share)
        split = split_at_frozen_layers(model, settings, frozen_share, reuse_mb)
        in_bfloat16 = trains_in_bfloat16(precision, model.device)
        spotter = EditSpotter(model, tokenizer) if edit_weight else None
        optimizer = _optimizer(model, spotter, keep_head)
        state = TrainingState(state_file, optimizer, len(batches))

        def forward(inputs: Any) -> tuple[torch.Tensor, list[list[int]], Sequence[torch.Tensor]]:
            """The logits and, for the spotter, the tokens and each layer's input."""
            if split:
                logits, states = split(inputs)
                return logits, [row["input_ids"] for row in inputs], states
            outputs = model(**inputs, output_hidden_states=spotter is not None)
            return outputs.logits, inputs["input_ids"].tolist(), (outputs.hidden_states or ())[:-1]

        def learn(batch: list[int]) -> float:
            total = 0.0
            members = [rows[index] for index in batch]
            parts = [([*range(len(batch))], members)] if split else padder.batches(members)
            for positions, inputs in parts:
                with torch.autocast(model.device.type, torch.bfloat16, enabled=in_bfloat16):
                    logits, ids, states = forward(inputs)
                shares = wanted[batch][positions].to(place.device)
                loss = cross_entropy(logits.float(), shares, temperature)
                if spotter is not None:
                    loss = loss + edit_weight * spotter(ids, states)
                loss = loss * len(positions) / len(batch)
                loss.backward()
                total += loss.item()
            if not math.isfinite(total):
                raise MutaConError("Training diverged. Set a lower learning_rate.")
            return total

        if 0 < (done := len(state.losses)) < len(batches):
            say(f"Resuming after step {done:,} of {len(batches):,}.")
        saving = nullcontext() if split else first_token_only(model)
        with saving, progress_bar("training", len(batches) - done, "batch") as bar:
            for step, batch in enumerate(batches[done:], start=done):
                torch.manual_seed(seed + step + 1)  # dropout is then the same after a stop
                loss = learn(batch)
                _step(optimizer, settings.learning_rate * _schedule(step, len(batches)))
                state.advance(loss)
                bar.update()
    by_step = iter(state.losses)
    losses = [fmean(islice(by_step, len(epoch))) for epoch in epochs]
    used, too_long = "bfloat16" if in_bfloat16 else "float32", len(rows) - len(lengths)
    model.eval().zero_grad()
    return Finetuned(model, tokenizer, limit, place, used, len(batches), too_long, losses, split)


def cross_entropy(logits: torch.Tensor, wanted: torch.Tensor, temperature: float) -> torch.Tensor:
    """Against soft targets. The labels whose target is NaN count as one, with what is left.

    A temperature above 1 flattens both sides, so that 0.99 and 0.999 are told apart.
    """
    unknown, known = wanted.isnan(), wanted.nan_to_num()
    rest = (1 - known.sum(-1, keepdim=True)).clamp(min=0) * unknown.any(-1, keepdim=True)
    targets = (torch.cat([known, rest], -1).log() / temperature).softmax(-1)
    rest_logit = logits.masked_fill(~unknown, _NEVER).logsumexp(-1, keepdim=True)
    merged = torch.cat([logits.masked_fill(unknown, _NEVER), rest_logit], -1)
    return torch.nn.functional.cross_entropy(merged / temperature, targets)


def _optimizer(model: Any, spotter: EditSpotter | None, keep_head: bool) -> torch.optim.Optimizer:
    """Each group has a `rate`, by which `_step` multiplies the learning rate."""
    body = set(model.base_model.parameters())
    learning = [weight for weight in model.parameters() if weight.requires_grad]
    trained = [weight for weight in learning if keep_head or weight in body]
    new = [weight for weight in learning if not (keep_head or weight in body)]
    if spotter is not None:
        new += spotter.parameters()
    groups = [{"params": trained, "rate": 1}, {"params": new, "rate": _NEW_HEAD_RATE}]
    return torch.optim.AdamW(groups, fused=True)


def _step(optimizer: torch.optim.Optimizer, learning_rate: float) -> None:
    weights = []
    for group in optimizer.param_groups:
        group["lr"] = learning_rate * group["rate"]
        weights += group["params"]
    torch.nn.utils.clip_grad_norm_(weights, 1.0)
    optimizer.step()
    optimizer.zero_grad()


def _schedule(step: int, steps: int) -> float:
    """A straight rise to 1, then a straight fall."""
    warmup = int(steps * _WARMUP_SHARE)
    return min((step + 1) / (warmup + 1), (steps - step) / (steps - warmup))


def _distribution(target: Target, labels: int) -> list[float]:
    if isinstance(target, Sequence):
        return [math.nan if share is None else float(share) for share in target]
    return [float(index == target) for index in range(labels)]


def _fitting(rows: Sequence[Encoding], limit: int) -> dict[int, int]:
    lengths = (len(row["input_ids"]) for row in rows)
    return {index: length for index, length in enumerate(lengths) if length <= limit}


def _batches(lengths: dict[int, int], size: int, rng: random.Random) -> list[list[int]]:
    """Random batches whose members are of about one length, so that little is padding."""
    order = rng.sample(list(lengths), len(lengths))
    window = size * _BATCHES_SORTED_TOGETHER
    batches = []
    for start in range(0, len(order), window):
        alike = sorted(order[start : start + window], key=lengths.__getitem__)
        batches += [alike[first : first + size] for first in range(0, len(alike), size)]
    rng.shuffle(batches)
    return batches
