"""Which files a folder or a pattern stands for, and what the stage writes of them."""

import errno
import os
from pathlib import Path

import pytest

from mutacon.cli import main
from mutacon.core.parquet import read_rows
from mutacon.core.tables.sheets import write_sheet
from mutacon.errors import MutaConError

DOG, CHILE = "The dog bit the postman.", "Chile exports copper to China."
EVERY_WAY = pytest.mark.parametrize("path", ["", "**/*", "**/*.txt"])


@pytest.fixture
def run(cache_dir, capsys):
    def run(*settings):
        assert main(["run", "stop_after=source", f"cache_dir={cache_dir}", *settings]) == 0
        return capsys.readouterr()

    return run


@EVERY_WAY
def test_links_are_followed_and_bad_ones_are_named(source, tmp_path, path, capsys):
    folder = source({"a.txt": DOG, "../more/b.txt": CHILE}).folder
    (folder / "linked").symlink_to(tmp_path / "more")
    (folder / "circle").symlink_to(folder)
    (folder / "broken.txt").symlink_to(tmp_path / "gone")
    read = source({}, path=path)
    assert (read.texts, read.dropped) == ([DOG, CHILE], {"unreadable": 2})
    warnings = capsys.readouterr().err
    assert "broken.txt is a broken link" in warnings
    assert "circle leads to a folder that is read already" in warnings


def refusing(locked, iterdir):
    def listed(folder):
        if folder == locked:
            raise PermissionError(errno.EACCES, "Permission denied")
        return iterdir(folder)

    return listed


@EVERY_WAY
def test_a_locked_folder_is_named(source, path, capsys, monkeypatch):
    locked = source({"a.txt": DOG, "locked/b.txt": CHILE}).folder / "locked"
    locked.chmod(0)
    try:
        if os.access(locked, os.R_OK):  # no permission binds root
            monkeypatch.setattr(Path, "iterdir", refusing(locked, Path.iterdir))
        read = source({}, path=path)
    finally:
        locked.chmod(0o700)
    assert (read.texts, read.dropped) == ([DOG], {"unreadable": 1})
    assert "locked cannot be opened" in capsys.readouterr().err


def test_no_output_is_read_unless_it_is_named(source, run):
    folder = source({"a.txt": DOG}).folder
    run("source=file", f"source.path={folder}/**/*", f"output_dir={folder / 'out'}")
    others = {
        "out/evaluate/metrics.json": "{}",
        "out/evaluate/wrong.csv": f"text\n{DOG}",
        "out/report.html": f'<meta name="generator" content="MutaCon"><p>{DOG}',
        "copied/manifest.json": '{"mutacon_version": "0.1.0"}',
        "copied/exports/train.jsonl": f'{{"text": "{DOG}"}}',
    }
    mine = {"a.txt": CHILE, "review/b.txt": "The review is mine."}
    for path in ("", "**/*"):
        read = source(others | mine, path=path)
        assert (read.texts, read.dropped) == (list(mine.values()), {})
    assert source({}, path="out/source/*.parquet").texts == [DOG]


def test_an_export_reads_back_without_its_guard(source, tmp_path):
    row = {"text": "-40 is a low temperature.", "mutant": "x", "id": "1", "source_id": "2"}
    write_sheet(tmp_path / "train.csv", [*row, "handle"], [row | {"handle": "@ana"}])
    read = source({"a.csv": (tmp_path / "train.csv").read_bytes()}, ["handle"])
    assert (read.texts, read.rows[0]["carried"]) == ([row["text"]], [("handle", "@ana")])
    mine = source({"a.csv": f"text,handle\n{DOG},'@ana"}, ["handle"])
    assert mine.rows[0]["carried"] == [("handle", "'@ana")]


def test_a_document_has_only_the_columns_of_its_place(source):
    with pytest.raises(MutaConError, match=r"no column 'doc'.*source_heading"):
        source({"a.md": DOG, "b.md": CHILE}, ["doc"])


def test_a_passage_keeps_the_sentences_that_were_dropped(source):
    paragraph = f"{DOG} No way! {CHILE}"
    for read in (
        source({"a.txt": f"{DOG}\n{paragraph}\n{paragraph}"}),
        source({"a.txt": f"{paragraph}\n{DOG}"}),
    ):
        passages = {passage["text"]: passage for passage in read.passages}
        assert (read.texts, sorted(passages)) == ([DOG, CHILE], [DOG, paragraph])
        extents = passages[paragraph]["sentences"]
        assert [paragraph[it["start"] : it["end"]] for it in extents] == [DOG, "No way!", CHILE]
    limited = source({"a.txt": f"{paragraph}\nIt is open."}, limit=1, sampling="first")
    assert (limited.texts, [it["text"] for it in limited.passages]) == ([DOG], [paragraph])
    cut = source({"a.txt": paragraph}, max_words=7)
    assert [it["text"] for it in cut.passages] == [f"{DOG} No way!", CHILE]


def test_the_sample_documents_are_listed_and_no_shard_cuts_a_passage(run, tmp_path):
    printed = run("source=sample_documents", f"output_dir={tmp_path}", "shard_size=20")
    (line,) = (line for line in printed.out.splitlines() if "product-manual.md" in line)
    assert "4 heading, 1 table" in line
    assert "warning" not in printed.err
    shards = sorted((tmp_path / "source").glob("*.parquet"))
    assert len(shards) > 3
    for shard in shards:
        passages = list(read_rows(shard.parent / "passages" / shard.name))
        sentences = [p["text"][s["start"] : s["end"]] for p in passages for s in p["sentences"]]
        assert sentences == [row["text"] for row in read_rows(shard)]
        assert all(dict(passage["carried"])["source_heading"] for passage in passages)


@pytest.mark.parametrize(
    ("line", "sentences"),
    [
        ("It has two steps: 1. Open it. 2. Close it.", "It has two steps:|Open it.|Close it."),
        (
            "We set two rules: a. It is open. b. It is lit.",
            "We set two rules:|It is open.|It is lit.",
        ),
        ("(3) The dog bit the **postman**.[2]", DOG),
    ],
)
def test_no_marker_stays_in_a_sentence_of_plain_text(source, line, sentences):
    assert source({"a.txt": line}).texts == sentences.split("|")


def test_no_break_spaces_and_capitals_lose_and_cut_no_sentence(source):
    lines = ["Mr.\xa0Smith hired Mr.\xa0Jones.", "The door is\xa0open.", "THE GATE IS SHUT."]
    assert source({"a.txt": "\xa0".join(lines)}).texts == lines
    assert source({"a.md": " ".join(lines)}).texts == [it.replace("\xa0", " ") for it in lines]


def test_plain_text_stays_as_typed_on_request(source):
    line = "(3) The dog bit the **postman**."
    assert source({"a.txt": line}, keep=["markup"]).texts == [line]
