"""Command-line overrides, made fit for Hydra's grammar."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import get_args, get_origin

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override, Quote, QuotedString
from hydra.errors import HydraException
from pydantic import BaseModel

from mutacon.errors import MutaConError


def parse_overrides(
    schema: type[BaseModel], arguments: Sequence[str], sweep: bool
) -> list[Override]:
    parser = OverridesParser.create()
    overrides = []
    for argument in arguments:
        if "=" not in argument and not argument.startswith("~"):
            raise MutaConError(f"'{argument}' is not a setting. Write settings as key=value.")
        if argument.lstrip("+~").startswith(("hydra.", "hydra/")):
            raise MutaConError(
                f"'{argument}' would have no effect. Set folders with output_dir, and parallel "
                "work with engine."
            )
        try:
            overrides += parser.parse_overrides([_quote_text(schema, argument, sweep)])
        except HydraException as error:
            raise MutaConError(
                f"Cannot read the setting '{argument}': {str(error).splitlines()[0]}. "
                "Quote a value with special characters, as in key=\"'a b'\" or 'key=[\"a b\"]'."
            ) from error
    return overrides


def _quote_text(schema: type[BaseModel], argument: str, sweep: bool) -> str:
    """Quote the value of a text setting: Hydra stops at accents and commas, and reads 007 as 7."""
    key, _, value = argument.partition("=")
    if value in ("", "null") or not {str, Path} & set(
        _types_at(schema, key.lstrip("+").split("."))
    ):
        return argument
    is_hydra_syntax = value[0] + value[-1] in ("''", '""', "[]", "{}") or (sweep and "," in value)
    if is_hydra_syntax and not _exists(value):
        return argument
    return f"{key}={QuotedString(value, Quote.single).with_quotes()}"


def _exists(value: str) -> bool:
    try:
        return Path(value).exists()
    except OSError:
        return False


def _types_at(annotation: object, path: Sequence[str]) -> Iterator[type]:
    """The types that a dotted key may have, through unions and nested settings."""
    if get_origin(annotation) in (list, tuple, dict):
        return
    for member in get_args(annotation):
        yield from _types_at(member, path)
    if not isinstance(annotation, type):
        return
    if not path:
        yield annotation
    elif issubclass(annotation, BaseModel) and path[0] in annotation.model_fields:
        yield from _types_at(annotation.model_fields[path[0]].annotation, path[1:])
