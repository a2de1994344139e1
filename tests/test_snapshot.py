import runpy
from pathlib import Path


def test_the_rules_make_the_stored_mutants_squares_and_ids():
    snapshot = runpy.run_path(Path(__file__).with_name("snapshot.py"))
    stored = snapshot["SNAPSHOT"].read_text(encoding="utf-8").splitlines()
    assert snapshot["current_lines"]() == stored
