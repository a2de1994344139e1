import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mutacon.analysis.evaluate.comparison import balanced_paired_test
from mutacon.analysis.evaluate.predictions import judge_support
from mutacon.analysis.evaluate.support import support_metrics
from mutacon.analysis.evaluate.threshold import fit_threshold
from mutacon.analysis.evaluate.windows import best_supported, cut_windows
from mutacon.core.stats import estimate_auc
from mutacon.models.checkers.base import SCORED, TOO_LONG, Prediction
from mutacon.records import LABELS, Pair

SCORES = st.sampled_from([0.0, 0.2, 0.5, 0.7, 1.0])
GROUPS = st.lists(st.tuples(SCORES, SCORES, SCORES), min_size=1, max_size=6)


def outcomes(groups):
    """A score for each label of each group, or None for no answer."""
    return [
        judge_support(
            Pair(f"passage {n}", label, label, "kind", source_id=str(n), group_id=str(n)),
            Prediction(TOO_LONG if score is None else SCORED, score=score),
            threshold=0.5,
        )
        for n, scores in enumerate(groups)
        for label, score in zip(LABELS, scores, strict=True)
    ]


@given(GROUPS)
def test_the_figures_are_scikit_learns(groups):
    from sklearn.metrics import balanced_accuracy_score, roc_auc_score

    truths, scores = [1, 0, 0] * len(groups), [score for group in groups for score in group]
    metrics = support_metrics(outcomes(groups), seed=0)
    expected = balanced_accuracy_score(truths, [score >= 0.5 for score in scores])
    assert metrics["balanced_accuracy"] == pytest.approx(expected)
    assert 2 * (1 - expected) == pytest.approx(
        metrics["missed_error_rate"] + metrics["false_alarm_rate"]
    )
    assert metrics["auc"] == pytest.approx(roc_auc_score(truths, scores))
    nearer = sum(contradicted >= supported for supported, _, contradicted in groups)
    assert metrics["contradiction_nearer_rate"] == nearer / len(groups)


@given(GROUPS, st.integers(0, 2))
def test_leaving_a_row_unanswered_helps_no_figure(groups, position):
    silent = [None if at == position else score for at, score in enumerate(groups[0])]
    full, less = (support_metrics(outcomes(it), 0) for it in (groups, [silent, *groups[1:]]))
    assert all(less[name] <= full[name] + 1e-9 for name in ("balanced_accuracy", "auc"))
    rates = ("missed_error_rate", "false_alarm_rate", "contradiction_nearer_rate")
    assert all(less[name] >= full[name] for name in rates)


def test_the_aucs_interval_covers_the_truth_and_repeated_rows_do_not_narrow_it():
    rng, covered = Random(0), 0
    truths = [True, False] * 100
    for _ in range(200):
        scores = [rng.gauss(truth, 1) for truth in truths]
        once = estimate_auc(scores, truths, range(200))
        covered += once.low < 0.7602 < once.high  # the normal distribution at 1 / sqrt(2)
    assert 180 <= covered < 200
    repeated = estimate_auc(scores * 5, truths * 5, [*range(200)] * 5)
    assert (repeated.low, repeated.high) == pytest.approx((once.low, once.high))


def test_the_paired_test_weighs_both_classes_alike():
    lenient, strict, right = (outcomes([it] * 8) for it in [(1, 1, 1), (0, 0, 0), (1, 0, 0)])
    level = balanced_paired_test(lenient, strict, 0)
    assert (level["difference"], level["p_value"]) == (0, 1)
    ahead = balanced_paired_test(right, strict, 0)
    assert (ahead["difference"], ahead["p_value"]) == pytest.approx((0.5, 2 / 2**8))


@given(GROUPS, st.sampled_from([0, 0.2, 0.5]))
def test_a_fitted_threshold_is_the_best_there_is(groups, rate):
    scores = [score for group in groups for score in group]
    truths = [True, False, False] * len(groups)

    def alarms(threshold):
        return sum(group[0] < threshold for group in groups) / len(groups)

    def balance(threshold):
        return sum(it < threshold for g in groups for it in g[1:]) / 2 / len(groups) - alarms(
            threshold
        )

    assert balance(fit_threshold(scores, truths, None)) == pytest.approx(max(map(balance, scores)))
    assert fit_threshold(scores, truths, rate) == max(it for it in scores if alarms(it) <= rate)


