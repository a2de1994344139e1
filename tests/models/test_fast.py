import pytest

from mutacon.errors import MutaConError
from mutacon.models import fast, onnx_graph
from mutacon.models.cache import bypassed
from mutacon.models.nli import NliScorer


@pytest.fixture
def scorer(configure):
    def make(runtime="fast", **nli):
        settings = configure(runtime={"name": runtime}, nli=nli)
        return NliScorer(settings.nli, settings)

    return make


@pytest.fixture
def onnx():
    pytest.importorskip("onnx")
    pytest.importorskip("onnxruntime")


@pytest.mark.parametrize("family", ["bert", "roberta", "distilbert"])
def test_int8_is_close_and_independent_of_its_batch(family, onnx, checkpoint, scorer, pairs):
    folder = checkpoint(family)
    exact, int8 = scorer("exact", checkpoint=folder).score(pairs), scorer(checkpoint=folder)
    together = int8.score(pairs)
    errors = [abs(a.contradiction - b.contradiction) for a, b in zip(exact, together, strict=True)]
    # Above zero, as the two runtimes must not share cached scores.
    assert 0 < sum(errors) / len(errors) <= 0.02
    with bypassed():
        assert [int8.score([pair])[0] for pair in pairs] == together
    assert int8.score([("a" * 100, "b" * 100)]) == [None]


def test_converts_once_and_again_if_damaged(onnx, scorer, pairs, unload, tmp_path, capfd):
    def run():
        unload()
        with bypassed():
            return scorer().score(pairs), capfd.readouterr()

    scores, printed = run()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert printed.err.startswith("Converting")
    assert run() == (scores, ("", ""))
    [graph] = tmp_path.rglob(fast.GRAPH)
    graph.write_bytes(graph.read_bytes()[:100])
    assert run() == (scores, printed)


def test_without_onnx_runtime_the_error_names_it(scorer, pairs, monkeypatch):
    monkeypatch.setattr(onnx_graph, "find_spec", lambda name: None)
    with pytest.raises(MutaConError, match="pip install onnx"):
        scorer().score(pairs)
