"""Passages in; the rows of `claims` and `challenge` out. The mutate stage runs this."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from mutacon.challenge.maker import Made
from mutacon.challenge.reading import parse_passages
from mutacon.core.hashing import content_id
from mutacon.english.passage import Passage
from mutacon.pipeline.stages.shard import KIND_ERROR, PASSED_OVER, Row, Shard, rejected
from mutacon.records import ClaimPair

if TYPE_CHECKING:
    from spacy.language import Language


Extents = tuple[tuple[int, int], ...]


def extents(row: Row, column: str) -> Extents:
    return tuple((extent["start"], extent["end"]) for extent in row.get(column) or ())


def sentences(passage: Row) -> Iterator[tuple[str, Extents]]:
    """The text of each of its sentences, and the inline code within that."""
    code = extents(passage, "code")
    for start, end in extents(passage, "sentences"):
        inside = tuple((left - start, right - start) for left, right in code if start <= left < end)
        yield passage["text"][start:end], inside


def parsed(parser: "Language", sources: Sequence[Row]) -> Iterator[tuple[Row, Passage]]:
    inputs = ((row["text"], extents(row, "sentences"), extents(row, "code")) for row in sources)
    return zip(sources, parse_passages(parser, inputs), strict=True)


def add_passage(shard: Shard, source: Row, made: Made) -> None:
    for config, groups in made.groups.items():
        for order, group in enumerate(groups):
            getattr(shard, config).extend(_rows(config, group, source, order))
    shard.passage_rejects += [
        *(rejected(source | {"config": config}, why) for config, why in made.missing.items()),
        *(rejected(source | {"kind": kind}, KIND_ERROR, why) for kind, why in made.errors.items()),
    ]
    shard.tallies.update({(PASSED_OVER, "", why): n for why, n in made.refusals.items()})


def _rows(config: str, group: Iterable[ClaimPair], source: Row, order: int) -> list[Row]:
    rows = [
        asdict(pair)
        | {
            "evidence": [{"start": start, "end": end} for start, end in pair.evidence],
            "id": content_id(pair.premise, pair.hypothesis, pair.label),
            "source_id": source["source_id"],
            "carried": source["carried"],
            "order": order,
        }
        for pair in group
    ]
    group_id = content_id(config, *(row["id"] for row in rows))
    return [row | {"group_id": group_id} for row in rows]
