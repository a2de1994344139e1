"""Settings of the `engine` group."""

from typing import Annotated, Literal

from pydantic import Field

from mutacon.core.config.base import PositiveInt, Settings


class LocalEngineSettings(Settings):
    name: Literal["local"]
    workers: PositiveInt | None


class RayEngineSettings(Settings):
    name: Literal["ray"]
    address: str
    storage: str | None
    cpus_per_worker: PositiveInt
    gpus_per_worker: Annotated[float, Field(ge=0)]
    max_retries: Annotated[int, Field(ge=0)]


EngineSettings = Annotated[LocalEngineSettings | RayEngineSettings, Field(discriminator="name")]
