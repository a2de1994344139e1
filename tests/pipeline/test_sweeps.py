import json


def jobs(folder_at, folder):
    rows = json.loads((folder / "summary.json").read_text())
    return [(row, folder_at(folder / row["folder"])) for row in rows]


def test_a_sweep_scores_no_pair_twice(empty, median_score, folder_at, tmp_path, model_work, capsys):
    axes = [f"release.threshold=0.5,{median_score}", "grammar.threshold=-4,-99"]
    with model_work() as sent:
        empty.run("-m", *axes, "balanced.max_squares=0", f"cache_dir={tmp_path / 'cold'}")
    results = jobs(folder_at, empty.path / "sweep")
    released = [len(job.rows()) for _, job in results]
    assert [row["released"] for row, _ in results] == released
    assert released[1] > released[0] > released[2]
    assert sent["nli"] == results[1][0]["scored"]
    assert (empty.path / "sweep" / "summary.png").stat().st_size
    assert f"release.threshold={median_score} grammar.threshold=-99" in capsys.readouterr().out


def test_a_failed_job_loses_no_other(built, folder_at, capsys):
    assert built.attempt("-m", "release.threshold=1.0,0.5") == 1
    (failed, _), (finished, job) = jobs(folder_at, built.path / "sweep")
    assert "No row reached" in failed["error"]
    assert finished["released"] == len(job.rows())
    assert "1 of 2 jobs failed" in capsys.readouterr().err


def test_a_bad_rule_in_any_job_stops_the_sweep_before_it_starts(empty, tmp_path, capsys):
    (tmp_path / "bad.tsv").write_text("word\topposite\nlonely\n")
    lexicons = f"[lexicons/word_flip.tsv],[{tmp_path / 'bad.tsv'}]"
    assert empty.attempt("-m", f"strategies.word_flip.lexicons={lexicons}") == 1
    assert "bad.tsv, line 2" in capsys.readouterr().err
    assert not (empty.path / "sweep").exists()


def test_an_ablation_loads_no_model_and_changes_no_other_row(built, reference, folder_at):
    process = built.start("experiment=ablation", env={"PYTHONPROFILEIMPORTTIME": "1"})
    output = process.communicate()[0]
    assert process.returncode == 0, output
    imported = {line.rpartition("|")[2].strip() for line in output.splitlines()}
    assert "pyarrow" in imported
    assert not {"torch", "spacy"} & imported
    results = jobs(folder_at, built.path / "ablation")
    assert len(results) == 13
    for row, job in results:
        for config in ("default", "disputed"):
            rest = [r for r in reference.rows(config) if r["strategy"] != row["strategy"]]
            assert job.rows(config) == rest
    assert sum(row["contributed"] for row, _ in results) == len(reference.rows())
