"""Holds a checker's figures against the limits that a build depends on."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mutacon.analysis.evaluate.examples import Benchmark
from mutacon.analysis.evaluate.settings import GateSettings
from mutacon.errors import MutaConError, valid_names

# Higher is better in each. The first is what a kind is judged by.
_SUPPORT_FLOORS = ("balanced_accuracy", "auc", "accuracy", "group_accuracy")
_CONTRADICTION_FLOORS = ("detection_rate", "accuracy", "square_accuracy")
_CEILINGS = ("missed_error_rate", "false_alarm_rate", "contradiction_nearer_rate")
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Limit:
    figure: str
    bound: float
    kind: str | None = None
    origin: str | None = None

    def check(self, metrics: Mapping[str, Any]) -> dict[str, Any]:
        kinds = metrics.get("by_kind", metrics.get("by_strategy"))
        value = (kinds.get(self.kind, {}) if self.kind else metrics).get(self.figure)
        sign, side = (-1, "ceiling") if self.figure in _CEILINGS else (1, "floor")
        met = value is not None and sign * (value - self.bound) >= -_ROUNDING
        name = f"{self.figure} of {self.kind}" if self.kind else self.figure
        limit = f"{self.origin or f'the {side}'} is {self.bound:.4g}"
        found = "cannot be measured for this checker on these rows"
        message = f"{name} {found if value is None else f'is {value:.4g}'}, and {limit}"
        checked = {"figure": self.figure, "kind": self.kind, side: self.bound, "value": value}
        return checked | {"met": met, "message": message}


@dataclass(frozen=True)
class Gate:
    """It is built before any checker runs, so that a mistake in it costs nothing."""

    limits: list[Limit]
    baseline_fingerprint: str | None = None

    @classmethod
    def of(cls, settings: GateSettings, benchmark: Benchmark, name: str, output: Path) -> "Gate":
        floors = _SUPPORT_FLOORS if benchmark.config else _CONTRADICTION_FLOORS
        limits = [
            *_figure_limits(settings, floors),
            *_kind_limits(settings, benchmark, floors[0]),
        ]
        if settings.baseline is None:
            return cls(limits)
        earlier = _read_baseline(settings.baseline, name, output, floors[0])
        origin = f"that of {settings.baseline}" + (
            ", less the tolerance," * bool(settings.tolerance)
        )
        for figure in floors:
            if isinstance(value := earlier.get(figure), int | float):
                limits.append(Limit(figure, value - settings.tolerance, origin=origin))
        return cls(limits, earlier.get("data", {}).get("fingerprint"))

    def check(self, metrics: Mapping[str, Any]) -> dict[str, Any] | None:
        checks = [limit.check(metrics) for limit in self.limits]
        if not checks:
            return None
        earlier = self.baseline_fingerprint
        return {
            "passed": all(check["met"] for check in checks),
            "checks": checks,
            "same_rows_as_baseline": earlier and earlier == metrics["data"]["fingerprint"],
        }


def shortfalls(metrics: Mapping[str, Any]) -> list[str]:
    checks = metrics["gate"]["checks"] if metrics["gate"] else []
    return [check["message"] for check in checks if not check["met"]]


def _figure_limits(settings: GateSettings, floors: tuple[str, ...]) -> Iterator[Limit]:
    asks_support = floors is _SUPPORT_FLOORS
    possible = (*floors, *(_CEILINGS if asks_support else _CEILINGS[1:]))
    for figure in dict.fromkeys((*_SUPPORT_FLOORS, *_CONTRADICTION_FLOORS, *_CEILINGS)):
        if (bound := getattr(settings, figure)) is None:
            continue
        if figure not in possible:
            advice = "Leave config unset" if asks_support else "Add config=claims"
            raise MutaConError(
                f"gate.{figure} is no figure of these rows. {advice}, or set a gate on one of: "
                f"{', '.join(possible)}."
            )
        yield Limit(figure, bound)


def _kind_limits(settings: GateSettings, benchmark: Benchmark, figure: str) -> Iterator[Limit]:
    judged = (row for row in benchmark.examples if row.config == (benchmark.config or "default"))
    kinds = sorted({row.kind for row in judged} - {""})
    if not kinds and (settings.by_kind or settings.every_kind is not None):
        raise MutaConError(f"{benchmark.path} has no column named kind, so no kind can be gated.")
    for kind in settings.by_kind:
        if kind not in kinds:
            raise MutaConError(
                f"gate.by_kind: no tested row has the kind '{kind}'. {valid_names(kind, kinds)}"
            )
    for kind in kinds:
        if (bound := settings.by_kind.get(kind, settings.every_kind)) is not None:
            yield Limit(figure, bound, kind)


def _read_baseline(path: Path, name: str, output: Path, figure: str) -> dict[str, Any]:
    if path.name == "metrics.json" and output.resolve() in path.resolve().parents:
        raise MutaConError(
            f"gate.baseline is in {output}, where this run would replace it, so that a second try "
            "would always pass. Copy it elsewhere, and name the copy."
        )
    try:
        earlier = json.loads(path.read_bytes())
        if "models" in earlier:  # of a sweep
            if name not in earlier["models"]:
                raise MutaConError(f"{path} lacks {name}. {valid_names(name, earlier['models'])}")
            earlier = earlier["models"][name]
        float(earlier[figure])
    except FileNotFoundError:
        raise MutaConError(f"gate.baseline: {path} does not exist. Check the path.") from None
    except (ValueError, KeyError, TypeError):
        raise MutaConError(
            f"gate.baseline: {path} holds no {figure}. Give the metrics.json of an earlier "
            "`mutacon evaluate` with the same config."
        ) from None
    return dict(earlier)
