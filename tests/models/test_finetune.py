import pytest
import torch
from safetensors.torch import load_file, save_file

from mutacon.core.config.models import FinetuneSettings
from mutacon.models import finetune as module
from mutacon.models.classifier import label_names
from mutacon.models.split import SplitClassifier

NO_DROPOUT = {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}


@pytest.fixture
def train(configure, pairs):
    def run(folder, **options):
        weights = {"checkpoint": str(folder), "revision": None, "allow_pickle": False}
        recipe = FinetuneSettings(**weights, epochs=3, batch_size=3, learning_rate=1e-3)
        targets, labels = [0, 1, 2, 0, 1, 2], label_names(recipe)
        return module.finetune(
            recipe, configure(), pairs, targets, labels, keep_head=True, **options
        )

    return run


@pytest.mark.parametrize("family", ["bert", "roberta"])
def test_the_savings_change_no_loss(family, train, checkpoint, monkeypatch):
    folder = checkpoint(family, **NO_DROPOUT)
    quick, halved = train(folder), train(folder, precision="bfloat16")
    monkeypatch.setattr(module, "first_token_only", lambda _: torch.enable_grad())
    plain = train(folder)
    assert quick.losses == pytest.approx(plain.losses, abs=1e-4)
    assert plain.losses != halved.losses == pytest.approx(plain.losses, abs=0.05)


@pytest.mark.parametrize("family", ["bert", "roberta"])
def test_a_split_model_learns_and_answers_as_the_whole_one(
    family, train, checkpoint, pairs, plain_probabilities, monkeypatch, tmp_path
):
    folder = checkpoint(family, num_hidden_layers=3, **NO_DROPOUT)
    weights = load_file(folder / "model.safetensors")
    for name in weights:  # they start at 0, which would hide a fault
        weights[name] += torch.randn_like(weights[name]) * 0.1 * name.endswith("bias")
    save_file(weights, folder / "model.safetensors")
    options = {"frozen_share": 0.4, "reuse_mb": 1, "edit_weight": 1.0}
    quick, halved = train(folder, **options), train(folder, **options, precision="bfloat16")
    quick.save(tmp_path)
    found = {pair: row for batch in quick.probabilities(pairs) for pair, row in batch.items()}
    for pair, expected in zip(pairs, plain_probabilities(tmp_path, pairs), strict=True):
        assert found[pair] == pytest.approx([*expected.values()], abs=1e-5)
    monkeypatch.setattr(module, "split_at_frozen_layers", lambda *_: None)
    assert quick.split
    assert quick.losses == pytest.approx(train(folder, **options).losses, abs=1e-4)
    assert quick.losses != halved.losses == pytest.approx(quick.losses, abs=0.1)


def test_frozen_layers_read_each_input_once_if_there_is_room(train, checkpoint, pairs, monkeypatch):
    read, embed = [], SplitClassifier._embed
    monkeypatch.setattr(SplitClassifier, "_embed", lambda *row: read.append(1) or embed(*row))
    one, other = checkpoint(seed=1), checkpoint(seed=2)
    for _ in range(2):
        kept = train(one, frozen_share=0.5, reuse_mb=1)
        list(kept.probabilities(pairs))
    assert len(read) == len(pairs)
    train(other, frozen_share=0.5, reuse_mb=1)
    assert len(read) == 2 * len(pairs)
    assert train(one, frozen_share=0.5, reuse_mb=0).losses == pytest.approx(kept.losses, abs=1e-4)
    assert len(read) == 5 * len(pairs)


@pytest.mark.parametrize("family", ["bert", "distilbert"])
def test_frozen_layers_stay_as_they_were(family, train, checkpoint):
    folder = checkpoint(family)
    before = load_file(folder / "model.safetensors")
    after = train(folder, frozen_share=0.5).model.state_dict()
    changed = " ".join(name for name in before if not before[name].equal(after[name]))
    assert "layer.1." in changed
    assert "layer.0." not in changed
    assert "embeddings" not in changed


def test_damaged_progress_is_trained_again(train, nli_folder, tmp_path, capsys):
    state = tmp_path / "state.safetensors"
    losses = train(nli_folder, state_file=state).losses
    state.write_bytes(state.read_bytes()[:1000])
    assert train(nli_folder, state_file=state).losses == losses
    assert "is damaged" in capsys.readouterr().err
