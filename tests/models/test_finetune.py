import pytest
import torch
from safetensors.torch import load_file

from mutacon.core.config.models import FinetuneSettings
from mutacon.models import finetune as module
from mutacon.models.classifier import label_names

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
