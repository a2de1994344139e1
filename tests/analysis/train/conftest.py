import json

import pytest
import torch

from mutacon.cli import main
from mutacon.models.loading import import_transformers

WORDS = "red green blue cat dog horse iron gold tin tiny one"


@pytest.fixture
def command(tmp_path, cache_dir, capsys):
    def run(name, *overrides, status=0):
        folders = [f"output_dir={tmp_path}", f"cache_dir={cache_dir}"]
        found = main([name, *folders, "device=cpu", *overrides])
        printed = capsys.readouterr()
        assert found == status, printed.err
        return printed

    return run


@pytest.fixture
def metrics(tmp_path):
    return lambda: json.loads((tmp_path / "train/metrics.json").read_text())


@pytest.fixture(scope="session")
def tiny_nli(tmp_path_factory):
    """Random weights that learn a word in a few steps. Words that it does not know are alike."""
    transformers = import_transformers()
    folder = tmp_path_factory.mktemp("tiny_nli")
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS.split()]
    tokenizer = transformers.BertTokenizer({word: i for i, word in enumerate(vocabulary)})
    config = transformers.BertConfig(
        vocab_size=len(tokenizer),
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=2,
        num_attention_heads=2,
        max_position_embeddings=128,
        initializer_range=0.1,
        id2label={0: "neutral", 1: "entailment", 2: "contradiction"},
    )
    torch.manual_seed(0)
    transformers.BertForSequenceClassification(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder
