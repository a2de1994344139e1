"""Keeps DVC's `params.yaml` in step with `conf/`, without losing an edit to either.

`conf.lock.yaml` remembers what `conf/` composed to last time, which tells which side changed.
It also holds the stages' fingerprints, through which DVC sees code, source files and lexicons.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

import yaml
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from mutacon.core.files import write_text
from mutacon.errors import MutaConError

PARAMS = Path("params.yaml")
LOCK = Path("conf.lock.yaml")
_PARAMS_HEADER = "# Composed from conf/ by `dvc repro`. An edit here applies, and is kept.\n"
_LOCK_HEADER = "# Written by `dvc repro`, to tell edits of conf/ from edits of params.yaml.\n"
_ABSENT = "<not set>"

Config = dict[str, Any]
# Values by key path. An empty mapping is a value too.
Leaves = dict[tuple[str, ...], Any]


def read_yaml(path: Path) -> Config | None:
    if not path.exists():
        return None
    try:
        # OmegaConf reads numbers such as 1e-5 as DVC does; plain PyYAML would make them text.
        loaded = OmegaConf.to_container(OmegaConf.load(path), resolve=False)
    except (yaml.YAMLError, OmegaConfBaseException, OSError, UnicodeError) as error:
        raise MutaConError(f"{path} is not valid YAML: {error}\nFix it, or delete it.") from error
    if not isinstance(loaded, dict):
        raise MutaConError(f"{path} must hold `key: value` lines. Fix it, or delete it.")
    return {str(key): value for key, value in loaded.items()}


def merge(last: Config | None, composed: Config, params: Config | None) -> Config:
    """Three-way merge: each key takes the side that changed since `last`."""
    if params is None:
        return composed
    new, edited = _leaves(composed), _leaves(params)
    old = None if last is None else _leaves(last)
    merged: Leaves = {}
    conflicts = []
    for key in dict.fromkeys([*new, *edited]):
        ours, theirs = new.get(key, _ABSENT), edited.get(key, _ABSENT)
        if ours == theirs or (old is not None and theirs == old.get(key, _ABSENT)):
            merged[key] = ours
        elif old is not None and ours == old.get(key, _ABSENT):
            merged[key] = theirs
        else:
            conflicts.append(f"{'.'.join(key)} is {ours!r} in conf/ and {theirs!r} in {PARAMS}")
    if conflicts:
        raise MutaConError(
            f"conf/ and {PARAMS} were both changed: {'; '.join(conflicts)}. "
            f"Make them agree, or delete {PARAMS} to follow conf/."
        )
    return _nested({key: value for key, value in merged.items() if value != _ABSENT})


def laid_over(base: Config, config: Config) -> Config:
    return cast(Config, OmegaConf.to_container(OmegaConf.merge(base, config)))


def overrides(composed: Config, params: Config) -> dict[str, Any]:
    """Where `params` departs from `composed`, by dotted key."""
    base, edited = _leaves(composed), _leaves(params)
    return {
        ".".join(key): edited.get(key, _ABSENT)
        for key in dict.fromkeys([*base, *edited])
        if base.get(key, _ABSENT) != edited.get(key, _ABSENT)
    }


def unapplied_edits(project: Path) -> dict[str, Any]:
    """Edits to `params.yaml` that no run has seen yet."""
    params, lock = read_yaml(project / PARAMS), read_yaml(project / LOCK)
    if not params or not lock:
        return {}
    applied = lock.get("overrides", {})
    edits = overrides(lock.get("composed", {}), params)
    return {key: value for key, value in edits.items() if (key, value) not in applied.items()}


def write_params(
    project: Path, composed: Config, params: Config, fingerprints: Mapping[str, str]
) -> None:
    if read_yaml(project / PARAMS) != params:
        write_text(project / PARAMS, _PARAMS_HEADER + _dump(params))
    lock = {
        "fingerprints": dict(fingerprints),
        "overrides": overrides(composed, params),
        "composed": composed,
    }
    write_text(project / LOCK, _LOCK_HEADER + _dump(lock))


def _dump(config: Config) -> str:
    return OmegaConf.to_yaml(OmegaConf.create(config))


def _leaves(config: Mapping[str, Any], prefix: tuple[str, ...] = ()) -> Leaves:
    leaves: Leaves = {}
    for name, value in config.items():
        if isinstance(value, Mapping) and value:
            leaves |= _leaves(value, (*prefix, str(name)))
        else:
            leaves[(*prefix, str(name))] = value
    return leaves


def _nested(leaves: Leaves) -> Config:
    parents = {key[:depth] for key in leaves for depth in range(1, len(key))}
    config: Config = {}
    for key, value in leaves.items():
        if key in parents:
            if value != {}:
                raise MutaConError(
                    f"{'.'.join(key)} is a single value on one side and a section on the other. "
                    f"Make conf/ and {PARAMS} agree, or delete {PARAMS} to follow conf/."
                )
            continue
        node = config
        for name in key[:-1]:
            node = node.setdefault(name, {})
        node[key[-1]] = value
    return config
