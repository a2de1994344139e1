import pytest


@pytest.fixture
def labels(write_csv):
    def write(counts):
        rows = [{"First": a, "Second": b} for (a, b), n in counts.items() for _ in range(n)]
        path = write_csv("labels.csv", [{"item": n, **row} for n, row in enumerate(rows)])
        return f"file={path}", "a=first", "b=second"

    return write


def test_kappa_ignores_case_and_counts_unlabelled_rows(run, labels):
    counts = {("yes", "Yes "): 20, ("yes", "no"): 5, ("no", "yes"): 10, ("no", "NO"): 15}
    metrics = run("agreement", *labels(counts | {("yes", ""): 3}))
    assert metrics["kappa"] == pytest.approx(0.4)
    assert (metrics["rows"], metrics["agreed"], metrics["unlabelled"]) == (50, 35, 3)
    assert metrics["confusion"]["no"] == {"no": 15, "yes": 10}


def test_a_map_can_swap_two_labels(run, labels):
    arguments = labels({("up", "down"): 25, ("down", "up"): 19, ("down", "down"): 6})
    assert run("agreement", *arguments)["kappa"] < 0
    assert run("agreement", *arguments, "a_map={up:down,down:up}")["kappa"] == pytest.approx(0.76)


def test_numbers_and_booleans_can_be_mapped(run, fail, labels):
    arguments = labels({("0", "TRUE"): 4, ("1.0", "false"): 4})
    assert "share no label" in fail("agreement", *arguments)
    assert run("agreement", *arguments, "b_map={true:0,false:1}")["kappa"] == 1


def test_one_label_throughout_has_no_kappa(run, labels, capsys):
    assert run("agreement", *labels({("yes", "yes"): 5}))["kappa"] is None
    assert "undefined" in capsys.readouterr().out


def test_errors_name_the_fix(fail, labels):
    file, a, b = labels({("yes", ""): 2})
    assert "Did you mean 'Second'" in fail("agreement", file, a, "b=Secnd")
    assert "has a label in both" in fail("agreement", file, a, b)
    assert "Give one: b=" in fail("agreement", file, a)
