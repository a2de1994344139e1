"""Fine-tunes a small encoder as a classifier of texts or of pairs."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from transformers import get_linear_schedule_with_warmup

from mutacon.core.config.common import CommonSettings
from mutacon.core.config.models import FinetuneSettings
from mutacon.core.terminal import progress_bar
from mutacon.errors import MutaConError
from mutacon.models.batching import Batcher
from mutacon.models.devices import Placement, placement
from mutacon.models.edit_spotting import EditSpotter
from mutacon.models.loading import (
    Encoding,
    Example,
    encode,
    load_model,
    load_tokenizer,
    pad,
    token_limit,
)

# A label's index, or a probability for each label. Labels given None share what is left.
Target = int | Sequence[float | None]

_WARMUP_SHARE = 0.1
_NEW_HEAD_RATE = 10  # the head starts from noise, so it has further to go
_NEVER = -1e4  # a logit whose probability is 0 and whose gradient is finite
_BATCHES_SORTED_TOGETHER = 16


@dataclass(frozen=True)
class Finetuned:
    model: Any
    tokenizer: Any
    limit: int
    place: Placement
    too_long: int  # training examples left out
    losses: list[float]  # the mean of each epoch

    def probabilities(self, examples: Sequence[Example]) -> list[list[float] | None]:
        """In the order of the labels. None stands for an example that is too long."""
        rows = encode(self.tokenizer, examples)

        @torch.inference_mode()
        def forward(batch: list[int]) -> list[list[float]]:
            inputs = pad(self.tokenizer, [rows[index] for index in batch], self.place.device)
            return self.model(**inputs).logits.softmax(-1).tolist()

        results: dict[int, list[float]] = {}
        for batch in Batcher[int](self.place.batch_tokens).run(_fitting(rows, self.limit), forward):
            results |= batch
        return [results.get(index) for index in range(len(rows))]

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)


def finetune(
    settings: FinetuneSettings,
    common: CommonSettings,
    examples: Sequence[Example],
    targets: Sequence[Target],
    labels: Sequence[str],
    temperature: float = 1.0,
    edit_weight: float = 0.0,
) -> Finetuned:
    """Train on `(text,)` or `(premise, hypothesis)` examples. The seed fixes the run."""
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
    if tokenizer.pad_token is None:
        raise MutaConError(f"{settings.checkpoint} has no padding token. Choose an encoder.")
    wanted = torch.tensor([_distribution(target, len(labels)) for target in targets])
    rng = random.Random(common.seed)
    epochs = [_batches(lengths, settings.batch_size, rng) for _ in range(settings.epochs)]
    steps = sum(map(len, epochs))

    losses = []
    with torch.random.fork_rng(devices=[]), progress_bar("training", steps, "batch") as bar:
        torch.manual_seed(rng.getrandbits(63))
        model = load_model(
            settings,
            "encoder",
            place.device,
            id2label=dict(enumerate(labels)),
            label2id={label: index for index, label in enumerate(labels)},
        ).train()
        spotter = EditSpotter(model, tokenizer) if edit_weight else None
        optimizer = _optimizer(model, spotter, settings.learning_rate)
        schedule = get_linear_schedule_with_warmup(optimizer, int(steps * _WARMUP_SHARE), steps)
        for batches in epochs:
            total = 0.0
            for batch in batches:
                inputs = pad(tokenizer, [rows[index] for index in batch], place.device)
                outputs = model(**inputs, output_hidden_states=spotter is not None)
                loss = cross_entropy(outputs.logits, wanted[batch].to(place.device), temperature)
                if spotter is not None:
                    loss = loss + edit_weight * spotter(inputs["input_ids"], outputs.hidden_states)
                if not loss.isfinite():
                    raise MutaConError("Training diverged. Set a lower learning_rate.")
                loss.backward()
                torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
                optimizer.step()
                schedule.step()
                optimizer.zero_grad()
                total += loss.item() * len(batch)
                bar.update()
            losses.append(total / len(lengths))
    return Finetuned(model.eval(), tokenizer, limit, place, len(rows) - len(lengths), losses)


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


def _optimizer(
    model: Any, spotter: EditSpotter | None, learning_rate: float
) -> torch.optim.Optimizer:
    # Few words are seen often enough to learn, and their table is half of a small model.
    model.get_input_embeddings().requires_grad_(False)
    body = dict.fromkeys(model.base_model.parameters())
    head = [weight for weight in model.parameters() if weight not in body]
    if spotter is not None:
        head += spotter.parameters()
    groups = [{"params": list(body)}, {"params": head, "lr": learning_rate * _NEW_HEAD_RATE}]
    return torch.optim.AdamW(groups, lr=learning_rate, fused=True)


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
