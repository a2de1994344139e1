"""The settings of `mutacon lexicon`."""

from typing import Self

from pydantic import model_validator

from mutacon.core.config.base import PositiveInt, UserPath
from mutacon.core.config.rules import RuleSettings
from mutacon.core.config.run import RunSettings
from mutacon.errors import valid_names


class LexiconSettings(RunSettings):
    file: UserPath | None
    strategy: str
    top: PositiveInt
    min_count: PositiveInt

    @property
    def strategies_with_file(self) -> dict[str, RuleSettings]:
        if self.file is None:
            return self.strategies
        rule = self.strategies[self.strategy]
        lexicons = [str(self.file.absolute()), *(rule.lexicons or ())]
        return self.strategies | {self.strategy: rule.model_copy(update={"lexicons": lexicons})}

    @model_validator(mode="after")
    def _strategy_has_lexicons(self) -> Self:
        known = [name for name, rule in self.strategies.items() if rule.lexicons is not None]
        if self.file is not None and self.strategy not in known:
            raise ValueError(
                f"strategy: '{self.strategy}' reads no lexicon. {valid_names(self.strategy, known)}"
            )
        return self
