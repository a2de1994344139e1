"""What the source stage kept and dropped, file by file."""

from collections import Counter, defaultdict

from mutacon.core.terminal import print_table, say
from mutacon.pipeline.engine.encoding import KEPT
from mutacon.pipeline.engine.store import Shards
from mutacon.pipeline.release.funnel import describe_reasons
from mutacon.pipeline.sources.documents.blocks import LEFT_OUT
from mutacon.pipeline.sources.paragraphs import UNREADABLE


def counts_by_file(source: Shards) -> dict[str, Counter[str]]:
    """For each file, its sentences under `KEPT` and everything else under its reason."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for row in source.rows("rows", ["file"]):
        counts[row["file"]][KEPT] += 1
    for row in source.rows("rejects", ["file", "reason"]):
        if row["file"]:
            counts[row["file"]][row["reason"]] += 1
    return dict(sorted(counts.items()))


def print_overview(source: Shards) -> None:
    rows = []
    files = counts_by_file(source)
    for file, counts in files.items():
        left_out = {reason: n for reason, n in counts.items() if reason in (*LEFT_OUT, UNREADABLE)}
        dropped = {reason: n for reason, n in counts.items() if reason not in (*left_out, KEPT)}
        reasons = (describe_reasons(part) or None for part in (dropped, left_out))
        rows.append([file, f"{counts[KEPT]:,}", *reasons])
    print_table("Sentences by file", ["file", "kept", "dropped", "left out"], rows)
    if any(UNREADABLE in counts for counts in files.values()):
        for row in source.rows("rejects", ["text", "reason"]):
            if row["reason"] == UNREADABLE:
                say(f"Unreadable: {row['text']}")
    say(f"What was not kept is in {source.path / 'rejects'}, each with its place.")
