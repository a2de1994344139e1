"""The Arrow schemas of stage shards and of the release."""

import pyarrow as pa

EDITS = pa.list_(
    pa.struct(
        [("start", pa.int32()), ("end", pa.int32()), ("old", pa.string()), ("new", pa.string())]
    )
)
EXTENTS = pa.list_(pa.struct([("start", pa.int32()), ("end", pa.int32())]))


def strings(*names: str) -> list[pa.Field]:
    return [pa.field(name, pa.string()) for name in names]


def _floats(*names: str) -> list[pa.Field]:
    return [pa.field(name, pa.float64()) for name in names]


# `carried` holds the source's own columns that the user asked to keep, by name, as text.
CARRIED = pa.field("carried", pa.map_(pa.string(), pa.string()))
# A row's place in its shard, so that kept and dropped rows can be merged again.
_ORDER = pa.field("order", pa.int32())
NLI_SCORES = ("contradiction_score", "neutral_score", "entailment_score")

# One schema from mutate to score: a score is null until its stage has run.
CANDIDATES = pa.schema(
    [
        *strings("text", "mutant", "strategy", "id", "source_id"),
        pa.field("edits", EDITS),
        *_floats("grammar_score", *NLI_SCORES),
        pa.field("can_square", pa.bool_()),
        _ORDER,
        CARRIED,
    ]
)
CANDIDATE_REJECTS = pa.schema([*CANDIDATES, *strings("reason", "detail")])

# `scores` holds NLI_SCORES for each of the square's eight rows, in the order of `square_pairs`.
SQUARES = pa.schema(
    [
        *strings("text", "mutant", "rewritten_text", "rewritten_mutant"),
        *strings("strategy", "rewrite", "group_id", "id", "source_id"),
        *_floats("grammar_score", "rewrite_grammar_score"),
        pa.field("scores", pa.list_(pa.list_(pa.float64()))),
        _ORDER,
        CARRIED,
    ]
)
SQUARE_REJECTS = pa.schema([*SQUARES, *strings("reason", "detail")])

# The release's configs. Carried columns follow these.
PAIRS = pa.schema(
    [
        *strings("text", "mutant", "strategy"),
        *_floats("contradiction_score"),
        *strings("id", "source_id"),
        pa.field("edits", EDITS),
        *_floats("grammar_score", "neutral_score", "entailment_score"),
    ]
)
BALANCED = pa.schema(
    [
        *strings("premise", "hypothesis", "label", "strategy", "rewrite"),
        *strings("group_id", "id", "source_id"),
        *_floats(*NLI_SCORES),
    ]
)
CLAIMS = pa.schema(
    [
        *strings("premise", "hypothesis", "label", "kind", "why", "group_id", "id", "source_id"),
        pa.field("premise_edits", EDITS),
        pa.field("evidence", EXTENTS),
    ]
)

# A group is three rows in a row. Their `order` is the group's place among those of its passage.
CLAIM_ROWS = pa.schema([*CLAIMS, _ORDER, CARRIED])
CLAIM_REJECTS = pa.schema([*CLAIM_ROWS, *strings("reason", "detail")])
# A passage that gave a `config` no group, or on which a `kind` raised.
PASSAGE_REJECTS = pa.schema(strings("text", "source_id", "config", "kind", "reason", "detail"))
