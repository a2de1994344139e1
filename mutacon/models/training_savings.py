"""Ways to spend less on a training step."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch

from mutacon.core.config.models import CheckpointSettings
from mutacon.core.hashing import content_id
from mutacon.models.checkpoints import checkpoint_identity
from mutacon.models.packed import can_pack
from mutacon.models.split import SplitClassifier, kept_states


def freeze_lower_layers(model: Any, share: float) -> None:
    """No gradient is computed for the lowest `share` of the layers, or for anything beneath."""
    # Few words are seen often enough to learn, and their table is half of a small model.
    model.get_input_embeddings().requires_grad_(False)
    body = model.base_model
    stacks = (module for module in body.modules() if isinstance(module, torch.nn.ModuleList))
    layers = max(stacks, key=len, default=torch.nn.ModuleList())
    if count := int(share * len(layers)):
        for module in (getattr(body, "embeddings", layers[0]), *layers[:count]):
            module.requires_grad_(False).eval()


def split_at_frozen_layers(
    model: Any, settings: CheckpointSettings, share: float, megabytes: int
) -> SplitClassifier | None:
    """None where it cannot be done, or on a GPU, where one padded batch is quicker."""
    if model.device.type != "cpu" or not can_pack(model):
        return None
    layers = model.config.num_hidden_layers
    if not (frozen := min(int(share * layers), layers - 1)):
        return None
    kept = kept_states(content_id(checkpoint_identity(settings)), frozen, megabytes)
    return SplitClassifier(model, frozen, kept)


def trains_in_bfloat16(precision: str, device: torch.device) -> bool:
    """`auto` asks for hardware that has it: emulated bfloat16 is slower than float32."""
    if precision != "auto":
        return precision == "bfloat16"
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    # torch has no public test for this.
    return device.type == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()


@contextmanager
def first_token_only(model: Any) -> Iterator[None]:
    """A BERT or RoBERTa head reads one token, so the last layer need not finish the others."""
    if not can_pack(model) or len(model.base_model.encoder.layer) == 1:
        yield
        return
    after_attention = model.base_model.encoder.layer[-1].attention.output
    with after_attention.register_forward_pre_hook(
        lambda _, tensors: tuple(tensor[:, :1] for tensor in tensors)
    ):
        yield
