import csv
import json

import pytest
from huggingface_hub import DatasetCard

from mutacon.cli import main
from mutacon.pipeline.release.licence import licence_metadata


def card(folder):
    return (folder.release / "README.md").read_text()


def publishes(folder):
    return main(["publish", "repo=me/pairs", "dry_run=true", f"output_dir={folder.path}"]) == 0


def test_an_edit_is_kept_and_notes_are_published(built, tmp_path, capsys):
    edited = card(built) + "## Our note\n"
    (built.release / "README.md").write_text(edited)
    assert not publishes(built)
    assert "release.notes=FILE" in capsys.readouterr().err
    notes = tmp_path / "notes.md"
    notes.write_text("## Our note\r\n\r\nMade for *our* café.\r\n", encoding="utf-16")
    built.run(f"release.notes={notes}")
    (copy,) = built.path.glob("edited-*")
    assert copy.read_text() == edited
    assert str(copy) in capsys.readouterr().err
    assert "\n## Our note\n\nMade for *our* café.\n" in card(built)
    assert publishes(built)
    notes.write_text("Changed {{ since }}.")
    built.run(f"release.notes={notes}")
    assert "Changed {{ since }}." in card(built)
    assert list(built.path.glob("edited-*")) == [copy]


def test_the_card_does_not_say_who_wrote_the_text(built):
    built.run('source.name="the author\'s own text"')
    assert "comes from a local file" in card(built)
    assert "`source.name`" in card(built)
    assert "@software{mutacon," in card(built)


@pytest.mark.parametrize("licence", ["cc-by-2.0", "CDLA Permissive 2.0", "MPL-2.0", "openrail++"])
def test_a_licence_that_the_hub_knows_keeps_its_id(licence):
    assert licence_metadata(licence) == {"license": licence.lower().replace(" ", "-")}


def test_another_licence_gets_a_name_and_a_file(built, tmp_path):
    licence = built.release / "LICENSE"
    licence.write_text("mine")
    assert licence.read_text() == "mine" == built.run().files()["LICENSE"].decode()
    built.run("source.licence=Open Government Licence (v3.0)")
    metadata = DatasetCard(card(built)).data
    assert (metadata.license, metadata.license_name) == ("other", "open-government-licence-v3.0")
    assert "Open Government Licence (v3.0)" in licence.read_text()
    assert [path.read_text() for path in built.path.glob("edited-*-LICENSE")] == ["mine"]
    (tmp_path / "terms.txt").write_text("The terms.")
    built.run(f"release.licence_file={tmp_path / 'terms.txt'}")
    assert licence.read_text() == "The terms."
    assert "LICENSE" in json.loads((built.release / "manifest.json").read_text())["files"]
    built.run()
    assert not licence.exists()


def test_the_card_carries_the_review_figures(built, tmp_path):
    relations = ["neutral", "contradiction", "contradiction", "contradiction"]
    judged = zip(built.rows(), relations, strict=False)
    lines = [(row["text"], row["mutant"], "yes", relation) for row, relation in judged]
    lines.append(("A row of", "another release", "yes", "neutral"))
    with (tmp_path / "sheet.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("a", "b", "wellformed", "relation"), *lines])
    assert "## Review" not in card(built)
    built.run(f"release.reviews=[{tmp_path / 'sheet.csv'}]")
    assert "| default | 4 | 75.0% | 30.1% to 95.4% |" in card(built)
    assert list(built.metrics()["review"]) == ["default"]
