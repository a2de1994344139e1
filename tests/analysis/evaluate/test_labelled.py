"""A user's own labelled pairs, with thresholds and windows, through the command."""

import gzip
import json

import pytest

pytestmark = pytest.mark.usefixtures("no_report")

# The claim is the score that the checker gives it.
READS_THE_CLAIM = "def check(premise, hypothesis): return float(hypothesis)"


def save(path, rows):
    names = ("premise", "hypothesis", "label", "kind")
    path.write_text("".join(f"{json.dumps(dict(zip(names, row, strict=False)))}\n" for row in rows))
    return f"file={path}"


def scored_rows(passages=20):
    """Supported claims score from 70 up, and the others from 10 up."""
    for number in range(passages):
        yield f"Passage {number}.", str(70 + number), "supported"
        yield f"Passage {number}.", str(10 + number), "unsupported"


@pytest.mark.parametrize("header", ["premise,hypothesis,label", "text,mutant,label"])
def test_the_files_labels_are_the_truth(evaluate, checker, predictions, tmp_path, header):
    lines = [header, "It is hot.,It is cold.,REFUTES", "It is hot.,It is not cold.,Supports"]
    (tmp_path / "pairs.csv.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    metrics = evaluate(*checker("check = lambda a, b: 'contradiction'"), "file=pairs.csv.gz")
    assert [(row["label"], row["correct"]) for row in predictions()] == [
        ("contradiction", True),
        ("entailment", False),
    ]
    assert (metrics["balanced_accuracy"], metrics["false_alarm_rate"]) == (0.5, 1)


def test_labels_say_what_a_scored_files_numbers_mean(evaluate, checker, predictions, tmp_path):
    (tmp_path / "mine.csv").write_text(
        "text,mutant,strategy,contradiction_score,label\n"
        "It is open.,It is closed.,mine,0.9,0\nIt is open.,It is not closed.,mine,0.9,1\n"
    )
    meanings = "labels={1:supported,0:contradiction}"
    evaluate(*checker("check = lambda a, b: False"), "file=mine.csv", meanings)
    said = [(row["label"], row["correct"]) for row in predictions()]
    assert said == [("contradiction", True), ("entailment", False)]


def test_a_threshold_is_fixed_or_fitted_on_other_passages(evaluate, checker, predictions, tmp_path):
    settings = [*checker(READS_THE_CLAIM), save(tmp_path / "pairs.jsonl", scored_rows())]
    assert evaluate(*settings)["balanced_accuracy"] == 0.5
    assert "passed every claim" in evaluate.printed.out
    assert "Try threshold=fit" in evaluate.printed.out
    assert evaluate(*settings, "threshold=80")["false_alarm_rate"] == 0.5

    metrics = evaluate(*settings, "threshold=fit")
    assert 29 < metrics["threshold"] < 70
    assert (metrics["balanced_accuracy"], metrics["rows"]) == (1, 20)
    parts = [{row["premise"] for row in predictions() if row["fitted_on"] == it} for it in (0, 1)]
    assert (len(parts[0]), len(parts[1]), parts[0] & parts[1]) == (10, 10, set())

    metrics = evaluate(*settings, "threshold=fit", "fit.false_alarm_rate=0.2")
    fitted = [row for row in predictions() if row["fitted_on"] and row["label"] == "entailment"]
    assert sum(row["score"] < metrics["threshold"] for row in fitted) == 2
    assert "chosen for at most 20% false alarms" in " ".join(evaluate.printed.out.split())
    assert "too few" in evaluate(*settings, "threshold=fit", "limit=2", fails=True)


def test_a_kind_that_only_helped_to_fit_fails_no_gate(evaluate, checker, tmp_path):
    rows = [(*row, row[0]) for row in scored_rows()]
    settings = [*checker(READS_THE_CLAIM), save(tmp_path / "pairs.jsonl", rows)]
    gate = evaluate(*settings, "threshold=fit", "gate.every_kind=0.9")["gate"]
    assert (gate["passed"], len(gate["checks"])) == (True, 10)


def test_a_long_passage_counts_as_wrong_or_is_read_in_windows(evaluate, predictions, tmp_path):
    passage = "Rain fell on the hills. " * 90 + "The shop is open."
    labels = {passage: "entailment", "The shop is closed.": "contradiction"}
    rows = [(premise, "The shop is open.", label) for premise, label in labels.items()]
    settings = ["model=deberta_small", save(tmp_path / "pairs.jsonl", rows)]
    assert evaluate(*settings)["balanced_accuracy"] == 0.5
    assert "Set window=" in evaluate.printed.out
    metrics = evaluate(*settings, "window=20")
    assert (metrics["accuracy"], metrics["windows"]) == (1, {"words": 20, "rows": 1})
    assert [row["premise"] for row in predictions()] == list(labels)


@pytest.mark.parametrize("model", ["embedder", "reranker"])
def test_a_small_model_scores_as_plain_transformers_does(evaluate, predictions, tmp_path, model):
    import torch
    from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

    passage = "The mill opened in 1824, and made cloth."
    claims = {"The mill made cloth.": "yes", "Owls hunt at night, as a rule.": "no"}
    rows = [*((passage, *claim) for claim in claims.items()), ("word " * 600, "Word.", "no")]
    metrics = evaluate(f"model={model}", save(tmp_path / "pairs.jsonl", rows))
    *answered, too_long = predictions()
    assert (too_long["prediction"], too_long["correct"]) == ("too_long", False)
    assert metrics["contradiction_nearer_rate"] == 0
    assert ("contradiction nearer" in evaluate.printed.out) == (model == "embedder")

    checkpoint, revision = metrics["model"]["checkpoint"], metrics["model"]["revision"]
    tokenize = AutoTokenizer.from_pretrained(checkpoint, revision=revision)
    loader = AutoModel if model == "embedder" else AutoModelForSequenceClassification
    plain = loader.from_pretrained(checkpoint, revision=revision)

    def run(*texts):
        return plain(**tokenize(*texts, return_tensors="pt"))[0].detach()

    for row, claim in zip(answered, claims, strict=True):
        if model == "embedder":
            expected = torch.cosine_similarity(run(passage).mean(1), run(claim).mean(1))
        else:
            expected = run(claim, passage).sigmoid()
        assert row["score"] == pytest.approx(expected.item(), abs=1e-3)
