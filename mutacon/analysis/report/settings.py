"""Settings of `mutacon report`."""

from mutacon.core.config.base import UserPath
from mutacon.core.config.common import CommonSettings
from mutacon.core.config.report import ReportSettings


class ReportCommandSettings(CommonSettings):
    release_dir: UserPath
    report: ReportSettings
