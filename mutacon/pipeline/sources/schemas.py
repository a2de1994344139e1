"""The tables of a source shard."""

import pyarrow as pa

from mutacon.core.schemas import CARRIED, EXTENTS, strings

SOURCE_TABLES = {
    "rows": pa.schema([*strings("text", "source_id"), CARRIED]),
    "rejects": pa.schema(strings("text", "reason", "location")),
    "passages": pa.schema([*strings("text", "source_id"), pa.field("sentences", EXTENTS), CARRIED]),
}
