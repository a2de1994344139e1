"""The cache that a function or a service has when the user asks for one."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from mutacon.models.cache import Progress, ScoreCache
from mutacon.models.checkers.base import Answers, Prediction, Predictor
from mutacon.records import Pair


class Remembered:
    def __init__(self, predictor: Predictor, cache: ScoreCache) -> None:
        self._predictor, self._cache = predictor, cache

    def describe(self) -> dict[str, Any]:
        return self._predictor.describe()

    def predict(self, rows: Sequence[Pair], progress: Progress) -> Answers:
        keys = [(row.premise, row.hypothesis) for row in rows]
        known = self._cache.get(keys)
        missing = [position for position, key in enumerate(keys) if key not in known]
        progress(len(rows) - len(missing))
        for position, key in enumerate(keys):
            if key in known:
                yield position, Prediction(**known[key] | {"cached": True})
        for index, prediction in self._predictor.predict([rows[at] for at in missing], progress):
            self._cache.put({keys[missing[index]]: asdict(prediction)})
            yield missing[index], prediction
