"""Settings of one strategy or rewrite."""

from pathlib import Path

from pydantic import ConfigDict, Field

from mutacon.core.config.base import PositiveInt, Settings
from mutacon.core.config.root import resolve_config_path


class RuleSettings(Settings):
    """Keys beyond these go to the class's constructor."""

    model_config = ConfigDict(extra="allow", serialize_by_alias=True)

    target: str = Field(alias="_target_")
    # A user's own class may need neither, so these two can be left out.
    lexicons: list[str] | None = None
    max_per_sentence: PositiveInt | None = None

    @property
    def lexicon_paths(self) -> list[Path]:
        return [resolve_config_path(path) for path in self.lexicons or ()]
