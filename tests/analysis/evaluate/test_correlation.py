import json

import pytest

pytestmark = pytest.mark.usefixtures("claims_only", "no_report")

# Each checker knows the mills below its number, and passes any claim about the others.
CHECKERS = """
def knowing(mills):
    return lambda premise, claim: claim in premise or int(premise.split()[1]) >= mills
few, some, many = map(knowing, (3, 6, 9))
"""
SWEEP = ("-m", "model=function", "model.target=my_checker:few,my_checker:some,my_checker:many")


def save(path, mills, supported="entailment", unsupported="not_entailment"):
    rows = [
        {"premise": f"Mill {mill} is open.", "hypothesis": claim, "label": label}
        for mill in mills
        for claim, label in (("is open.", supported), ("is shut.", unsupported))
    ]
    path.write_text("\n".join(map(json.dumps, rows)))


def test_a_sweep_with_files_ends_with_the_rank_correlations(evaluate, checker, tmp_path, run_dir):
    checker(CHECKERS)
    save(tmp_path / "alike.jsonl", range(12))
    save(tmp_path / "reversed.jsonl", range(24), "not_entailment", "entailment")
    save(tmp_path / "tied.jsonl", range(3))
    files = "tests=[alike.jsonl,reversed.jsonl,tied.jsonl]"
    summary = evaluate(*SWEEP, "config=claims,challenge", files, "gate.balanced_accuracy=0.6")
    assert len(summary["models"]) == len(summary["comparisons"]) == 3 * 5
    wanted = ("claims", "balanced_accuracy")
    found = [it for it in summary["correlations"] if (it["release"], it["figure"]) == wanted]
    assert {it["file"]: it["spearman"] for it in found} == pytest.approx(
        {"alike": 1, "reversed": -1, "tied": None, "mean of the files": 1}
    )
    assert {it["checkers"] for it in found} == {3}
    table = evaluate.printed.out.partition("Rank correlation")[2]
    assert "reversed 3 -1.00 -1.00" in " ".join(table.split())
    assert "Rank correlation" in (run_dir / "evaluate/leaderboard.md").read_text(encoding="utf-8")


def test_one_checker_gives_no_correlation(evaluate, tmp_path):
    save(tmp_path / "alike.jsonl", range(3))
    summary = evaluate("model=word_overlap", f"tests=[{tmp_path / 'alike.jsonl'}]")
    assert [it["auc"] for it in summary["models"].values()] == [1, 1]
    assert summary["correlations"] == []
    assert "needs a release and 3 checkers" in evaluate.printed.out


def test_a_missing_file_is_found_before_any_checker_is_asked(evaluate, checker):
    error = evaluate(*checker("raise SystemExit"), "tests=[absent.jsonl]", fails=True)
    assert "absent.jsonl" in error
