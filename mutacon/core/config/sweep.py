"""Expands `-m key=a,b` into jobs, all validated before the first one runs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Generic, TypeVar

from hydra.core.override_parser.types import ValueType

from mutacon.core.config.common import CommonSettings
from mutacon.core.config.compose import load_settings
from mutacon.core.config.overrides import parse_overrides
from mutacon.core.hashing import content_id
from mutacon.errors import MutaConError

CommonT = TypeVar("CommonT", bound=CommonSettings)

SWEEP_FLAGS = ("-m", "--multirun")
_LONGEST_FOLDER_NAME = 80


@dataclass(frozen=True)
class Job(Generic[CommonT]):
    """One combination of swept values. `swept` is empty outside a sweep."""

    swept: dict[str, str]
    settings: CommonT

    @property
    def label(self) -> str:
        return " ".join(f"{key}={value}" for key, value in self.swept.items())

    @property
    def folder_name(self) -> str:
        """The label as a folder name that is safe on any system, and in a glob."""
        plain = self.label.replace(" ", "__")
        safe = re.sub(r"[^\w.=+-]+", "_", plain)[:_LONGEST_FOLDER_NAME]
        return safe if safe == plain else f"{safe.rstrip('_')}-{content_id(self.label)[:6]}"

    def settings_under(self, parent: Path) -> CommonT:
        """The job's settings, writing to a folder of its own under `parent`."""
        return self.settings.model_copy(update={"output_dir": parent / self.folder_name})


def load_jobs(
    schema: type[CommonT], config_name: str, arguments: Sequence[str]
) -> list[Job[CommonT]]:
    overrides = [argument for argument in arguments if argument not in SWEEP_FLAGS]
    if len(overrides) == len(arguments):
        return [Job({}, load_settings(schema, config_name, overrides))]
    fixed = []
    axes: dict[str, list[str]] = {}
    for override in parse_overrides(schema, overrides, sweep=True):
        if not override.is_sweep_override():
            fixed.append(override.input_line or "")
        elif override.is_discrete_sweep() and override.value_type != ValueType.GLOB_CHOICE_SWEEP:
            # Hydra's own spelling of a text escapes its colons, as in a URL.
            spelled = zip(override.sweep_iterator(), override.sweep_string_iterator(), strict=True)
            choices = (value if isinstance(value, str) else text for value, text in spelled)
            axes[override.get_key_element()] = list(dict.fromkeys(choices))
        else:
            raise MutaConError(f"Cannot sweep '{override.input_line}'. List values: key=a,b,c.")
    jobs = []
    for values in product(*axes.values()):
        swept = dict(zip(axes, values, strict=True))
        chosen = [f"{key}={value}" for key, value in swept.items()]
        jobs.append(Job(swept, load_settings(schema, config_name, [*fixed, *chosen])))
    return jobs
