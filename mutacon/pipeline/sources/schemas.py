"""The tables of a source shard."""

from collections.abc import Mapping

import pyarrow as pa

from mutacon.core.schemas import CARRIED, EXTENTS, strings

_CODE = pa.field("code", EXTENTS)  # inline code, which no rule may edit
SOURCE_TABLES = {
    "rows": pa.schema([*strings("text", "source_id"), CARRIED, _CODE, *strings("file")]),
    "rejects": pa.schema(strings("text", "reason", "location", "file")),
    "passages": pa.schema(
        [*strings("text", "source_id"), pa.field("sentences", EXTENTS), _CODE, CARRIED]
    ),
}


def table_of(row: Mapping[str, object]) -> str:
    return "rejects" if "reason" in row else "passages" if "sentences" in row else "rows"
