"""What each model is trained on. With replay, all get as many rows, and so as many steps."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice

from mutacon.analysis.train.settings import TrainSettings
from mutacon.core.hashing import unit_hash
from mutacon.core.sampling import lowest, lowest_whole_groups
from mutacon.core.tables.pairs import read_labelled_pairs
from mutacon.core.terminal import warn
from mutacon.errors import MutaConError
from mutacon.models.loading import encode, load_tokenizer, token_limit
from mutacon.pipeline.release.folder import Release
from mutacon.records import Pair


@dataclass(frozen=True)
class Mix:
    """`own` holds the release's rows, before `exclude`. Every row fits the model."""

    own: list[Pair]
    replay: list[Pair]
    size: int
    too_long: dict[str, int]

    @property
    def kinds(self) -> Counter[str]:
        return Counter(pair.kind for pair in self.own)

    def without(self, kinds: Collection[str], seed: int) -> list[Pair]:
        """Replay rows take the place of what is left out. Without every kind, it is the control."""
        own = [pair for pair in self.own if pair.kind not in kinds]
        order = sorted(self.replay, key=lambda pair: unit_hash(seed, "order", *texts(pair)))
        return [*own, *islice(cycle(order), self.size - len(own))]


def load_mix(settings: TrainSettings, release: Release | None) -> Mix:
    drawn = sample(_own_rows(settings, release), settings.limit, settings.seed, "limit")
    # `claims` and `challenge` share the rows whose passage and claim are both untouched.
    drawn = list({texts(pair): pair for pair in drawn}.values())
    replay = _replay_rows(settings, _size(len(drawn), settings) * settings.seeds)
    own, fitting = _fitting(drawn, "the release", settings), _fitting(replay, "replay", settings)
    too_long = {"release": len(drawn) - len(own), "replay": len(replay) - len(fitting)}
    size = _size(len(own), settings)
    if 0 < len(fitting) < size:
        warn(
            f"The control needs {size:,} rows and replay gives {len(fitting):,}, so it sees some "
            "more than once and may overfit. Add replay rows, or lower limit."
        )
    return Mix(own, fitting, size, too_long)


def texts(pair: Pair) -> tuple[str, str]:
    return pair.premise, pair.hypothesis


def sample(pairs: Iterable[Pair], limit: int | None, seed: int, key: str) -> list[Pair]:
    """Whole groups, which keeps the labels balanced, in an order of their own."""
    kept, seen = lowest_whole_groups(
        pairs, limit, lambda pair: unit_hash(seed, key, pair.group_id or pair.id)
    )
    if seen and not kept:
        raise MutaConError(f"{key}={limit} is less than one group of rows. Raise it.")
    return sorted(kept, key=lambda pair: (unit_hash(seed, *texts(pair)), pair.id))


def _own_rows(settings: TrainSettings, release: Release | None) -> Iterator[Pair]:
    if release is None:
        file = settings.file or settings.release_dir
        yield from read_labelled_pairs(file, settings.table, settings.labels)
        return
    configs = [name for name in dict.fromkeys(settings.configs) if release.files(name, ["train"])]
    if not configs:
        raise MutaConError(
            f"{release.path} has no train rows in {' or '.join(settings.configs)}. Build it from "
            "more text with `mutacon run`, or train on its mutants with 'configs=[balanced]'."
        )
    for config in configs:
        yield from release.pairs(config, ["train"])


def _replay_rows(settings: TrainSettings, most: int) -> list[Pair]:
    if settings.replay is None:
        return []
    try:
        pairs = read_labelled_pairs(settings.replay, settings.table, settings.replay_labels)
    except MutaConError as error:
        raise MutaConError(str(error).replace("'labels=", "'replay_labels=")) from error
    return lowest(pairs, most, lambda pair: unit_hash(settings.seed, "replay", *texts(pair)))


def _size(own: int, settings: TrainSettings) -> int:
    return own + round(own * settings.replay_ratio) if settings.replay else own


def _fitting(pairs: Sequence[Pair], name: str, settings: TrainSettings) -> list[Pair]:
    """A cut premise may lose what its label rests on, so a long pair is left out whole."""
    tokenizer = load_tokenizer(settings.finetune)
    limit = token_limit(settings.finetune, tokenizer)
    rows = zip(pairs, encode(tokenizer, [*map(texts, pairs)]), strict=True)
    fitting = [pair for pair, row in rows if len(row["input_ids"]) <= limit]
    cause = f"over the {limit} tokens of {settings.finetune.checkpoint}"
    if pairs and not fitting:
        raise MutaConError(
            f"Every row of {name} is {cause}. Use shorter passages, or another finetune.checkpoint."
        )
    if len(fitting) < len(pairs):
        warn(f"{len(pairs) - len(fitting):,} rows of {name} are {cause}, and are not trained on.")
    return fitting
