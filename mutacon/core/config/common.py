"""The settings of `conf/common.yaml`, which every command has."""

import os
from pathlib import Path

from platformdirs import user_cache_path
from pydantic import field_validator

from mutacon.core.config.base import Settings, UserPath
from mutacon.core.config.models import Device, RuntimeSettings


def default_cache_dir() -> Path:
    return Path(os.environ.get("MUTACON_CACHE_DIR") or user_cache_path("mutacon"))


class CommonSettings(Settings):
    output_dir: UserPath
    cache_dir: UserPath | None
    seed: int
    device: Device
    runtime: RuntimeSettings

    @field_validator("output_dir", "cache_dir", mode="before")
    @classmethod
    def _is_on_this_machine(cls, value: object) -> object:
        if isinstance(value, str) and "://" in value:
            raise ValueError(
                f"{value} is a URL, not a folder. Write to a folder, then use `dvc push` or "
                "`mutacon publish`; Ray workers share storage through engine.storage."
            )
        return value

    @property
    def cache_path(self) -> Path:
        return self.cache_dir or default_cache_dir()
