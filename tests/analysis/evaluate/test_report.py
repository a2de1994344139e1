import html
import json
import os
import re
import shutil
import subprocess

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mutacon.analysis.report.highlight import excerpt, highlight, marked_claim, word_edits
from mutacon.analysis.report.run import write_run_report
from mutacon.analysis.report.sample import sample_pairs, share_out
from mutacon.analysis.report.scores import count_scores
from mutacon.cli import main
from mutacon.core.config.report import ReportSettings
from mutacon.errors import MutaConError

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
CHROMIUM_FLAGS = [
    *(
        "--window-size=1280,900",
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-sync",
    ),
    *("--disable-background-networking", "--disable-component-update"),
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]
# Uses the page as a reader would, and leaves what it saw in the document.
VISITOR = """<script>
const texts = (query) => [...document.querySelectorAll(query)].map((node) => node.textContent);
function set(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
VISIT
document.body.innerHTML = "<pre></pre>";
document.querySelector("pre").textContent = JSON.stringify(seen);
</script>"""
VISIT_PAIRS = """
function filtered(values, selector = "#matches") {
  const form = document.getElementById("filters");
  form.reset();
  for (const [name, value] of Object.entries(values)) set(form.elements[name], value);
  return texts(selector);
}
const seen = { all: texts("#matches"), kept: texts("#kept") };
document.getElementById("next").click();
seen.nextPage = texts("#matches");
set(document.getElementById("threshold"), 57);
seen.kept.push(...texts("#kept"));
seen.marked = filtered({ search: "WERE 🐕" }, "#pair-rows del, #pair-rows ins");
seen.markup = filtered({ strategy: "<u>own</u>" }, "#pair-rows p");
seen.injected = document.querySelectorAll("#pair-rows :is(b, i, img), u").length;
seen.rejected = filtered({ reason: "ungrammatical" }, "#pair-rows ins");
seen.low = filtered({ highest: "0.3" }, "#pair-rows td:nth-child(2)");
seen.wrong = filtered({ wrong: "any" });
seen.wrongForFirst = filtered({ wrong: "0" });
seen.images = [...document.images].map((image) => image.src.slice(0, 14));
seen.title = document.title;
"""
VISIT_CLAIMS = """
const seen = { weakest: texts("#verdict h4"), gate: texts("#gate b") };
seen.all = texts("#group-matches");
const form = document.getElementById("group-filters");
set(form.elements.search, "mill 7 1908");
seen.marks = ["del", "ins", "mark"].map((tag) => texts(`#group-list ${tag}`));
seen.wrong = texts("#group-list .wrong");
const cards = [...document.querySelectorAll("#group-list article")];
seen.rowsOfCards = new Set(cards.map((card) => card.offsetTop)).size;
set(form.elements.document, "even.md");
seen.none = texts("#group-matches");
"""
needs_chromium = pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium on PATH")


