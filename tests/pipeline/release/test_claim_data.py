from collections import Counter

from mutacon.core.config.compose import load_settings
from mutacon.core.config.run import CONFIG_NAME, RunSettings
from mutacon.core.parquet import read_rows
from mutacon.pipeline.engine.encoding import CLAIM_TABLES, encode
from mutacon.pipeline.engine.store import StageDraft, shard_name
from mutacon.pipeline.release.claim_data import ClaimData
from mutacon.pipeline.release.selection import Selection
from mutacon.pipeline.stages.shard import Shard


def written(folder, groups, max_share="null"):
    """A group is a string of premises, and its own id. A premise starts with its kind."""
    draft = StageDraft(folder, "mutate", "key")
    for number, group in enumerate(groups):
        shared = {"hypothesis": "claim", "group_id": group, "source_id": group, "order": 0}
        rows = [shared | {"premise": it, "id": it, "kind": it[0]} for it in group.split()]
        draft.add(shard_name(number), encode(Shard(challenge=rows), CLAIM_TABLES))
    settings = load_settings(RunSettings, CONFIG_NAME, [f"claims.max_share={max_share}"])
    data = ClaimData(folder / "release", "challenge", Selection(settings, {}))
    return data.write(draft.publish()).finish(), data.dropped_groups


def rows_in(folder):
    return [row for path in folder.glob("*.parquet") for row in read_rows(path)]


def test_a_pair_stands_in_one_group_whatever_the_order(tmp_path):
    files, dropped = written(tmp_path / "one", ["a b c", "c d e", "x y z"])
    assert sum(split["rows"] for split in files.values()) == 6
    assert dropped == {"duplicate": 1}
    assert written(tmp_path / "two", ["c d e", "a b c", "x y z"]) == (files, dropped)


def test_the_cap_drops_whole_groups_and_keeps_them_as_rejects(tmp_path):
    mixed = [f"a{n} b{n} c{n}" for n in range(6)]
    alike = [f"a{n}x a{n}y a{n}z" for n in range(6)]
    assert written(tmp_path, mixed + alike, max_share=0.5)[1] == {"over_max_share": 4}
    kept = rows_in(tmp_path / "release/data/challenge")
    rejects = rows_in(tmp_path / "release/challenge/rejects")
    assert Counter(row["kind"] for row in kept) == {"a": 12, "b": 6, "c": 6}
    assert {row["reason"] for row in rejects} == {"over_max_share"}
    for rows, groups in ((kept, 8), (rejects, 4)):
        assert list(Counter(row["group_id"] for row in rows).values()) == [3] * groups


def test_no_groups_give_no_files(tmp_path):
    assert written(tmp_path, [""]) == ({}, {})
