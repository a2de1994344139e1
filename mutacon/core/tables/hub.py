"""A dataset on the Hugging Face Hub, or in a local dataset folder, as a streamed table."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from mutacon.core.tables.delimited import has_quoted_cells
from mutacon.core.tables.table import Part, Record, Table, as_text
from mutacon.errors import MutaConError, valid_names

_BATCH_ROWS = 1000
_MAX_CSV_COLUMNS = 1000
_SAMPLE_CHARS = 1 << 22


@contextmanager
def _reading(dataset: str) -> Iterator[None]:
    try:
        yield
    except MutaConError:
        raise
    except Exception as error:  # the hub, HTTP and file-format libraries each have their own
        cause = " ".join(str(error).split())[:400] or type(error).__name__
        raise MutaConError(
            f"Cannot read the dataset '{dataset}' ({cause}). Check its name, config and revision, "
            "and the connection; a private one needs `hf auth login`."
        ) from error


@cache
def resolve_dataset_revision(dataset: str, revision: str | None) -> str | None:
    """The commit that a branch or tag stands at, asked once a process. None for a local folder."""
    if Path(dataset).is_dir():
        return None
    if revision and re.fullmatch("[0-9a-f]{40}", revision):
        return revision
    from huggingface_hub import HfApi

    with _reading(dataset):
        return HfApi().dataset_info(dataset, revision=revision, timeout=30).sha


def _is_quoted(files_by_split: Mapping[str, Sequence[str]]) -> bool:
    """`datasets` takes every TSV file for quoted, and so joins rows and drops quotation marks."""
    import fsspec

    starts = []
    for files in files_by_split.values():
        with fsspec.open(
            files[0], "rt", compression="infer", encoding="utf-8", errors="replace"
        ) as text:
            starts += text.readlines(_SAMPLE_CHARS)
    return any('"' in line for line in starts) and has_quoted_cells(lambda: iter(starts), "\t")


def read_hub_table(
    dataset: str,
    *,
    split: str,
    config: str | None = None,
    revision: str | None = None,
    required: Sequence[str] = (),
) -> Table:
    """Rows are numbered from 1. Class labels come as their names. No dataset code is run."""
    import datasets

    with _reading(dataset):
        builder = datasets.load_dataset_builder(dataset, config, revision=revision)
        if builder.name == "csv":  # or pandas would read NA as missing, and 007 as 7
            builder.config.keep_default_na = False
            if not builder.config.features:
                builder.config.converters = dict.fromkeys(range(_MAX_CSV_COLUMNS), str)
            if builder.config.sep == "\t" and not _is_quoted(builder.config.data_files or {}):
                builder.config.quoting = csv.QUOTE_NONE
        splits = builder.as_streaming_dataset()
        if split not in splits:
            raise MutaConError(f"{dataset} has no split '{split}'. {valid_names(split, splits)}")
        rows = splits[split]
        features = dict(rows.features or {})
        columns = list(features) or list(next(iter(rows), {}))
        if features:
            rows = rows.decode(False)  # images and audio
    labels = {
        name: dict(enumerate(feature.names))
        for name, feature in features.items()
        if isinstance(feature, datasets.ClassLabel)
    }

    def cells() -> Iterator[list[str]]:
        with _reading(dataset):
            for batch in rows.iter(_BATCH_ROWS):
                for name, names in labels.items():
                    batch[name] = [names.get(number, number) for number in batch[name]]
                for row in zip(*(batch[name] for name in columns), strict=True):
                    yield list(map(as_text, row))

    def records() -> Iterator[Record]:
        return enumerate(cells(), start=1)

    name = f"{dataset} ({split})"
    return Table(name, [Part(name, columns, records)], required)
