import json
import tracemalloc
from collections import Counter, deque

import pytest

from mutacon.cli import main
from mutacon.core.config.compose import load_settings
from mutacon.core.config.run import RunSettings
from mutacon.core.parquet import read_rows
from mutacon.errors import MutaConError
from mutacon.pipeline.stages.source import read_source, source_fingerprint

LINES = [f"The mill closed in {year}." for year in range(1900, 1940)]


@pytest.fixture(scope="module")
def defaults():
    return {
        kind: load_settings(RunSettings, "config", [f"source={kind}", f"source.{key}=x"]).source
        for kind, key in (("file", "path"), ("hub", "dataset"))
    }


@pytest.fixture
def read(defaults, tmp_path):
    """Gives the kept rows, and leaves the count of each reason in `read.dropped`."""

    def read(content=None, name="a.txt", kind="file", seed=0, carry=(), **changes):
        if content is not None:
            changes["path"] = tmp_path / name
            changes["path"].write_text(content, encoding="utf-8")
        settings = defaults[kind].model_copy(update=changes)
        rows = list(read_source(settings, seed, carry, tmp_path / ".scratch"))
        read.dropped = Counter()
        for row in rows:
            if "reason" in row:
                read.dropped[row["reason"]] += row.get("count", 1)
        return [row for row in rows if "reason" not in row]

    return read


def texts(rows):
    return [row["text"] for row in rows]


def test_every_line_is_kept_or_counted(read):
    content = "Contents\nIt is open. It is big.\n\nx = f(1)\nDie Tür ist offen.\n It is open. \n"
    assert texts(read(content)) == ["It is open.", "It is big."]
    assert read.dropped == {"fragment": 1, "code": 1, "not_english": 1, "duplicate": 1}
    assert texts(read(content, several_sentences="reject")) == ["It is open."]
    assert read.dropped["several_sentences"] == 1


def test_a_sample_depends_on_the_seed_and_not_on_the_order(read):
    drawn = set(texts(read("\n".join(LINES), limit=10)))
    assert (len(drawn), read.dropped) == (10, {"over_limit": 30})
    assert set(texts(read("\n".join(LINES[::-1]), limit=10))) == drawn
    assert set(texts(read("\n".join(LINES), limit=20))) > drawn
    assert set(texts(read("\n".join(LINES), limit=10, seed=1))) != drawn
    assert texts(read("\n".join(LINES), limit=10, sampling="first")) == LINES[:10]
    assert read.dropped == {"over_limit": 30}


def test_the_text_column_is_found_or_the_columns_are_listed(read):
    assert texts(read(f"id,body\n1,{LINES[0]}", "a.csv")) == LINES[:1]
    assert texts(read(f"{LINES[0]}\n{LINES[1]}", "a.csv")) == LINES[:2]
    two = f"id,premise,hypothesis\n1,{LINES[0]},{LINES[1]}"
    with pytest.raises(MutaConError, match=r"source\.column to one of: id, premise, hypothesis"):
        read(two, "a.csv")
    assert texts(read(two, "a.csv", column="Hypothesis")) == LINES[1:2]


def test_each_sentence_of_a_cell_carries_its_columns(read):
    content = 'Doc,Text\n007,"The mill was\nopen. It is big."\nNA,It is old.\nx,\n'
    rows = read(content, "a.csv", carry=["doc", "source_file"])
    assert [(row["text"], *dict(row["carried"]).values()) for row in rows] == [
        ("The mill was open.", "007", "a.csv"),
        ("It is big.", "007", "a.csv"),
        ("It is old.", "NA", "a.csv"),
    ]
    assert read.dropped == {"empty": 1}


def test_the_fingerprint_follows_the_content_of_a_folder(defaults, tmp_path):
    def fingerprint(folder, last):
        folder.mkdir()
        (folder / "a.txt").write_text(LINES[0])
        (folder / "b.txt").write_text(last)
        return source_fingerprint(defaults["file"].model_copy(update={"path": folder}))

    first = fingerprint(tmp_path / "first", LINES[1])
    assert fingerprint(tmp_path / "moved", LINES[1]) == first
    assert fingerprint(tmp_path / "edited", LINES[2]) != first


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_a_dataset_folder_streams_as_text(read, tmp_path, suffix):
    folder = tmp_path / "dataset"
    folder.mkdir()
    records = [{"doc": "007", "tag": "NA", "text": line} for line in LINES]
    lines = ["doc,tag,text", *(",".join(record.values()) for record in records)]
    (folder / f"train.{suffix}").write_text(
        "\n".join(lines if suffix == "csv" else map(json.dumps, records))
    )
    rows = read(kind="hub", dataset=str(folder), limit=3, carry=["doc", "tag"])
    assert texts(rows) == LINES[:3]
    assert rows[0]["carried"] == [("doc", "007"), ("tag", "NA")]
    with pytest.raises(MutaConError, match=r"no split 'test'.*train"):
        read(kind="hub", dataset=str(folder), split="test")
    with pytest.raises(MutaConError, match=r"no column 'body'.*doc, tag, text"):
        read(kind="hub", dataset=str(folder), column="body")


@pytest.mark.parametrize("saved_by_script", [True, False])
def test_a_tsv_dataset_keeps_its_rows_and_quotation_marks(read, tmp_path, saved_by_script):
    lines = ['"Jaws" is a film.', '"The mill is old.', LINES[0], 'It is called "big".']
    cells = lines if saved_by_script else ['"{}"'.format(it.replace('"', '""')) for it in lines]
    folder = tmp_path / "dataset"
    folder.mkdir()
    (folder / "train.tsv").write_text("id\ttext\n" + "".join(f"1\t{cell}\n" for cell in cells))
    assert texts(read(kind="hub", dataset=str(folder))) == lines


def test_memory_does_not_grow_with_the_source(defaults, tmp_path):
    def peak(lines):
        path = tmp_path / f"{lines}.txt"
        path.write_text("".join(f"The mill had {number} workers.\n" for number in range(lines)))
        rows = read_source(defaults["file"].model_copy(update={"path": path}), 0, [], tmp_path)
        next(rows)  # the whole file has been read, and nothing yet given out
        held = tracemalloc.get_traced_memory()[0]
        deque(rows, maxlen=0)
        return held

    peak(1)
    tracemalloc.start()
    try:
        assert peak(5000) < peak(1000) + 100_000
    finally:
        tracemalloc.stop()


def test_a_run_that_drops_most_of_its_input_says_why(tmp_path, cache_dir, capsys):
    path = tmp_path / "mön, 1.txt"
    path.write_text("It costs ${price} today.\nx = f(1)\ny = g(2)\n", encoding="utf-8")
    places = [f"source.path={path}", f"output_dir={tmp_path / 'out'}", f"cache_dir={cache_dir}"]
    assert main(["run", "source=file", "stop_after=source", *places]) == 0
    assert "Most of the source was dropped: 2 code" in capsys.readouterr().err
    (shard,) = (tmp_path / "out/source").glob("*.parquet")
    assert texts(read_rows(shard)) == ["It costs ${price} today."]
