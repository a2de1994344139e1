"""Calls Hydra on a `conf/` folder, with the shipped one behind it for the files that it lacks."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml
from hydra import compose, initialize_config_dir
from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra.core.config_store import ConfigStore
from hydra.core.global_hydra import GlobalHydra
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Quote, QuotedString
from omegaconf import DictConfig, OmegaConf, open_dict

from mutacon.core.config.root import config_root, shipped_root

_WRAPPER = "mutacon_with_defaults"


@dataclass(frozen=True)
class Composed:
    config: DictConfig
    choices: dict[str, str | None]  # the option of each group


@dataclass(frozen=True)
class Base:
    """What lies under a config file: entries of a defaults list, and values."""

    groups: dict[str, Any]
    values: dict[str, Any]


def run_hydra(
    root: Path, config_name: str, overrides: Sequence[str], base: Base | None = None
) -> Composed:
    """Merging the files takes most of a second, so jobs that differ only in values share that."""
    wrapper = None
    if base:
        groups = [{group: option} for group, option in base.groups.items()]
        node = {"defaults": ["_self_", *groups, config_name], **base.values}
        wrapper = yaml.safe_dump(node, sort_keys=False)
    choosing = tuple(filter(chooses_group, overrides))
    composed = deepcopy(_merge_files(root, config_name, choosing, wrapper, _files(root)))
    values = OverridesParser.create().parse_overrides(
        [it for it in overrides if it not in choosing]
    )
    ConfigLoaderImpl._apply_overrides_to_config(values, composed.config)
    return composed


def _files(root: Path) -> frozenset[tuple[Path, bytes]]:
    """`rglob` would pass over linked folders, which Hydra reads."""
    patterns = ("*.yaml", "*/*.yaml", "*/*/*.yaml")
    paths = (path for top in {root, shipped_root()} for it in patterns for path in top.glob(it))
    return frozenset((path, path.read_bytes()) for path in paths if path.is_file())


@lru_cache(maxsize=32)
def _merge_files(
    root: Path, config_name: str, overrides: tuple[str, ...], wrapper: str | None, _contents: object
) -> Composed:
    """`_contents` is part of the cache's key, so that an edit to `conf/` is seen."""
    if wrapper:
        ConfigStore.instance().store(_WRAPPER, yaml.safe_load(wrapper))
    fallback = QuotedString(f"file://{shipped_root()}", Quote.single).with_quotes()
    # The calling program may be a Hydra application itself.
    callers_hydra, GlobalHydra.instance().hydra = GlobalHydra.instance().hydra, None
    try:
        with initialize_config_dir(str(root), version_base="1.3"):
            config = compose(
                _WRAPPER if wrapper else config_name,
                [*overrides, f"hydra.searchpath=[{fallback}]"],
                return_hydra_config=True,
            )
    finally:
        GlobalHydra.instance().hydra = callers_hydra
    with open_dict(config):
        return Composed(config, dict(config.pop("hydra").runtime.choices))


def chooses_group(override: str) -> bool:
    """Whether an override picks a file, as `source=hub` does, rather than sets a value."""
    key, _, value = override.partition("=")
    group = key.lstrip("+~").partition("@")[0]
    is_folder = any((root / group).is_dir() for root in (config_root(), shipped_root()))
    return is_folder and not value.startswith("{")


def read_config_file(root: Path, config_name: str) -> dict[str, Any]:
    paths = (folder / f"{config_name}.yaml" for folder in (root, shipped_root()))
    path = next((path for path in paths if path.is_file()), None)
    loaded = OmegaConf.to_container(OmegaConf.load(path)) if path else None
    return {str(key): value for key, value in loaded.items()} if isinstance(loaded, dict) else {}


def listed_groups(root: Path, config_name: str) -> dict[str, Any]:
    """The groups and options in a file's defaults list, and in the files that it includes."""
    groups: dict[str, Any] = {}
    for entry in read_config_file(root, config_name).get("defaults") or ():
        if isinstance(entry, dict):
            groups |= {key.split()[-1].lstrip("/"): option for key, option in entry.items()}
        elif entry not in ("_self_", config_name):
            groups |= listed_groups(root, entry)
    return groups
