"""Settings of the `model` and `prompt` groups."""

import re
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, field_validator, model_validator

from mutacon.core.config.base import PositiveInt, Settings, UserPath
from mutacon.core.config.models import CheckpointSettings, NliSettings

Label = Literal["contradiction", "not_contradiction", "entailment", "not_entailment", "neutral"]
Seconds = Annotated[float, Field(gt=0, le=10**6)]
FieldName = Annotated[str, Field(min_length=1)]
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
            {"entailment", "not_entailment"},
        ):
            raise ValueError(
                "give answers for entailment and not_entailment, or for contradiction and one of "
                "not_contradiction and entailment."
            )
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


class EmbedderSettings(CheckpointSettings):
    kind: Literal["embedder"]
    name: str
    pooling: Literal["mean", "first", "last"]
    premise_prefix: str
    hypothesis_prefix: str


class RerankerSettings(CheckpointSettings):
    kind: Literal["reranker"]
    name: str


class FunctionSettings(Settings):
    kind: Literal["function"]
    name: str
    target: str
    batch: Literal["auto"] | bool
    batch_size: PositiveInt
    timeout: Seconds
    concurrency: PositiveInt
    cache: bool


class ScoresSettings(Settings):
    kind: Literal["scores"]
    name: str
    file: UserPath | None


# No check below repeats the value, which may be a key in the wrong place.
def _check_url(url: str) -> str:
    parts = urlsplit(url)
    if "@" in parts.netloc:
        raise ValueError("leave out the login. Keys come from the environment.")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("give a full URL, such as http://127.0.0.1:8000/v1.")
    return url


class ServiceSettings(Settings):
    name: str
    api_key_env: str
    timeout: Seconds
    retries: Annotated[int, Field(ge=0, strict=True)]
    concurrency: PositiveInt
    cache: bool
    request: dict[str, Any]

    @field_validator("api_key_env")
    @classmethod
    def _check_variable(cls, name: str) -> str:
        if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", name):
            raise ValueError("give the name of an environment variable, in capitals, not the key.")
        return name


class EndpointSettings(ServiceSettings):
    kind: Literal["endpoint"]
    base_url: Annotated[str, AfterValidator(_check_url)]
    system: str | None

    @field_validator("base_url")
    @classmethod
    def _has_no_query(cls, url: str) -> str:
        if urlsplit(url).query:
            raise ValueError("leave out the query. Keys come from the environment.")
        return url.rstrip("/")


class HttpSettings(ServiceSettings):
    kind: Literal["http"]
    url: Annotated[str, AfterValidator(_check_url)]
    premise_field: FieldName
    hypothesis_field: FieldName
    reply_field: FieldName | None
    api_key_header: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]+$")]

    @model_validator(mode="after")
    def _fields_differ(self) -> Self:
        first, second = sorted(f"{name}." for name in (self.premise_field, self.hypothesis_field))
        if second.startswith(first):
            raise ValueError("premise_field and hypothesis_field must name two separate fields.")
        return self


ModelSettings = (
    NliModelSettings
    | LlmSettings
    | EndpointSettings
    | EmbedderSettings
    | RerankerSettings
    | FunctionSettings
    | HttpSettings
    | ScoresSettings
)
