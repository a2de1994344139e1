"""Tiny checkpoints with random weights, in real architectures and real folders."""

import string

import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from mutacon.core.config.compose import load_settings
from mutacon.core.config.run import CONFIG_NAME, RunSettings
from mutacon.models import classifier, grammar
from mutacon.models.loading import import_transformers

SPECIAL = {"bos_token": "<s>", "pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
VOCABULARY = [*SPECIAL.values(), *string.ascii_letters, *string.digits, *" .,'"]
LIMIT = 160
SIZES = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}


def letter_tokenizer():
    """One token a character, so that a test knows how long its text is."""
    core = Tokenizer(models.WordLevel({t: i for i, t in enumerate(VOCABULARY)}, "<unk>"))
    core.pre_tokenizer = pre_tokenizers.Split("", "isolated")
    core.post_processor = processors.TemplateProcessing(
        single="<s> $A </s>",
        pair="<s> $A </s> $B:1 </s>:1",
        special_tokens=[("<s>", 0), ("</s>", 2)],
    )
    return core


@pytest.fixture(scope="session")
def checkpoint(tmp_path_factory):
    """Makes a classifier with these labels or, with None, a causal language model."""
    transformers = import_transformers()

    def make(family="bert", labels=("neutral", "contradiction", "entailment"), seed=0, **more):
        options = SIZES | {"vocab_size": len(VOCABULARY), "initializer_range": 0.2}
        options |= {"pad_token_id": 1, "bos_token_id": 0, "eos_token_id": 2}
        if family != "xlnet":  # which has no limit
            options["max_position_embeddings"] = LIMIT + 2 * (family == "roberta")
        options["hidden_dim" if family == "distilbert" else "intermediate_size"] = 64
        options |= more
        kind = transformers.AutoModelForCausalLM
        if labels:
            kind = transformers.AutoModelForSequenceClassification
            options["id2label"] = dict(enumerate(labels))
        torch.manual_seed(seed)
        folder = tmp_path_factory.mktemp(family)
        kind.from_config(transformers.AutoConfig.for_model(family, **options)).save_pretrained(
            folder
        )
        inputs = ["input_ids", "attention_mask", *["token_type_ids"] * (family == "bert")]
        transformers.PreTrainedTokenizerFast(
            tokenizer_object=letter_tokenizer(), model_input_names=inputs, **SPECIAL
        ).save_pretrained(folder)
        return folder

    return make


@pytest.fixture(scope="session")
def nli_folder(checkpoint):
    return checkpoint()


@pytest.fixture(scope="session")
def lm_folder(checkpoint):
    return checkpoint("gpt2", labels=None)


@pytest.fixture(scope="session")
def defaults():
    return load_settings(RunSettings, CONFIG_NAME, ["device=cpu"])


@pytest.fixture
def configure(defaults, nli_folder, lm_folder, tmp_path):
    """The shipped settings with tiny models and an empty cache. Keywords update a group."""

    def make(device="cpu", **groups):
        values = defaults.model_dump() | {"cache_dir": tmp_path / "cache", "device": device}
        values["nli"]["checkpoint"] = nli_folder
        values["grammar"]["checkpoint"] = lm_folder
        for name in ("nli", "grammar", "runtime"):
            values[name] |= groups.get(name, {})
        for name in ("nli", "grammar"):
            values[name]["checkpoint"] = str(values[name]["checkpoint"])
        return RunSettings.model_validate(values)

    return make


@pytest.fixture(autouse=True)
def unload():
    """Forgets the loaded models, as a new process would. It also runs after each test."""

    def forget():
        classifier._runner.cache_clear()
        grammar._runner.cache_clear()

    yield forget
    forget()


@pytest.fixture
def pairs():
    mill = "Ann sold the old mill to her cousin in "
    return [
        ("The shop is open.", "The shop is closed."),
        ("The shop is open.", "The shop was open."),
        (mill + "1820.", mill + "1821."),
        ("A dog bit the postman.", "The postman bit a dog."),
        ("It rains.", "It rains."),
        ("Most owls hunt at night, and sleep by day.", "Few owls hunt at night, and sleep by day."),
    ]


@pytest.fixture(scope="session")
def plain_probabilities():
    """What transformers gives for one input at a time, by the checkpoint's own label names."""
    transformers = import_transformers()

    @torch.inference_mode()
    def run(folder, examples):
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        model = transformers.AutoModelForSequenceClassification.from_pretrained(folder)
        rows = [model(**tokenizer(*texts, return_tensors="pt")).logits[0] for texts in examples]
        names = model.config.id2label
        return [{names[i]: p for i, p in enumerate(row.softmax(0).tolist())} for row in rows]

    return run
