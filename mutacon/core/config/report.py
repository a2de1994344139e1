"""Settings of the `report` group."""

from mutacon.core.config.base import PositiveInt, Settings


class ReportSettings(Settings):
    table_rows: PositiveInt
