"""The paths that need real models, on as few rows as show their wiring."""

import pytest

from mutacon.analysis.audit.context.propose import _drafts
from mutacon.analysis.audit.examples import AuditRow
from mutacon.analysis.audit.settings import ContextCommandSettings
from mutacon.core.config.compose import load_settings

SMALL = "audit.min_rows=6", "audit.min_sources=3"
READY = "audit.full=nli", "nli=deberta_small"


def test_a_ready_checkpoint_follows_clear_edits(run, write_csv, read_csv):
    asleep, running = "The dog is asleep on the sofa.", "The dog is running in the park."
    rows = [
        {"premise": a, "edited_premise": b, "original_label": old, "target_label": new}
        | {"hypothesis": "The dog is sleeping."}
        for a, b, old, new in [
            (asleep, running, "entailment", "contradiction"),
            (running, asleep, "contradiction", "entailment"),
            (running, asleep * 200, "contradiction", "entailment"),
        ]
    ]
    metrics = run("context", "step=evaluate", f"edits={write_csv('e.csv', rows)}", *READY)
    assert metrics["overall"]["right_both_times"]["value"] == 1
    assert metrics["left_out"] == {"edits": {"too_long": 1}}
    assert read_csv("out/context/predictions.csv")[0]["predicted_after"] == "contradiction"


def test_a_ready_checkpoint_weighs_an_update(run, write_csv):
    row = {
        "premise": "A woman holds a cup.",
        "hypothesis": "She is drinking tea.",
        "edited_hypothesis": "She is drinking milk.",
        "update": "She sips the hot tea in it.",
        "update_type": "strengthener",
    }
    metrics = run("context", "step=evaluate", f"edits={write_csv('e.csv', [row])}", *READY)
    assert list(metrics["matrix"]) == ["strengthener>weakener"]
    assert metrics["overall"]["right_both_times"]["value"] == 1


def test_a_fine_tuned_encoder_finds_the_artifact_and_is_kept(
    run, planted, write_csv, cache_dir, monkeypatch, capsys
):
    train, test = write_csv("train.csv", planted[30:]), write_csv("test.csv", planted[:30])
    arguments = (
        *("data=nli", f"data.train={train}", f"data.test={test}", *SMALL),
        *("audit.partial=finetuned", "audit.finetune.learning_rate=3e-4"),
    )
    found = run("audit", *arguments)["data"]
    assert found["partial_model"] == "sentence-transformers/all-MiniLM-L6-v2, fine-tuned"
    assert found["accuracy"]["hypothesis_only"]["value"] > 0.9
    assert "whatever it reads" not in capsys.readouterr().err
    monkeypatch.delattr("mutacon.models.finetune.finetune")
    assert (
        run("context", "step=select", "per_cell=1", "min_confidence=0.4", *arguments)["rows"] == 6
    )


def test_a_fine_tuned_model_that_learned_nothing_is_called_out(run, nli_rows, write_csv, capsys):
    rows = [row | {"hypothesis": "It rains."} for row in nli_rows(8)]
    train, test = write_csv("train.csv", rows[12:]), write_csv("test.csv", rows[:12])
    run("audit", f"data.train={train}", f"data.test={test}", "audit.partial=finetuned", *SMALL)
    assert "whatever it reads" in capsys.readouterr().err


def test_the_plausibility_baseline_spots_scrambled_targets(run, scenes, write_csv):
    rows = [
        {"premise": f"A {person} left a {thing}.", "hypothesis": hypothesis, "label": label}
        for person, thing, _ in scenes[:8]
        for label, hypothesis in [
            ("entailment", f"The {thing} was left behind."),
            ("contradiction", f"Behind was the left {thing}."),
        ]
    ]
    arguments = "data=nli", f"data.path={write_csv('rows.csv', rows)}", *SMALL
    found = run("audit", *arguments, "audit.plausibility=true")["data"]
    assert found["accuracy"]["plausibility"]["value"] > 0.9
    assert found["accuracy"]["word_overlap"]["value"] == pytest.approx(0.5)


def test_proposed_edits_change_the_label_and_are_marked(run, write_csv, read_csv):
    rows = [
        {
            "premise": f"The {thing} was open.",
            "hypothesis": f"The {thing} was {state}.",
            "label": label,
        }
        for thing in ("door", "gate", "window", "shop", "box", "drawer")
        for label, state in [("entailment", "open"), ("contradiction", "closed")]
    ]
    arguments = "data=nli", f"data.path={write_csv('rows.csv', rows)}", *SMALL
    settings = "step=propose", "nli@judge=deberta_small", "per_cell=2", "propose.overrides=[]"
    metrics = run("context", *settings, *arguments)
    assert metrics["cells"] == {"contradiction>entailment": 2, "entailment>contradiction": 2}
    for row in read_csv("out/context/machine_edits.csv"):
        assert (row["edited_premise"] == row["hypothesis"]) == (row["target_label"] == "entailment")
        assert row["made_by"] == "machine:state_flip"
        assert row["checked_by"] == "cross-encoder/nli-deberta-v3-small"


def test_a_blurred_value_is_among_the_edits_that_the_judge_sees(cache_dir):
    overrides = ["step=propose", f"cache_dir={cache_dir}"]
    settings = load_settings(ContextCommandSettings, "context", overrides)
    texts = "The mill opened in 1824.", "The mill opened in the 1820s."
    drafts = _drafts(AuditRow(id="1", texts=texts, label="entailment", source="1"), settings)
    made = {(draft.made_by, draft.edited.texts[0]) for draft in drafts}
    assert ("machine:period", "The mill opened in the 19th century.") in made
