"""Converts a sequence classifier to an int8 ONNX graph.

ONNX Runtime gives the whole input of a matrix product one 8-bit scale, so a few outliers round
everything else to zero. Each linear layer is first rewritten into an equal one without them.
"""

import re
import warnings
from pathlib import Path
from statistics import mean
from typing import Any

import torch
from torch import Tensor, nn

from mutacon.core.config.models import CheckpointSettings
from mutacon.errors import MutaConError
from mutacon.models.loading import Encoding, encode, load_model, token_limit
from mutacon.models.onnx_graph import Session
from mutacon.models.packed import PackedClassifier, can_pack

# Model-written pairs that show which channels run large. The conversion is checked on them too.
_CALIBRATION = [
    ("The museum opened in 1932.", "The museum opened in 1933."),
    ("Most alpine plants flower within weeks of the thaw.", "Few alpine plants flower that soon."),
    ("She sold the mill to her cousin before the war.", "Before the war, her cousin got the mill."),
    (
        "Although the treaty (signed in Vienna) was never ratified, trade grew by 14% a year.",
        "Although the treaty (signed in Vienna) was never ratified, trade fell by 14% a year.",
    ),
    ("Is the bridge still closed?", "A ferry leaves the northern harbour every hour"),
    (
        'Critics called the novel "a triumph"; it has since been translated into nine languages.',
        'Critics called the novel "a triumph"; it has since been translated into 9 languages.',
    ),
    (
        "When the enzyme binds to its substrate, it lowers the energy that the reaction needs, "
        "and so the cell's sugars are broken down far more quickly than they would be alone.",
        "When the substrate binds to its enzyme, it raises the energy that the reaction needs, "
        "and so the cell's sugars are broken down far more quickly than they would be alone.",
    ),
    ("Dr. Okafor didn't pay the $2,500 fine.", "Dr. Okafor was angry with the court."),
]
_IN_A_LAYER = re.compile(r"(layers?|block|h)\.\d+\.")
# Seven bits: on a core without VNNI, sums of full 8-bit products overflow.
_LARGEST_WEIGHT = 64
_MOST_MEAN_ERROR = 0.1


class _Int8Product(torch.autograd.Function):
    """Exported as the nodes that ONNX Runtime's own quantizer writes.

    That one starts from a float32 graph, and takes over twice the memory.
    """

    @staticmethod
    def forward(_: Any, inputs: Tensor, weight: Tensor, step: Tensor) -> Tensor:
        return inputs @ weight.float() * step

    @staticmethod
    def symbolic(graph: Any, inputs: Any, weight: Any, step: Any) -> Any:
        rounded, input_step, zero = graph.op("DynamicQuantizeLinear", inputs, outputs=3)
        sums = graph.op("MatMulInteger", rounded, weight, zero)
        as_float = graph.op("Cast", sums, to_i=torch.onnx.TensorProtoDataType.FLOAT)
        return graph.op("Mul", as_float, graph.op("Mul", input_step, step))


class _Int8Matrix(nn.Module):
    """A linear layer's weights, with a step for each output."""

    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        step = weight.abs().amax(1).clamp(min=1e-12) / _LARGEST_WEIGHT
        self.register_buffer("step", step)
        self.register_buffer("weight", (weight.T / step).round().to(torch.int8).contiguous())

    def forward(self, inputs: Tensor) -> Tensor:
        return _Int8Product.apply(inputs, self.weight, self.step)


class _EvenChannels(nn.Module):
    """Centres each input channel and moves part of its range into the weights.

    The second step is SmoothQuant (Xiao et al. 2023), with the range shared equally.
    """

    def __init__(self, linear: nn.Linear, inputs: Tensor) -> None:
        super().__init__()
        weight, centre = linear.weight.detach(), inputs.mean(0)
        reach = (inputs - centre).abs().amax(0).clamp(min=1e-3)
        scale = (reach / weight.abs().amax(0).clamp(min=1e-5)).sqrt()
        self.register_buffer("centre", centre)
        self.register_buffer("shrink", 1 / scale)
        self.product = _Int8Matrix(weight * scale)
        self.register_buffer("bias", linear(centre).detach())

    def forward(self, inputs: Tensor) -> Tensor:
        return self.product((inputs - self.centre) * self.shrink) + self.bias


