"""Composes a command's config with Hydra and checks it against its settings class."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar, cast

import yaml
from hydra.errors import HydraException, MissingConfigException
from omegaconf import OmegaConf
from omegaconf.errors import MissingMandatoryValue, OmegaConfBaseException
from pydantic import BaseModel, ValidationError

from mutacon.core.config.composer import chooses_group
from mutacon.core.config.overrides import parse_overrides
from mutacon.core.config.root import config_root, shipped_root
from mutacon.core.config.upgrade import compose_project
from mutacon.core.config.written import check_written_settings
from mutacon.errors import MutaConError, valid_names

SettingsT = TypeVar("SettingsT", bound=BaseModel)


def load_settings(
    schema: type[SettingsT], config_name: str, overrides: Sequence[str] = ()
) -> SettingsT:
    """The settings of `conf/<config_name>.yaml` with command-line overrides applied."""
    parsed = parse_overrides(schema, overrides, sweep=False)
    for override in parsed:
        if override.is_sweep_override():
            raise MutaConError(
                f"'{override.input_line}' gives several values. Add -m to sweep over them "
                "(run and evaluate), or write a list as key=[a,b]."
            )
    lines = [override.input_line or "" for override in parsed]
    return validate(schema, compose_config(schema, config_name, lines))


def compose_config(
    schema: type[BaseModel], config_name: str, overrides: Sequence[str] = ()
) -> dict[str, Any]:
    """The composed config as plain values, with interpolations resolved."""
    try:
        composed = compose_project(schema, config_name, overrides)
        check_written_settings(config_name, composed, overrides)
        resolved = OmegaConf.to_container(composed.config, resolve=True, throw_on_missing=True)
    except (HydraException, OmegaConfBaseException, yaml.YAMLError, ValueError) as error:
        raise MutaConError(_explain(error, schema, config_name, overrides)) from error
    return cast(dict[str, Any], resolved)


def validate(schema: type[SettingsT], config: Mapping[str, Any]) -> SettingsT:
    try:
        return schema.model_validate(config)
    except ValidationError as error:
        problems = dict.fromkeys(_describe(problem, config) for problem in error.errors())
        raise MutaConError("\n".join(problems)) from error


def _describe(problem: Mapping[str, Any], config: Any) -> str:
    parts = []
    for position, part in enumerate(problem["loc"], start=1):
        # Pydantic puts the names of union members among the keys.
        if (isinstance(config, list) and isinstance(part, int)) or (
            isinstance(config, Mapping) and part in config
        ):
            config = config[part]
        elif position < len(problem["loc"]) or problem["type"] != "missing":
            continue
        parts.append(str(part))
    key = ".".join(parts)
    if problem["type"] == "extra_forbidden":
        return f"Unknown setting '{key}'. Remove it, or check its spelling against conf/."
    if problem["type"] == "missing":
        return f"The setting '{key}' is missing. Add it to conf/."
    if problem["type"] == "value_error":
        return f"{key}: {problem['ctx']['error']}" if key else str(problem["ctx"]["error"])
    return f"{key}={problem['input']!r} is not valid. {problem['msg']}."


def _explain(
    error: Exception, schema: type[BaseModel], config_name: str, overrides: Sequence[str]
) -> str:
    message = str(error).split("\n\nConfig search path")[0].strip()
    if isinstance(error, MissingMandatoryValue):
        return f"The setting '{error.full_key}' has no value. Give one: {error.full_key}=..."
    if isinstance(error, MissingConfigException) and error.missing_cfg_file:
        group, _, name = error.missing_cfg_file.rpartition("/")
        roots = (config_root(), shipped_root())
        if known := {path.stem for root in roots for path in (root / group).glob("*.yaml")}:
            return f"Unknown name '{name}' in conf/{group}. {valid_names(name, known)}"
    if unknown := re.match(r"Could not override '([^']+)'", message):
        return _explain_unknown_key(unknown[1], schema, config_name, overrides)
    return f"Cannot compose the config in {config_root()}: {message}"


def _explain_unknown_key(
    key: str, schema: type[BaseModel], config_name: str, overrides: Sequence[str]
) -> str:
    groups = [line for line in overrides if chooses_group(line)]
    try:
        node = OmegaConf.to_container(compose_project(schema, config_name, groups).config)
    except HydraException:
        return f"This command has no setting '{key}'. See its --help."
    for part in key.split("."):
        if not isinstance(node, dict):
            break
        if part not in node:
            return f"Unknown setting '{key}'. {valid_names(part, map(str, node))}"
        node = node[part]
    return f"Unknown setting '{key}'. See the command's --help."
