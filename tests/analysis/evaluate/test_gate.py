import json
import shutil

import pytest

pytestmark = pytest.mark.usefixtures("claims_only")

# It catches every added detail, and misses every wrong year.
HALF_RIGHT = "def check(premise, hypothesis): return 'May' not in hypothesis"
RIGHT = "def check(premise, hypothesis): return hypothesis in premise"


def test_a_gate_that_is_not_met_exits_with_3_after_all_outputs(evaluate, checker, run_dir):
    error = evaluate(*checker(HALF_RIGHT), "gate.balanced_accuracy=0.8", fails=3)
    assert "balanced_accuracy is 0.75, and the floor is 0.8" in error
    written = {path.name for path in (run_dir / "evaluate").iterdir()}
    assert {"metrics.json", "predictions.parquet", "leaderboard.md", "report.html"} <= written
    assert json.loads((run_dir / "evaluate/metrics.json").read_text())["gate"]["passed"] is False
    page = (run_dir / "evaluate/report.html").read_text(encoding="utf-8")
    assert "Balanced accuracy: 75.0%, where at least 80.0% is required." in page
    screen = " ".join(evaluate.printed.out.split())
    assert "balanced accuracy 75.0%" in screen
    assert "1. Years, decades and centuries (period): 0% right, 12 of 12 rows wrong" in screen
    assert "Claim: Mill 0 opened in 1901. Mistake: The claim is contradicted, but" in screen
    assert "Why: The passage of mill 0 makes it contradiction." in screen


@pytest.mark.usefixtures("no_report")
@pytest.mark.parametrize(
    ("limit", "status", "message"),
    [
        ("balanced_accuracy=0.75", 0, ""),
        ("false_alarm_rate=0", 0, ""),
        ("by_kind.detail=1", 0, ""),
        ("missed_error_rate=0.4", 3, "missed_error_rate is 0.5, and the ceiling is 0.4"),
        ("every_kind=0.5", 3, "balanced_accuracy of period is 0,"),
        ("group_accuracy=0.1", 3, "group_accuracy cannot be measured"),
        ("by_kind.detial=1", 1, "Did you mean 'detail'?"),
        ("baseline=absent.json", 1, "absent.json does not exist"),
        ("baseline=my_checker.py", 1, "holds no balanced_accuracy"),
        ("baseline=out/evaluate/metrics.json", 1, "Copy it elsewhere"),
    ],
)
def test_each_limit(evaluate, checker, limit, status, message):
    evaluate(*checker(HALF_RIGHT), f"gate.{limit}", fails=status)
    assert message in evaluate.printed.err
    assert ("The gate is met." in evaluate.printed.out) == (status == 0)


@pytest.mark.usefixtures("no_report")
def test_no_worse_than_an_earlier_run(evaluate, checker, run_dir):
    evaluate(*checker(RIGHT))
    shutil.copy(run_dir / "evaluate/metrics.json", "earlier.json")
    assert evaluate(*checker(RIGHT), "gate.baseline=earlier.json")["gate"]["passed"]
    worse = [*checker(HALF_RIGHT), "gate.baseline=earlier.json"]
    assert "is 0.75, and that of earlier.json is 1" in evaluate(*worse, fails=3)
    assert "other rows" not in evaluate.printed.out
    evaluate(*worse, "gate.tolerance=0.25", "limit=9")
    assert "was measured on other rows" in evaluate.printed.out
