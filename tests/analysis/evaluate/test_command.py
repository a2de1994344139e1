import json

import pytest
import yaml

from mutacon.analysis.evaluate.examples import load_benchmark
from mutacon.analysis.evaluate.settings import EvaluateSettings
from mutacon.core.config.compose import load_settings

pytestmark = pytest.mark.usefixtures("no_report")

HEADER = "text,mutant,strategy,contradiction_score\n"


def test_an_nli_model_agrees_with_plain_transformers(evaluate, predictions):
    from transformers import pipeline

    metrics = evaluate("model=deberta_small")
    rows = predictions()
    plain = pipeline("text-classification", metrics["model"]["checkpoint"], device="cpu")
    for row in rows[::8]:
        [best] = plain([{"text": row["premise"], "text_pair": row["hypothesis"]}])
        assert row["prediction"] == best["label"]
        if best["label"] == "contradiction":
            assert row["probability"] == pytest.approx(best["score"], abs=1e-3)
    assert metrics["rows"] == {"default": 6, "disputed": 1, "balanced": 32}
    assert metrics["accuracy"] == sum(row["correct"] for row in rows[7:]) / 32 > 0.7
    assert metrics["detection_rate"] == sum(row["correct"] for row in rows[:6]) / 6
    assert metrics["by_strategy"]["state_flip"]["detection_rate"] == 1
    assert (rows[6]["config"], rows[6]["label"], rows[6]["correct"]) == ("disputed", None, None)
    assert metrics["filtered_the_release"] is True
    assert "deberta_small is the model that filtered this release" in evaluate.printed.out


def test_a_model_with_two_labels(evaluate):
    metrics = evaluate("model=deberta_xsmall", "limit=8")
    assert set(metrics["predicted_labels"]) == {"entailment", "not_entailment"}
    assert metrics["by_strategy"]["state_flip"]["detection_rate"] == 1
    assert metrics["calibration"]["auc"] > 0.9
    assert "has no contradiction label" in evaluate.printed.out


def test_a_sweep_ranks_its_models_and_outlives_a_failure(evaluate, predictions, run_dir):
    names = "cross-encoder/nli-deberta-v3-small,distilbert/distilgpt2,google/flan-t5-small"
    error = evaluate("-m", "model=llm", f"model.checkpoint={names}", "limit=8", fails=True)
    assert "1 of 3 models failed" in error
    assert "is a classifier, not a language model" in error
    summary = json.loads((run_dir / "evaluate/metrics.json").read_text())
    assert list(summary["failed"]) == names.split(",")[:1]
    assert list(summary["models"]) == names.split(",")[1:]
    for model in summary["models"].values():
        assert (run_dir / "evaluate" / model["folder"] / "predictions.parquet").is_file()
        assert model["filtered_the_release"] is False
    assert {row["model"] for row in predictions()} == set(summary["models"])
    assert [test["figure"] for test in summary["comparisons"]] == ["accuracy", "detection_rate"]
    markdown = (run_dir / "evaluate/leaderboard.md").read_text(encoding="utf-8")
    assert "\n| google/flan-t5-small | " in markdown
    assert "| \\<u\\>own\\</u\\> | 1 |" in markdown


def test_models_that_saw_different_rows_are_not_compared(evaluate):
    summary = evaluate("-m", "model=word_overlap", "limit=8,16")
    assert [model["squares"] for model in summary["models"].values()] == [1, 2]
    assert summary["comparisons"] == []


def test_a_language_model_is_refused_as_an_nli_model(evaluate):
    error = evaluate("model=nli", "model.checkpoint=distilbert/distilgpt2", fails=True)
    assert "is not a trained sequence classifier" in error


def test_a_limit_takes_whole_squares_by_seed(run_dir):
    def sample(*overrides):
        settings = load_settings(
            EvaluateSettings, "evaluate", [f"output_dir={run_dir}", *overrides]
        )
        return load_benchmark(settings).examples

    squares = [row.group_id for row in sample("limit=23") if row.config == "balanced"]
    assert (len(squares), len(set(squares))) == (16, 2)
    assert set(sample("limit=2")) < set(sample("limit=3"))
    assert sample("limit=3") == sample("limit=3") != sample("limit=3", "seed=1")


