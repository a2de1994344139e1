"""The source stage: text in; distinct English sentences and their passages out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mutacon.core.config.source import HubSource, SourceSettings
from mutacon.core.hashing import content_id, unit_hash
from mutacon.english.text.markup import after_marker
from mutacon.english.text.passages import passage_of, runs, sentence_extents
from mutacon.english.text.screening import is_scrap, reason_to_drop
from mutacon.pipeline.sources.files import source_fingerprint
from mutacon.pipeline.sources.origins import read_paragraphs
from mutacon.pipeline.sources.paragraphs import PROVENANCE, Paragraph
from mutacon.pipeline.sources.store import SourceStore, source_store
from mutacon.pipeline.stages.shard import Row
from mutacon.records import Extent

__all__ = ["read_source", "source_fingerprint"]

_REJECT_CHARS = 2000


def read_source(
    settings: SourceSettings,
    seed: int,
    carry: Sequence[str],
    scratch: Path,
    max_words: int | None = None,
) -> Iterator[Row]:
    """Rows of `SOURCE_TABLES`: rejects as they are found, then each passage and its sentences.

    Without `max_words` there are no passages. What lies past `limit` is one reject with a
    `count`. With `sampling=first` that counts paragraphs, unread, and a hub dataset is not
    streamed further just to count them.
    """
    limit = settings.limit
    carry = list(dict.fromkeys(carry))
    paragraphs = read_paragraphs(settings, carry)
    unread = 0
    with source_store(scratch) as store:
        intake = _Intake(settings, seed, carry, max_words, store)
        for paragraph in paragraphs:
            yield from intake.take(paragraph)
            if limit is not None and settings.sampling == "first" and store.size >= limit:
                unread = 0 if isinstance(settings, HubSource) else sum(1 for _ in paragraphs)
                break
        if limit is not None and (count := max(0, store.size - limit) + unread):
            location = f"{count} past source.limit={limit}"
            yield {"text": "", "reason": "over_limit", "location": location, "count": count}
        yield from store.lowest(limit)


@dataclass(frozen=True)
class _Intake:
    settings: SourceSettings
    seed: int
    carry: Sequence[str]
    max_words: int | None
    store: SourceStore

    def take(self, paragraph: Paragraph) -> Iterator[Row]:
        """Stores what is usable, and yields the rest as rejects."""
        text = paragraph.prose.text
        sentences = [] if paragraph.reason else sentence_extents(paragraph.prose)
        if len(sentences) > 1 and "markup" not in self.settings.keep:
            masked = paragraph.prose.masked
            sentences = [after_marker(masked, sentence) for sentence in sentences]
        if not sentences:
            yield _reject(paragraph, Extent(0, len(text)), paragraph.reason or "empty")
        elif len(sentences) > 1 and self.settings.several_sentences == "reject":
            yield _reject(paragraph, Extent(0, len(text)), "several_sentences")
        else:
            for run in runs(text, sentences, self.max_words or len(text)):
                yield from self._take_passage(paragraph, run)

    def _take_passage(self, paragraph: Paragraph, run: Sequence[Extent]) -> Iterator[Row]:
        settings, store = self.settings, self.store
        sentences = [paragraph.prose.part(*extent) for extent in run]
        reasons = [self._reason(sentence.masked, paragraph) for sentence in sentences]
        if self.max_words and None in reasons:
            self._add_passage(paragraph, run)
        is_random = settings.limit is not None and settings.sampling == "random"
        for extent, sentence, reason in zip(run, sentences, reasons, strict=True):
            if reason is None:
                source_id = content_id(sentence.text)
                rank = unit_hash("sample", self.seed, source_id) if is_random else store.size
                carried = paragraph.carried(self.carry, extent.start)
                if store.add_sentence(source_id, sentence, carried, paragraph.file, rank):
                    continue
            yield _reject(paragraph, extent, reason or "duplicate")

    def _reason(self, sentence: str, paragraph: Paragraph) -> str | None:
        keep = self.settings.keep
        reason = reason_to_drop(sentence, self.settings.max_chars, keep)
        is_strict = reason is None and paragraph.is_from_document and "fragment" not in keep
        return "fragment" if is_strict and is_scrap(sentence) else reason

    def _add_passage(self, paragraph: Paragraph, run: Sequence[Extent]) -> None:
        passage = passage_of(paragraph.prose, run)
        passage = replace(passage, text=_storable(passage.text))
        places = PROVENANCE if self.settings.kind in ("file", "sample_documents") else ()
        carried = paragraph.carried(list(dict.fromkeys([*self.carry, *places])), run[0].start)
        self.store.add_passage(content_id(passage.text), passage, carried)


def _reject(paragraph: Paragraph, extent: Extent, reason: str) -> Row:
    return {
        "text": _storable(paragraph.prose.text[extent.start : extent.end][:_REJECT_CHARS]),
        "reason": reason,
        "location": paragraph.location(extent.start),
        "file": paragraph.file,
    }


def _storable(text: str) -> str:
    """Half a surrogate pair, which JSON can hold, becomes a question mark."""
    return text.encode(errors="replace").decode()