@given(
    st.lists(st.sampled_from([" ", " ", " ", ". ", "\n"]), min_size=1, max_size=60),
    st.integers(1, 12),
    st.sampled_from([0, 0.5, 0.9]),
)
def test_windows_hold_every_word_and_every_sentence_that_fits(gaps, size, overlap):
    text = "".join(f"<{number}>{gap}" for number, gap in enumerate(gaps))
    windows = cut_windows(text, size, overlap)
    assert all(window in text and len(window.split()) <= size for window in windows)
    assert {word for window in windows for word in window.split()} == set(text.split())
    for sentence in text.replace(". ", ".\n").splitlines():
        assert len(sentence.split()) > size or any(sentence.strip() in it for it in windows)


def test_the_best_window_counts_but_a_contradiction_is_named():
    neutral, clash = Prediction("neutral", score=0.2), Prediction("contradiction", score=0.0)
    assert best_supported([neutral, clash]) == Prediction("contradiction", score=0.2)
    assert best_supported([clash, Prediction("entailment", score=0.9)]).label == "entailment"
    assert best_supported([neutral, Prediction(TOO_LONG)]).label == TOO_LONG


@pytest.mark.usefixtures("claims_only", "no_report")
class TestCommand:
    def test_slices(self, evaluate, checker):
        source = "def check(premise, claim): return 'May' not in claim or 'Mill 1 ' in claim"
        metrics = evaluate(*checker(source))
        assert metrics["data"]["config"] == "claims"
        missed = {
            key: {name: each["missed_error_rate"] for name, each in metrics[key].items()}
            for key in ("by_kind", "by_label", "by_document", "by_length")
        }
        assert missed == {
            "by_kind": {"bound": None, "detail": 1 / 12, "period": 1},
            "by_label": {"contradiction": 1, "entailment": None, "neutral": 1 / 12},
            "by_document": {"even.md": 6 / 12, "odd.md": 7 / 12},
            "by_length": {"under 30 words": 13 / 24},
        }

    def test_a_threshold_is_fitted_on_other_passages(self, evaluate, checker, predictions):
        model = checker("def check(premise, claim): return 30 if claim in premise else 10")
        assert evaluate(*model)["balanced_accuracy"] == 0.5
        assert "Try threshold=fit" in evaluate.printed.out
        assert evaluate(*model, "threshold=30")["balanced_accuracy"] == 1
        metrics = evaluate(*model, "threshold=fit")
        assert (metrics["threshold"], metrics["balanced_accuracy"], metrics["rows"]) == (20, 1, 18)
        assert len({(row["source_id"], row["fitted_on"]) for row in predictions()}) == 12
        assert evaluate(*model, "threshold=fit", "fit.false_alarm_rate=0")["threshold"] == 30
        assert "too few" in evaluate(*model, "threshold=fit", "limit=3", fails=True)

    def test_a_files_labels_are_used(self, evaluate, checker, predictions, tmp_path):
        (tmp_path / "mine.csv").write_text(
            "text,mutant,strategy,contradiction_score,label\n"
            "It is open.,It is closed.,mine,0.9,0\nIt is open.,It is not closed.,mine,0.9,1\n"
        )
        settings = [*checker("check = lambda a, b: False"), "file=mine.csv"]
        metrics = evaluate(*settings, "labels={1:supported,0:contradiction}")
        assert (metrics["balanced_accuracy"], metrics["false_alarm_rate"]) == (0.5, 1)
        said = [(row["label"], row["correct"]) for row in predictions()]
        assert said == [("contradiction", True), ("entailment", False)]

    def test_a_long_passage_is_counted_as_wrong_or_read_in_windows(self, evaluate, tmp_path):
        passage = "Rain fell on the hills. " * 90 + "The shop is open."
        rows = [(passage, "entailment"), ("The shop is closed.", "contradiction")]
        lines = [f"{premise},The shop is open.,{label}" for premise, label in rows]
        (tmp_path / "long.csv").write_text("\n".join(["premise,hypothesis,label", *lines]))
        settings = ["model=deberta_small", f"file={tmp_path / 'long.csv'}"]
        assert evaluate(*settings)["balanced_accuracy"] == 0.5
        assert "Set window=" in evaluate.printed.out
        metrics = evaluate(*settings, "window=20")
        assert (metrics["accuracy"], metrics["windows"]) == (1, {"words": 20, "rows": 1})

    def test_an_embedder_and_a_reranker_agree_with_plain_transformers(self, evaluate, predictions):
        import torch
        from transformers import pipeline

        model = evaluate("model=embedder", "limit=3")["model"]
        assert "contradiction nearer" in evaluate.printed.out
        row = predictions()[1]
        embed = pipeline("feature-extraction", model["checkpoint"], revision=model["revision"])
        a, b = (torch.tensor(embed(row[side])[0]).mean(0) for side in ("premise", "hypothesis"))
        assert row["score"] == pytest.approx(torch.cosine_similarity(a, b, 0).item(), abs=1e-4)

        model = evaluate("model=reranker", "limit=3")["model"]
        rank = pipeline("text-classification", model["checkpoint"], revision=model["revision"])
        pair = {"text": row["hypothesis"], "text_pair": row["premise"]}
        expected = rank(pair, function_to_apply="sigmoid")["score"]
        assert predictions()[1]["score"] == pytest.approx(expected, abs=1e-6)

    def test_a_sweep_ends_with_rank_correlations(self, evaluate, checker, tmp_path):
        # Each passes the claims that lack its words. On `same`, their order is the release's.
        words = {"a": "'§'", "b": "'May'", "c": "'May', ' 19'"}
        source = "\n".join(
            f"def {name}(p, h): return not any(w in h for w in [{it}])"
            for name, it in words.items()
        )
        for name, labels in {"same": ("true", "false"), "reverse": ("false", "true")}.items():
            lines = [f"p,{h},{labels[h != 'x']}" for h in ("x", "May", "in 1900")]
            (tmp_path / f"{name}.csv").write_text("\n".join(["context,claim,label", *lines]))
        targets = ",".join(f"my_checker:{name}" for name in words)
        settings = [checker(source)[0], f"model.target={targets}", "tests=[same.csv,reverse.csv]"]
        summary = evaluate("-m", *settings, "config=claims,challenge")
        found = {
            each["file"]: each["spearman"]
            for each in summary["correlations"]
            if (each["release"], each["figure"]) == ("claims", "balanced_accuracy")
        }
        assert found == {"same": 1, "reverse": -1, "mean of the files": None}
        assert len(summary["models"]) == len(summary["comparisons"]) == 3 * 4
        assert "+1.00" in evaluate.printed.out.partition("Rank correlation")[2]

    @pytest.mark.parametrize("config", ["claims", "challenge"])
    def test_exports(self, evaluate, checker, run_dir, config):
        def read(name):
            return list(map(json.loads, (run_dir / "evaluate" / name).read_text().splitlines()))

        model = checker("check = lambda a, b: True")
        evaluate(*model, f"config={config}")
        passage = "Mill 0 opened in {}. It made cloth."
        anchor, varied = passage, "Mill 0 opened in {}."
        if config == "challenge":
            anchor, varied = varied, anchor
        assert read("triplets.jsonl")[0] == {
            "anchor": anchor.format(1801),
            "positive": varied.format(1801),
            "negative": varied.format(1901),
        }
        rows = read(f"lm_eval/mutacon_{config}.jsonl")
        assert [row["choices"][row["target"][0]] for row in rows[:3]] == ["Yes", "No", "No"]
        assert read("inspect/samples.jsonl") == rows
        compile((run_dir / "evaluate/inspect/mutacon_task.py").read_text(), "task", "exec")
        evaluate(*model, "exports=[]")
        assert not [*run_dir.glob("evaluate/*/*"), *run_dir.glob("evaluate/*.jsonl")]
