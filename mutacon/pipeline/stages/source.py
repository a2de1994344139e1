"""The source stage: text in, distinct English sentences out."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from mutacon.core.config.source import HubSource, SourceSettings
from mutacon.core.hashing import content_id, unit_hash
from mutacon.english.text.screening import reason_to_drop
from mutacon.english.text.splitting import split_sentences
from mutacon.pipeline.sources.origins import read_passages, source_fingerprint
from mutacon.pipeline.sources.store import sentence_store

__all__ = ["read_source", "source_fingerprint"]

_REJECT_CHARS = 2000


def read_source(
    settings: SourceSettings, seed: int, carry: Sequence[str], scratch: Path
) -> Iterator[dict[str, Any]]:
    """Rows of `schemas.SOURCE_REJECTS` as they are found, then rows of `schemas.SOURCE`.

    What lies past `limit` is one reject with a `count`. With `sampling=first` that counts lines
    and cells, unread, and a hub dataset is not streamed further just to count them.
    """
    limit = settings.limit
    is_random = limit is not None and settings.sampling == "random"
    passages = read_passages(settings, list(dict.fromkeys(carry)))
    unread = 0
    with sentence_store(scratch) as store:
        for passage in passages:
            for text, reason in _judge(passage.text, settings):
                if reason is None:
                    source_id = content_id(text)
                    rank = unit_hash("sample", seed, source_id) if is_random else store.size
                    reason = (
                        None if store.add(source_id, text, passage.carried, rank) else "duplicate"
                    )
                if reason:
                    yield _reject(text, reason, passage.location)
            if limit is not None and not is_random and store.size >= limit:
                unread = 0 if isinstance(settings, HubSource) else sum(1 for _ in passages)
                break
        if limit is not None and (count := max(0, store.size - limit) + unread):
            yield _reject("", "over_limit", f"{count} past source.limit={limit}") | {"count": count}
        for source_id, text, carried in store.lowest(limit):
            yield {"text": text, "source_id": source_id, "carried": carried}


def _judge(passage: str, settings: SourceSettings) -> list[tuple[str, str | None]]:
    """Each sentence of a passage, with the reason to drop it if there is one."""
    sentences = split_sentences(passage)
    if not sentences:
        return [("", "empty")]
    if len(sentences) > 1 and settings.several_sentences == "reject":
        return [(passage, "several_sentences")]
    return [(text, reason_to_drop(text, settings.max_chars, settings.keep)) for text in sentences]


def _reject(text: str, reason: str, location: str) -> dict[str, Any]:
    # Half a surrogate pair, which JSON can hold, cannot be stored.
    shown = text[:_REJECT_CHARS].encode(errors="replace").decode()
    return {"text": shown, "reason": reason, "location": location}
