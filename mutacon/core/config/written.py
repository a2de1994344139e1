"""Sees to it that a section in a command's own file, such as `source:`, is not lost."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, cast

from omegaconf import OmegaConf

from mutacon.core.config.composer import Composed, read_config_file
from mutacon.core.config.root import config_root
from mutacon.core.terminal import warn
from mutacon.errors import MutaConError

_warn_once = cache(warn)


def check_written_settings(config_name: str, composed: Composed, overrides: Sequence[str]) -> None:
    written = read_config_file(config_root(), config_name)
    sections = {
        group: section
        for group, section in written.items()
        if group in composed.choices and isinstance(section, dict)
    }
    file = f"conf/{config_name}.yaml"
    for group, section in sections.items():
        kind, chosen = section.get("kind"), composed.choices[group]
        other = read_config_file(config_root(), f"{group}/{chosen}")
        if kind and other.get(group, other).get("kind", kind) != kind:
            raise MutaConError(
                f"{file} sets {group}.kind to {kind}, but {group}={chosen} is chosen. Remove that "
                f"line, and write `- {group}: {kind}` in the defaults list."
            )
    entries = written.get("defaults") or []
    later = entries[entries.index("_self_") + 1 :] if "_self_" in entries else []
    given = {line.partition("=")[0].lstrip("+~") for line in overrides}
    result = cast(dict[str, Any], OmegaConf.to_container(composed.config))
    lost = [
        key
        for group, section in sections.items()
        if any(isinstance(entry, dict) and group in entry for entry in later)
        for key in _differing(group, section, result.get(group))
        if key not in given
    ]
    if lost:
        _warn_once(
            f"{file} sets {', '.join(lost)} to no effect: the groups after `_self_` in its "
            "defaults list win. Make the change in the group's own file, or move `- _self_` "
            "below the group."
        )


def _differing(key: str, written: Any, composed: Any) -> Iterator[str]:
    if isinstance(written, dict) and isinstance(composed, dict):
        for name, value in written.items():
            yield from _differing(f"{key}.{name}", value, composed.get(name))
    elif written != composed:
        yield key
