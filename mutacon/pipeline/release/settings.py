"""The settings of `mutacon publish`."""

from mutacon.core.config.base import UserPath
from mutacon.core.config.common import CommonSettings


class PublishSettings(CommonSettings):
    repo: str
    release_dir: UserPath
    private: bool
    dry_run: bool
    overwrite: bool
    message: str
    endpoint: str | None