def test_a_file_with_the_four_basic_columns(evaluate, predictions, tmp_path):
    file = tmp_path / "my pairs.csv"
    file.write_text(
        "Text;Mutant;Strategy;Contradiction_Score\n"
        "The shop is open today.;The shop is closed today.;mine;0,9\n"
        "The dog bit the postman.;The postman bit the dog.;role_swap;0.1\n"
        f"{'Very ' * 600}hot.;{'Very ' * 600}cold.;mine;1\n"
    )
    metrics = evaluate(f"file={file}")
    assert (metrics["accuracy"], metrics["detection_rate"]) == (None, 0.5)
    assert metrics["rows"] == {"default": 2, "disputed": 1, "balanced": 0}
    assert metrics["by_edit_kind"]["other"]["rows"]["default"] == 2
    assert predictions()[1]["prediction"] == "too_long"
    assert "accuracy and false alarms are unknown" in evaluate.printed.out
    assert "count as wrong: 1 too long" in evaluate.printed.out


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,mutant\nIt is hot.,It is cold.\n", "strategy"),
        ("premise,hypothesis,label\nIt is hot.,It is cold.,bad\n", "line 2: 'bad' in the column"),
        (f"{HEADER}It is hot.,It is cold.,mine,nan\n", "line 2: contradiction_score is 'nan'"),
        (f"{HEADER}It is hot.,,mine,1\n", "line 2: text, mutant or strategy is empty"),
        (f"{HEADER}It is hot.,It is hot.,mine,1\n", "text and mutant are the same"),
        (f"{HEADER}It is hot.,It is cold.,mine,0.1\n", "no rows to test on at file_threshold"),
    ],
)
def test_a_bad_file_is_explained(evaluate, tmp_path, content, message):
    (tmp_path / "bad.csv").write_text(content)
    assert message in evaluate(f"file={tmp_path / 'bad.csv'}", fails=True)


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        (["model=deberta_smal"], "Did you mean 'deberta_small'?"),
        (["model=llm"], "model.checkpoint"),
        (["model=endpoint", "model.name=m"], "'model.base_url' has no value"),
        (["splits=[test]"], "no rows to test on in splits test"),
        (["splits=[tset]"], "Did you mean 'test'?"),
        (["config=claims"], "has no claims rows; it holds default, disputed, balanced"),
        (["threshold=fit"], "Add config=claims"),
        (["fit.false_alarm_rate=0.1"], "Add threshold=fit"),
        (["gate.balanced_accuracy=0.8"], "Add config=claims"),
        (["gate.accuracy=80"], "gate.accuracy=80 is not valid"),
        (["model=reranker", "model.checkpoint=cross-encoder/nli-deberta-v3-small"], "3 outputs"),
        (["release_dir=nowhere"], "is not a release"),
        (["prompt.template=Is it true?"], "must hold both {premise} and {hypothesis}"),
        (["prompt.answers.contradiction=['YES']"], "two labels share an answer"),
    ],
)
def test_bad_settings_are_explained(evaluate, overrides, message):
    assert message in evaluate(*overrides, fails=True)


def test_the_harness_task_holds_the_prompts_and_their_answers(evaluate, run_dir):
    evaluate("limit=8")
    task = yaml.safe_load((run_dir / "evaluate/lm_eval/mutacon_balanced.yaml").read_text())
    with open(task["dataset_kwargs"]["data_files"]["test"]) as file:  # noqa: PTH123
        documents = [json.loads(line) for line in file]
    choices, target = task["doc_to_choice"], task["doc_to_target"]
    answers = [[row[choices][index] for index in row[target]] for row in documents]
    assert answers == [["No", "no"]] * 4 + [["Yes", "yes"]] * 4
    assert all("is the hypothesis true" in row[task["doc_to_text"]] for row in documents)
