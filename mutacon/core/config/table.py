"""The settings of `conf/table/default.yaml`."""

import codecs
from functools import cache
from pathlib import Path
from typing import ClassVar, Literal

import yaml
from pydantic import field_validator

from mutacon.core.config.base import PositiveInt, Settings
from mutacon.core.config.root import shipped_root
from mutacon.errors import MutaConError

# The unit separator stands for "no delimiter": text does not contain it.
NO_DELIMITER = "\x1f"
DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "none": NO_DELIMITER}
TableFormat = Literal["auto", "text", "csv", "tsv", "json", "jsonl", "parquet", "xlsx"]


class TableOptions(Settings):
    # Where these settings stand in a command's config, so that an error can name them.
    config_key: ClassVar[str | None] = "table"

    format: TableFormat
    encoding: str
    delimiter: str
    quotes: Literal["auto"] | bool
    header: Literal["auto", False] | PositiveInt
    worksheet: str | None
    max_line_chars: PositiveInt

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str) -> str:
        try:
            if name != "auto":
                "a".encode(codecs.lookup(name).name)
        except (LookupError, ValueError):
            raise ValueError(f"'{name}' is no encoding. Try utf-8, cp1252 or mac_roman.") from None
        return name

    @field_validator("delimiter")
    @classmethod
    def _one_character(cls, name: str) -> str:
        name = "tab" if name == r"\t" else name
        if name in ("auto", *DELIMITERS) or (len(name) == 1 and name not in '"\r\n'):
            return name
        raise ValueError(f"'{name}' is no delimiter. Use {', '.join(DELIMITERS)} or one character.")

    def or_set(self, setting: str) -> str:
        """The end of an error's advice: ", or set source.header=3"."""
        return f", or set {self.config_key}.{setting}" if self.config_key else ""

    def too_long(self, path: Path, line: int) -> MutaConError:
        return MutaConError(
            f"{path}, line {line} is longer than the limit of {self.max_line_chars:,} characters. "
            f"Break it into shorter lines{self.or_set('max_line_chars higher')}."
        )


class _FixedOptions(TableOptions):
    config_key = None


@cache
def default_options() -> TableOptions:
    """The shipped defaults, for files that have no settings of their own."""
    defaults = (shipped_root() / "table" / "default.yaml").read_text(encoding="utf-8")
    return _FixedOptions.model_validate(yaml.safe_load(defaults))
