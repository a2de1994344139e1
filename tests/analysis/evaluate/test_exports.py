import json

import pytest
import yaml

pytestmark = pytest.mark.usefixtures("claims_only", "no_report")


def lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("config", ["claims", "challenge"])
def test_a_triplet_shares_what_its_group_shares(evaluate, run_dir, config):
    evaluate("model=word_overlap", f"config={config}")
    triplets = lines(run_dir / "evaluate/triplets.jsonl")
    whole, part = " It made cloth.", ""
    shared, varied = (whole, part) if config == "claims" else (part, whole)
    assert len(triplets) == 12
    assert triplets[0] == {
        "anchor": f"Mill 0 opened in 1801.{shared}",
        "positive": f"Mill 0 opened in 1801.{varied}",
        "negative": f"Mill 0 opened in 1901.{varied}",
    }


@pytest.mark.parametrize(
    ("prompt", "answers"),
    [("grounded", ["Yes", "No", "No"]), ("three_way", ["Yes", "Maybe", "No"])],
)
def test_the_tasks_hold_each_rows_prompt_and_answer(evaluate, run_dir, prompt, answers):
    evaluate("model=word_overlap", "config=challenge", f"prompt={prompt}")
    folder = run_dir / "evaluate"
    task = yaml.safe_load((folder / "lm_eval/mutacon_challenge.yaml").read_text())
    rows = lines(folder / task["dataset_kwargs"]["data_files"]["test"])
    assert [row["choices"][row["target"][0]] for row in rows] == answers * 12
    assert "Mill 0 opened in the 19th century. It made cloth." in rows[1]["prompt"]
    assert lines(folder / "inspect/samples.jsonl") == rows
    compile((folder / "inspect/mutacon_task.py").read_text(), "mutacon_task.py", "exec")


def test_an_earlier_runs_exports_do_not_stay(evaluate, run_dir):
    def exported():
        found = (run_dir / "evaluate").rglob("*")
        return {path.name for path in found if path.suffix in (".jsonl", ".yaml", ".py")}

    evaluate("model=word_overlap", "config=claims")
    evaluate("model=word_overlap", "config=challenge", "exports=[lm_eval]")
    assert exported() == {"mutacon_challenge.jsonl", "mutacon_challenge.yaml"}
