"""Loads tokenizers and models from checkpoints. The quirks of transformers stay in this file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

from mutacon.core.config.models import CheckpointSettings
from mutacon.errors import MutaConError
from mutacon.models.checkpoints import checkpoint_folder, has_safetensors, read_config

Kind = Literal["classifier", "causal", "seq2seq", "encoder"]
# One text or a pair of texts, and the same as the tokenizer's lists by input name.
Example = tuple[str, ...]
Encoding = dict[str, list[int]]

_KINDS = {
    "classifier": ("AutoModelForSequenceClassification", "a trained sequence classifier"),
    "causal": ("AutoModelForCausalLM", "a causal language model"),
    "seq2seq": ("AutoModelForSeq2SeqLM", "a sequence-to-sequence language model"),
    "encoder": ("AutoModelForSequenceClassification", "an encoder that can be fine-tuned"),
}
# These number their positions from 2.
_OFFSET_POSITIONS = ("roberta", "camembert", "mpnet", "longformer", "data2vec")
_WINDOW_KEYS = ("sliding_window", "window_size", "attention_chunk_size", "attention_window_size")


def check_kind(settings: CheckpointSettings, kind: Kind) -> None:
    """Refuse what the checkpoint's config shows to be of another kind, before any download."""
    config = read_config(settings)
    names = config.get("architectures") or []
    if kind == "classifier":
        fits = not names or any("SequenceClassification" in name for name in names)
    elif kind == "causal":
        # transformers would load a masked language model as a causal one without complaint.
        endings = ("ForCausalLM", "LMHeadModel", "ForConditionalGeneration")
        is_generative = not names or any(name.endswith(endings) for name in names)
        fits = is_generative and not config.get("is_encoder_decoder")
    else:
        fits = kind == "encoder" or bool(config.get("is_encoder_decoder"))
    if not fits:
        raise _wrong_kind(settings, kind, f"it is a {', '.join(names) or config.get('model_type')}")


def load_tokenizer(settings: CheckpointSettings) -> Any:
    folder = checkpoint_folder(settings)
    with _loading(settings) as transformers:
        return transformers.AutoTokenizer.from_pretrained(
            folder, local_files_only=True, trust_remote_code=False
        )


def load_model(
    settings: CheckpointSettings,
    kind: Kind,
    device: str = "cpu",
    precision: str = "float32",
    **options: Any,
) -> Any:
    """A model in eval mode. An `encoder` gets a new head; other kinds need a trained one."""
    check_kind(settings, kind)
    folder = checkpoint_folder(settings)
    with _loading(settings) as transformers:
        model, report = getattr(transformers, _KINDS[kind][0]).from_pretrained(
            folder,
            dtype=precision,
            use_safetensors=has_safetensors(folder),
            local_files_only=True,
            trust_remote_code=False,
            output_loading_info=True,
            ignore_mismatched_sizes=kind == "encoder",
            **options,
        )
        model = model.to(device).eval()
    missing = sorted(report["missing_keys"])
    if kind == "encoder":
        body = f"{model.base_model_prefix}."
        missing = [key for key in missing if key.startswith(body) and "pooler" not in key]
    if missing:
        raise _wrong_kind(settings, kind, f"it has no weights for {', '.join(missing[:3])}")
    return model


def token_limit(settings: CheckpointSettings, tokenizer: Any) -> int:
    """The most tokens that the model takes, special ones included."""
    config = read_config(settings)
    positions = config.get("max_position_embeddings") or config.get("n_positions") or 0
    if any(family in config.get("model_type", "") for family in _OFFSET_POSITIONS):
        positions -= 2
    limit = int(tokenizer.model_max_length)
    return min(limit, positions) if positions > 0 else limit


def attention_window(settings: CheckpointSettings) -> int | None:
    """How many tokens the most short-sighted layer sees, if any layer is limited."""
    config = read_config(settings)
    config |= config.get("text_config") or {}
    sizes = [config.get(key) for key in _WINDOW_KEYS]
    is_used = config.get("use_sliding_window", True)
    return min(
        (size for size in sizes if is_used and isinstance(size, int) and size > 0), default=None
    )


def encode(tokenizer: Any, examples: Sequence[Example], **options: Any) -> list[Encoding]:
    """Tokenize without padding or truncation."""
    if not examples:
        return []
    # A lone surrogate is a valid Python string that tokenizers refuse.
    sides = [
        [text.encode(errors="replace").decode() for text in side]
        for side in zip(*examples, strict=True)
    ]
    columns = tokenizer(*sides, truncation=False, verbose=False, **options)
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def pad(tokenizer: Any, encodings: Sequence[Encoding], device: str, **options: Any) -> Any:
    """On the right. A classifier may not bear that, so it goes through `padding.Padder`."""
    inputs = tokenizer.pad(list(encodings), padding_side="right", return_tensors="pt", **options)
    return inputs.to(device)


def import_transformers() -> Any:
    """The library, without the progress bars that it draws as it loads and saves weights."""
    import transformers

    transformers.logging.set_tqdm_hook(
        lambda factory, args, kwargs: factory(*args, **(kwargs | {"disable": True}))
    )
    return transformers


@contextmanager
def _loading(settings: CheckpointSettings) -> Iterator[Any]:
    transformers = import_transformers()
    try:
        yield transformers
    except Exception as error:  # safetensors, tokenizers and torch each have errors of their own
        if "trust_remote_code" in str(error):
            cause = "it needs code of its own, which MutaCon never runs"
        else:
            cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise MutaConError(
            f"Cannot load the checkpoint {settings.checkpoint}: {cause}. Choose another or, if "
            f"its files are damaged, replace {checkpoint_folder(settings)}."
        ) from error


def _wrong_kind(settings: CheckpointSettings, kind: Kind, reason: str) -> MutaConError:
    return MutaConError(
        f"{settings.checkpoint} is not {_KINDS[kind][1]}: {reason}. Choose another checkpoint."
    )
