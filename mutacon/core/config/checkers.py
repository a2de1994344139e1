"""Settings of the `model` and `prompt` groups."""

import re
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, field_validator, model_validator

from mutacon.core.config.base import PositiveInt, Settings
from mutacon.core.config.models import CheckpointSettings, NliSettings

Label = Literal["contradiction", "not_contradiction", "entailment", "neutral"]
Spellings = Annotated[list[Annotated[str, Field(pattern=r"\S")]], Field(min_length=1)]


class PromptSettings(Settings):
    template: str
    answers: dict[Label, Spellings]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if "{premise}" not in self.template or "{hypothesis}" not in self.template:
            raise ValueError("the template must hold both {premise} and {hypothesis}.")
        if set(self.answers) - {"neutral"} not in (
            {"contradiction", "not_contradiction"},
            {"contradiction", "entailment"},
        ):
            raise ValueError("give answers for contradiction, and not_contradiction or entailment.")
        spellings = [{answer.casefold() for answer in group} for group in self.answers.values()]
        if sum(map(len, spellings)) != len(set().union(*spellings)):
            raise ValueError("two labels share an answer. Give each label answers of its own.")
        return self


class NliModelSettings(NliSettings):
    kind: Literal["nli"]
    name: str


class LlmSettings(CheckpointSettings):
    kind: Literal["llm"]
    name: str
    system: str | None


class EndpointSettings(Settings):
    kind: Literal["endpoint"]
    name: str
    base_url: str
    api_key_env: str
    system: str | None
    timeout: Annotated[float, Field(gt=0)]
    retries: Annotated[int, Field(ge=0, strict=True)]
    concurrency: PositiveInt
    request: dict[str, Any]

    # Neither check repeats the value, which may be a key in the wrong place.
    @field_validator("base_url")
    @classmethod
    def _check_url(cls, url: str) -> str:
        parts = urlsplit(url)
        if "@" in parts.netloc or parts.query:
            raise ValueError("leave out the login or query. Keys come from the environment.")
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("give a full URL, such as http://127.0.0.1:8000/v1.")
        return url.rstrip("/")

    @field_validator("api_key_env")
    @classmethod
    def _check_variable(cls, name: str) -> str:
        if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", name):
            raise ValueError("give the name of an environment variable, in capitals, not the key.")
        return name


ModelSettings = NliModelSettings | LlmSettings | EndpointSettings
