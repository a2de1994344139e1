"""The last stage of a run: the audit of its release, and the report."""

from mutacon.analysis.audit.run import audit_release
from mutacon.analysis.audit.summary import print_audit
from mutacon.analysis.report.run import write_run_report
from mutacon.core.config.run import RunSettings
from mutacon.core.terminal import say


def audit_and_report(settings: RunSettings) -> None:
    folder = settings.output_dir
    print_audit(audit_release(folder / "release", folder / "audit", settings.audit, settings))
    say(f"\nReport: {write_run_report(folder, settings.report, settings.seed)}")