def visit(report, script, tmp_path):
    page = tmp_path / "visited.html"
    page.write_bytes(report.read_bytes() + VISITOR.replace("VISIT", script).encode())
    command = [CHROMIUM, *CHROMIUM_FLAGS, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom"]
    dom = subprocess.run([*command, page.as_uri()], capture_output=True, check=True, timeout=300)
    return json.loads(html.unescape(re.search("<pre>({.*})</pre>", dom.stdout.decode())[1]))


@needs_chromium
@pytest.mark.usefixtures("claims_only")
def test_the_first_screen_and_the_groups_work_in_a_browser(evaluate, checker, run_dir, tmp_path):
    model = checker("def check(premise, hypothesis): return 'century' not in premise")
    evaluate(*model, "config=challenge", "gate.balanced_accuracy=0.8", fails=3)
    assert visit(run_dir / "evaluate/report.html", VISIT_CLAIMS, tmp_path) == {
        "weakest": ["1. Years, decades and centuries (period)"],
        "gate": ["The gate is not met."],
        "all": ["1–5 of 12 groups"],
        "marks": [
            ["1808", "1808"],
            ["the 19th century", "1908"],
            ["Mill 7 opened in 1808", "Mill 7 opened in ", "Mill 7 opened in "],
        ],
        "wrong": ["my_checker:check: passed"],
        "rowsOfCards": 1,
        "none": ["No group matches."],
    }


@pytest.mark.usefixtures("claims_only")
def test_a_release_of_claims_alone_shows_whole_groups_of_both_configs(run_dir):
    assert main(["report", f"output_dir={run_dir}", "report.table_rows=14"]) == 0
    page = (run_dir / "report/report.html").read_text(encoding="utf-8")
    groups = json.loads(re.search('id="data">(.*?)</script>', page)[1])["groups"]
    assert [(it["config"], "passage" in it, len(it["rows"])) for it in groups] == [
        *[("claims", True, 3)] * 2,
        *[("challenge", False, 3)] * 2,
    ]
    assert "This is a sample: 12 of 72 rows" in page
    assert 'id="pairs"' not in page


@pytest.mark.usefixtures("claims_only")
def test_a_claims_edit_is_marked_though_its_words_stand_elsewhere_in_the_passage(run_dir):
    path = run_dir / "release/claims.parquet"
    rows = pq.read_table(path).to_pylist()
    rows = [row | {"premise": f"{row['premise']} It shut in May."} for row in rows]
    pq.write_table(pa.Table.from_pylist(rows), path)
    assert main(["report", f"output_dir={run_dir}"]) == 0
    assert '["May","added"]' in (run_dir / "report/report.html").read_text(encoding="utf-8")


def test_a_users_text_stays_text_on_the_first_screen(evaluate, checker, run_dir, tmp_path):
    row = {"premise": "<img src=x>\x1b[2J", "hypothesis": "<img>", "why": "<img>", "kind": "<img>"}
    lines = [json.dumps(row | {"label": label}) for label in ("neutral", "entailment")]
    (tmp_path / "pairs.jsonl").write_text("\n".join(lines))
    evaluate(*checker("check = lambda premise, hypothesis: 1"), "file=pairs.jsonl")
    assert "<img" not in (run_dir / "evaluate/report.html").read_text(encoding="utf-8")
    assert "<img src=x> [2J" in evaluate.printed.out


@needs_chromium
def test_the_page_works_in_a_browser(evaluate, predictions, run_dir, tmp_path):
    evaluate("model=flan_t5_small")
    seen = visit(run_dir / "evaluate/report.html", VISIT_PAIRS, tmp_path)

    assert seen["all"] + seen["nextPage"] == ["1–10 of 40 pairs", "11–20 of 40 pairs"]
    assert seen["kept"] == ["0.5 keeps 6 of 7 pairs (86%)", "0.57 keeps 5 of 7 pairs (71%)"]
    assert seen["marked"] == ["hot", "cold"]
    assert seen["markup"] == [predictions()[5]["premise"], predictions()[5]["hypothesis"]]
    assert (seen["injected"], seen["title"]) == (0, "MutaCon: Evaluation report")
    assert (seen["rejected"], seen["low"]) == (["without"], ["role_swap"])
    wrong = sum(row["correct"] is False for row in predictions())
    assert seen["wrong"] == seen["wrongForFirst"] == [f"1–{min(10, wrong)} of {wrong} pairs"]
    assert seen["images"] == ["data:image/png"] * 3


def test_a_run_report_is_repeatable_and_says_when_it_samples(run_dir):
    first = write_run_report(run_dir, ReportSettings(table_rows=4), seed=0).read_bytes()
    assert main(["report", f"output_dir={run_dir}", "report.table_rows=4"]) == 0
    assert (run_dir / "report/report.html").read_bytes() == first
    assert json.loads((run_dir / "report/metrics.json").read_text()) == {"pairs": 8, "shown": 4}
    assert b"This table is a sample: 4 of 8 pairs" in first
    others = (write_run_report(run_dir, ReportSettings(table_rows=4), seed) for seed in range(1, 6))
    assert any(page.read_bytes() != first for page in others)
    assert not re.search(rb"https?://|<link|<script[^>]* src", first)


def test_another_runs_rejects_and_audit_are_left_out(run_dir):
    from mutacon.analysis.report.run import release_content
    from mutacon.pipeline.release.folder import Release

    assert main(["audit", f"output_dir={run_dir}"]) == 0
    content = release_content(Release.open(run_dir / "release"))
    assert "accuracy" in content.audit.plots
    assert (len(content.pairs["rejected"]), content.notes) == (1, [])

    shutil.copy(
        run_dir / "filter/rejects/part-0.parquet", run_dir / "filter/rejects/part-1.parquet"
    )
    release = Release.open(run_dir / "release")
    release.manifest["data"]["default"]["train"]["rows"] += 1
    content = release_content(release)
    assert (content.audit, content.pairs["rejected"]) == (None, [])
    assert "lacks the rejects of filter" in content.notes[0]


def test_a_file_gets_a_report_too(evaluate, run_dir, tmp_path):
    row = {"text": "It is hot.", "mutant": "It is cold.", "strategy": "x", "contradiction_score": 1}
    (tmp_path / "pairs.jsonl").write_text(json.dumps(row))
    evaluate(f"file={tmp_path / 'pairs.jsonl'}")
    page = (run_dir / "evaluate/report.html").read_text(encoding="utf-8")
    assert '"mutant":["It is ","cold","."]' in page
    assert 'id="heat-map"' in page
    assert 'id="funnel"' not in page


@pytest.mark.parametrize("content", ["<html>My own notes on MutaCon</html>", ""])
def test_a_users_own_page_is_never_overwritten(evaluate, run_dir, content):
    pages = [run_dir / folder / "report.html" for folder in (".", "report", "evaluate")]
    for page in pages:
        page.parent.mkdir(exist_ok=True)
        page.write_text(content)
    with pytest.raises(MutaConError, match="was not written by MutaCon"):
        write_run_report(run_dir, ReportSettings(table_rows=4), seed=0)
    assert main(["report", f"output_dir={run_dir}"]) == 1
    assert "evaluate/report.html was not written" in evaluate(fails=True).replace(os.sep, "/")
    assert [page.read_text() for page in pages] == [content] * 3
    assert not (run_dir / "evaluate/predictions.parquet").exists()


def test_a_damaged_data_file_is_explained(run_dir, capsys):
    (run_dir / "release/default.parquet").write_bytes(b"cut")
    assert main(["report", f"output_dir={run_dir}"]) == 1
    assert "Build or fetch it again" in capsys.readouterr().err


@given(st.lists(st.floats(0, 1) | st.sampled_from([0.29, 0.57, 0.555]), min_size=1))
def test_the_slider_is_exact(scores):
    table = pa.table({"strategy": ["a"] * len(scores), "contradiction_score": scores})
    counts = count_scores(table, 0.555)
    assert 0.555 in counts.thresholds
    assert counts.kept["a"] == [sum(s >= value for s in scores) for value in counts.thresholds]


def test_the_sample_keeps_rare_kinds_whatever_the_order():
    rows = [{"id": str(n), "strategy": "common" if n > 2 else "rare"} for n in range(5000)]

    def sample(ordered, seed=0):
        return sample_pairs({"released": pa.Table.from_pylist(ordered)}, 20, seed).rows

    assert sorted(row["strategy"] for row in sample(rows)) == ["common"] * 17 + ["rare"] * 3
    assert sample(rows) == sample(rows[::-1]) != sample(rows, seed=1)


@given(st.integers(0, 50), st.dictionaries(st.integers(), st.integers(0, 30)))
def test_shares_fill_the_table_and_ask_no_group_for_too_much(size, available):
    shares = share_out(size, available)
    assert sum(shares.values()) == min(size, sum(available.values()))
    assert all(shares[key] <= count for key, count in available.items())


@given(st.text("ab 🐕,\n"), st.text("ab 🐕,\n"))
def test_highlighted_pieces_spell_both_sentences(text, other):
    before, after = highlight(text, word_edits(text, other))
    assert ("".join(before), "".join(after)) == (text, other)
    assert before[::2] == after[::2]


def test_a_claims_new_words_are_marked():
    marked = marked_claim("The mill opened after 1,830.", "the mill opened in 1,824")
    assert marked == [("The mill opened ", ""), ("after 1,830", "added"), (".", "")]


def test_an_excerpt_keeps_the_evidence_and_shows_where_it_was_cut():
    pieces = [("one two three ", ""), ("four", "evidence"), (" five six seven", "")]
    assert excerpt(pieces, 20) == [("… three ", ""), ("four", "evidence"), (" five …", "")]
    assert excerpt(pieces, 33) == pieces
