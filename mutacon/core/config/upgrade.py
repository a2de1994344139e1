"""Gives a project whose `conf/` is older than the package the settings that it lacks.

Only keys that a settings class names are filled, so a mapping of the user's own, such as
`grammar.offsets`, gains nothing. Defaults come from the shipped file of the same choice or kind.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, cast, get_args, get_origin

from hydra.errors import HydraException
from omegaconf import DictConfig, OmegaConf
from pydantic import BaseModel

from mutacon.core.config.composer import (
    Base,
    Composed,
    chooses_group,
    listed_groups,
    read_config_file,
    run_hydra,
)
from mutacon.core.config.root import config_root, shipped_root

Key = tuple[str, ...]

# A project's rules decide its rows, so it never gains one.
_NEVER_ADDED = ("strategies", "rewrites")
# The keys that say which class a section is read as. A shipped file bears each such name.
_KIND_KEYS = ("kind", "task", "name")


def compose_project(
    schema: type[BaseModel], config_name: str, overrides: Sequence[str]
) -> Composed:
    """Defaults go in under the project's files, so that these and the overrides win."""
    root = config_root()
    if root == shipped_root():
        return run_hydra(root, config_name, overrides)
    groups = new_groups(config_name)
    if not groups:
        try:
            composed = run_hydra(root, config_name, overrides)
            if not any(_absent(schema, _plain(composed.config), required_only=True)):
                return composed
        except HydraException:
            pass  # Perhaps the override of a new key; if not, the error comes again below.
    choosing = [line for line in overrides if chooses_group(line)]
    own = run_hydra(root, config_name, choosing, Base(groups, {}))
    values = _defaults(schema, config_name, _plain(own.config), own.choices)
    # DVC needs `+key=value` for a new key, so the same words work here.
    forced = [
        f"++{line.lstrip('+')}" if line.startswith("+") and line not in choosing else line
        for line in overrides
    ]
    return run_hydra(root, config_name, forced, Base(groups, values))


def with_defaults(
    schema: type[BaseModel], config_name: str, config: dict[str, Any], project: Mapping[str, Any]
) -> dict[str, Any]:
    """Completes a config that was composed without us. `project` is what we compose."""
    values: dict[str, Any] = {}
    for key in _absent(schema, config):
        if len(key) == 1 or _kind(config[key[0]]) == _kind(project.get(key[0])):
            _copy(key, OmegaConf.create(dict(project)), values)
    config = _plain(OmegaConf.merge(values, config))
    if not any(_absent(schema, config, required_only=True)):
        return config
    filled = OmegaConf.merge(_defaults(schema, config_name, config, {}), config)
    return cast(dict[str, Any], OmegaConf.to_container(filled, resolve=True))


def new_groups(config_name: str) -> dict[str, Any]:
    """The shipped groups that the project neither lists nor has written out in full."""
    own = listed_groups(config_root(), config_name)
    written = read_config_file(config_root(), config_name)
    return {
        group: option
        for group, option in listed_groups(shipped_root(), config_name).items()
        if group not in (*own, *_NEVER_ADDED) and _kind(written.get(group)) is None
    }


def _defaults(
    schema: type[BaseModel],
    config_name: str,
    config: Mapping[str, Any],
    choices: Mapping[str, str | None],
) -> dict[str, Any]:
    chosen = {}
    for group in listed_groups(shipped_root(), config_name).keys() - _NEVER_ADDED:
        folder = shipped_root() / group.partition("@")[0]
        for option in (_kind(config.get(group)), choices.get(group)):
            if isinstance(option, str) and (folder / f"{option}.yaml").is_file():
                chosen[group] = f"{group}={option}"
    shipped = run_hydra(shipped_root(), config_name, list(chosen.values())).config
    values: dict[str, Any] = {}
    for key in _absent(schema, config):
        _copy(key, shipped, values)
    return values


def _absent(
    annotation: object, section: Any, required_only: bool = False, prefix: Key = ()
) -> Iterator[Key]:
    if not isinstance(section, Mapping):
        return
    classes = list(_classes(annotation))
    if len(classes) > 1:
        classes = [each for each in classes if _is_of_kind(each, section)]
    for name, field in classes[0].model_fields.items() if len(classes) == 1 else ():
        key = field.alias or name
        if key in section:
            yield from _absent(field.annotation, section[key], required_only, (*prefix, key))
        elif key not in _NEVER_ADDED and (field.is_required() or not required_only):
            yield (*prefix, key)


def _classes(annotation: object) -> Iterator[type[BaseModel]]:
    if get_origin(annotation) in (list, tuple, dict):
        return
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for member in get_args(annotation):
        yield from _classes(member)


def _is_of_kind(settings: type[BaseModel], section: Mapping[str, Any]) -> bool:
    types = {key: field.annotation for key, field in settings.model_fields.items()}
    return all(
        section.get(key) in get_args(types[key])
        for key in _KIND_KEYS
        if get_origin(types.get(key)) is Literal
    )


def _kind(section: object) -> object:
    if not isinstance(section, Mapping):
        return None
    return next((section[key] for key in _KIND_KEYS if key in section), None)


def _copy(key: Key, source: DictConfig, target: dict[str, Any]) -> None:
    """Copies the value as it is written, so that `${...}` follows the project's settings."""
    parent = OmegaConf.select(source, ".".join(key[:-1])) if key[:-1] else source
    written = _plain(parent) if isinstance(parent, DictConfig) else {}
    if key[-1] in written:
        for name in key[:-1]:
            target = target.setdefault(name, {})
        target[key[-1]] = written[key[-1]]


def _plain(config: object) -> dict[str, Any]:
    return cast(dict[str, Any], OmegaConf.to_container(config, resolve=False))
