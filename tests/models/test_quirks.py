"""Architectures for which a shortcut is wrong, and what 0.1.0 cached for them."""

import pytest
import torch

from mutacon.core.config.models import FinetuneSettings
from mutacon.models import classifier, grammar
from mutacon.models.cache import ScoreCache
from mutacon.models.checkpoints import checkpoint_identity
from mutacon.models.finetune import finetune
from mutacon.models.loading import load_model, load_tokenizer
from mutacon.models.nli import NliScorer

XLNET = {"d_head": 16, "d_inner": 64, "dropout": 0.0, "summary_last_dropout": 0.0}
HEADS = {"num_key_value_heads": 2, "head_dim": 16}
EXPERTS = {"num_local_experts": 2, "num_experts_per_tok": 1}


def cache_of_0_1_0(settings, model, kind):
    return ScoreCache(settings.cache_path, kind, checkpoint_identity(model), "float32")


@pytest.mark.parametrize(
    ("family", "options", "was_right"),
    [
        ("xlnet", XLNET, False),
        ("convbert", {"embedding_size": 32}, False),
        ("llama", {"pad_token_id": 3}, False),
        ("llama", {}, True),
        ("electra", {}, True),
    ],
)
def test_padding_changes_no_score_and_only_right_old_scores_are_served(
    family, options, was_right, checkpoint, configure, pairs, plain_probabilities, unload
):
    folder = checkpoint(family, **options)
    settings = configure(nli={"checkpoint": folder})
    cache_of_0_1_0(settings, settings.nli, "nli").put({pairs[0]: [0.0, 0.0, 0.0]})
    found = NliScorer(settings.nli, settings).probabilities(pairs)
    expected = plain_probabilities(folder, pairs)
    if was_right:
        expected[0] = dict.fromkeys(expected[0], 1 / 3)
    assert found == [pytest.approx(row, abs=1e-5) for row in expected]
    unload()
    assert NliScorer(settings.nli, settings).probabilities(pairs) == found
    assert classifier._runner.cache_info().currsize == 0


def test_training_sees_no_padding_either(checkpoint, configure, pairs, plain_probabilities):
    folder = checkpoint("xlnet", **XLNET)
    weights = {"checkpoint": str(folder), "revision": None, "allow_pickle": False}
    recipe = FinetuneSettings(**weights, epochs=1, batch_size=len(pairs), learning_rate=1e-3)
    labels = classifier.label_names(recipe)
    model = finetune(recipe, configure(), pairs, [0] * len(pairs), labels, keep_head=True)
    alone = torch.tensor([row[labels[0]] for row in plain_probabilities(folder, pairs)])
    assert model.losses == [pytest.approx(-alone.log().mean().item(), abs=1e-4)]


@pytest.mark.parametrize(
    ("family", "options", "was_right"),
    [
        ("gemma2", HEADS | {"attn_logit_softcapping": 1.0}, False),
        ("gpt_oss", HEADS | EXPERTS, False),
        ("mistral", HEADS | {"sliding_window": 30}, False),
        ("mistral", HEADS, True),
    ],
)
def test_a_language_model_keeps_its_own_attention(
    family, options, was_right, checkpoint, configure
):
    settings = configure(grammar={"checkpoint": checkpoint(family, labels=None, **options)})
    texts = ["Most owls hunt at night, and sleep by day.", "Most owls hunt.", "Most owls sleep."]
    cache_of_0_1_0(settings, settings.grammar, "lm").put({texts[0]: -1.0})
    tokenizer = load_tokenizer(settings.grammar)
    model = load_model(settings.grammar, "causal", attn_implementation="eager")
    expected = []
    for text in texts:
        ids = torch.tensor([tokenizer(text).input_ids[:-1]])
        steps = model(ids).logits[0, :-1].log_softmax(-1)
        expected.append(steps.gather(1, ids[0, 1:, None]).sum().item())
    if was_right:
        expected[0] = -1.0
    found = grammar.LanguageModel(settings.grammar, settings).log_probabilities(texts)
    assert found == pytest.approx(expected, abs=1e-3)