class _EvenTokens(nn.Module):
    """Gives each token a scale of its own: after the activation, the outliers are whole tokens."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.product = _Int8Matrix(linear.weight.detach())
        self.register_buffer("bias", linear(torch.zeros(linear.in_features)).detach())

    def forward(self, inputs: Tensor) -> Tensor:
        # Any positive scale gives the same product. GELU's outputs lie above -0.17.
        scale = inputs.amax(-1, keepdim=True).clamp(min=0.5)
        return self.product(inputs * scale.reciprocal()) * scale + self.bias


class _Logits(nn.Module):
    """Any other architecture, called as a `PackedClassifier` is."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids: Tensor, token_type_ids: Tensor | None = None) -> Tensor:
        types = {} if token_type_ids is None else {"token_type_ids": token_type_ids}
        return self.model(input_ids, attention_mask=torch.ones_like(input_ids), **types).logits


def convert(settings: CheckpointSettings, tokenizer: Any, target: Path) -> None:
    limit = token_limit(settings, tokenizer)
    rows = [row for row in encode(tokenizer, _CALIBRATION) if len(row["input_ids"]) <= limit]
    model = load_model(settings, "classifier", attn_implementation="eager")
    model = PackedClassifier(model) if can_pack(model) else _Logits(model).eval()
    try:
        with warnings.catch_warnings(action="ignore"), torch.no_grad():
            expected = _even_out(model, rows)
            _export(model, rows[0], target)
        del model
        session = Session(target)
        found = [torch.tensor(session.run(row)) for row in rows]
    except OSError:
        raise
    except Exception as error:  # the exporter and ONNX Runtime have dozens of error classes
        raise _unfit(settings, str(error).strip().partition("\n")[0][:200]) from error
    # A traced graph may hold for one input length only, and some weights do not survive 8 bits.
    error_size = mean(
        (one.softmax(-1) - other.softmax(-1)).abs().max().item()
        for one, other in zip(expected, found, strict=True)
    )
    if not error_size <= _MOST_MEAN_ERROR:
        raise _unfit(settings, f"its probabilities are off by {error_size:.2f} on average")


def _even_out(model: nn.Module, rows: list[Encoding]) -> list[Tensor]:
    """Rewrite the layers' linear maps in place. Returns the untouched model's logits."""
    linears = {
        name: module
        for name, module in model.named_modules()
        if isinstance(module, nn.Linear) and _IN_A_LAYER.search(name)
    }
    if not linears:
        raise ValueError("it has no linear layers to convert")
    seen: dict[nn.Module, list[Tensor]] = {linear: [] for linear in linears.values()}
    hooks = [
        linear.register_forward_pre_hook(lambda m, args: seen[m].append(args[0].flatten(0, -2)))
        for linear in seen
    ]
    logits = [model(**_tensors(row))[0] for row in rows]
    for hook in hooks:
        hook.remove()
    for name in list(linears):
        # Each float32 layer is let go as soon as it is replaced.
        linear = linears.pop(name)
        inputs = seen.pop(linear)
        if linear.in_features > linear.out_features:
            model.set_submodule(name, _EvenTokens(linear))
        elif inputs:
            model.set_submodule(name, _EvenChannels(linear, torch.cat(inputs)))
    return logits


def _tensors(row: Encoding) -> dict[str, Tensor]:
    return {
        name: torch.tensor([row[name]]) for name in ("input_ids", "token_type_ids") if name in row
    }


def _export(model: nn.Module, row: Encoding, path: Path) -> None:
    inputs = _tensors(row)
    torch.onnx.export(
        model,
        tuple(inputs.values()),
        str(path),
        input_names=list(inputs),
        dynamic_axes={name: {1: "tokens"} for name in inputs},
        opset_version=17,
        dynamo=False,
    )


def _unfit(settings: CheckpointSettings, reason: str) -> MutaConError:
    return MutaConError(f"Cannot run {settings.checkpoint} in int8: {reason}. Set runtime=exact.")
