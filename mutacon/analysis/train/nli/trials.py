"""The test sets, and a model's answers to them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from mutacon.analysis.evaluate.windows import windows_of
from mutacon.analysis.train.nli.data import sample, texts
from mutacon.analysis.train.runs import Probabilities
from mutacon.analysis.train.settings import TrainSettings
from mutacon.core.hashing import unit_hash
from mutacon.core.labels import choose_label
from mutacon.core.tables.pairs import read_labelled_pairs
from mutacon.core.terminal import warn
from mutacon.errors import MutaConError, valid_names
from mutacon.pipeline.release.folder import MANIFEST, Release
from mutacon.records import CONTRADICTION, ENTAILMENT, LABELS, NOT_ENTAILMENT, Pair

Predict = Callable[[Sequence[tuple[str, str]]], Probabilities]

_CHALLENGE = "challenge"
_FEW_PASSAGES = 30


@dataclass(frozen=True)
class Trial:
    """A test set. Each row is read as one (premise, hypothesis), or as several windows."""

    name: str
    rows: list[Pair]
    windows: list[list[tuple[str, str]]]
    too_long: int = 0

    @cached_property
    def gold(self) -> list[str]:
        """Beside not_entailment, neutral and contradiction can only mean the same."""
        labels = [str(row.label) for row in self.rows]
        if NOT_ENTAILMENT not in labels:
            return labels
        return [label if label == ENTAILMENT else NOT_ENTAILMENT for label in labels]

    def answers(self, predict: Predict) -> list[str | None]:
        """Among the labels that the set has. None stands for a row that is too long."""
        found = iter(predict([pair for windows in self.windows for pair in windows]))
        among = set(self.gold)
        if len(among) == 1:  # or every answer would be right
            among = {ENTAILMENT, NOT_ENTAILMENT} if NOT_ENTAILMENT in among else set(LABELS)
        return [_answer(list(islice(found, len(windows))), among) for windows in self.windows]

    def answerable(self, predict: Predict) -> "Trial":
        """Without the rows that are too long for the model, which are counted."""
        kept = [index for index, answer in enumerate(self.answers(predict)) if answer]
        advice = "Set a smaller window, or choose a finetune.checkpoint that reads more."
        if not kept:
            raise MutaConError(f"Every row of {self.name} is too long for the model. {advice}")
        if too_long := len(self.rows) - len(kept):
            warn(f"{too_long:,} rows of {self.name} are too long, and are left out. {advice}")
        rows, windows = [self.rows[i] for i in kept], [self.windows[i] for i in kept]
        return Trial(self.name, rows, windows, too_long)


def load_trials(settings: TrainSettings, release: Release | None) -> list[Trial]:
    trials: dict[str, Trial] = {}
    limits = settings.test_limits or {}
    for name, pairs in _test_sets(settings, release):
        if name in trials:
            raise MutaConError(f"Two test sets would be called '{name}'. Rename one of them.")
        limit = limits.get(name, settings.test_limit)
        rows = sample(_part(name, pairs, settings), limit, settings.seed, "test_limit")
        windows = (windows_of(row, settings.window, settings.window_overlap) for row in rows)
        trials[name] = Trial(name, rows, [[*map(texts, parts)] for parts in windows])
    if not trials:
        raise MutaConError("There is nothing to test on. Name labelled files: 'tests=[a.jsonl]'.")
    for name in sorted(limits.keys() - trials.keys()):
        raise MutaConError(f"test_limits: no test is called '{name}'. {valid_names(name, trials)}")
    return list(trials.values())


def warn_of_weak_trials(trials: Sequence[Trial], trained_on: Sequence[Pair]) -> None:
    seen = set(map(texts, trained_on))
    for trial in trials:
        if repeats := sum(texts(row) in seen for row in trial.rows):
            warn(f"{repeats:,} rows of {trial.name} are also trained on, which flatters it.")
        if (passages := len({row.source_id for row in trial.rows})) < _FEW_PASSAGES:
            warn(f"{trial.name} has only {passages} passages, so its intervals are too narrow.")


def _test_sets(settings: TrainSettings, own: Release | None) -> Iterator[tuple[str, list[Pair]]]:
    if own and (held_out := list(own.pairs(_CHALLENGE, ["test"]))):
        yield _CHALLENGE, held_out
    elif own:
        warn(f"{own.path} has no challenge rows in its test split, so it is not tested on.")
    for path in dict.fromkeys(settings.tests):
        if not (path / MANIFEST).is_file():
            yield _file_name(path), read_labelled_pairs(path, settings.table, settings.labels)
        elif rows := list(Release.open(path).pairs(_CHALLENGE)):
            folder = path.resolve()
            yield folder.parent.name if folder.name == "release" else folder.name, rows
        else:
            raise MutaConError(f"tests: the release {path} has no challenge rows. Leave it out.")


def _part(name: str, pairs: list[Pair], settings: TrainSettings) -> list[Pair]:
    """By passage, and whatever the seed, so that no row that was tuned on is ever reported."""
    if settings.test_part == "all":
        return pairs
    is_tuning = settings.test_part == "tune"
    part = [p for p in pairs if (unit_hash("tune", p.source_id) < settings.tune_share) == is_tuning]
    if not part:
        raise MutaConError(
            f"{name} has too few passages for test_part={settings.test_part}. Add rows, change "
            "tune_share, or set test_part=all."
        )
    return part


def _file_name(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem


def _answer(windows: Probabilities, among: set[str]) -> str | None:
    """Most windows are beside the point, so one that supports or contradicts the claim decides."""
    labels = [choose_label(window, among) for window in windows if window]
    if len(labels) < len(windows):
        return None
    return next((label for label in (ENTAILMENT, CONTRADICTION) if label in labels), labels[0])
