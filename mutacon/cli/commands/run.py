"""`mutacon run`."""

from typing import TYPE_CHECKING

from mutacon.core.config.run import CONFIG_NAME, RunSettings
from mutacon.core.config.sweep import load_jobs
from mutacon.core.terminal import say
from mutacon.errors import MutaConError

if TYPE_CHECKING:
    from mutacon.pipeline.engine.receipt import Receipt

SUMMARY = "Build a release from text: source, mutate, filter, score, release, audit."
HELP = """\
Writes a Hugging Face dataset to <output_dir>/release and a report to <output_dir>/report.html.
Work that is already done is reused, so the same command also resumes an interrupted run.

settings:
  source=file source.path=PATH   your own files (also source=hub; default: the built-in sample)
  source.limit=N                 use a seeded sample of N sentences
  output_dir=DIR                 where everything is written (default: build)
  experiment=claims              only `claims` and `challenge`; loads no model but the parser
  experiment=quick               a small int8 scorer and no grammar filter, for large corpora
  experiment=NAME                also extended (more strategies), ablation and card
  release.threshold=0.9          the contradiction score that a mutant needs
  'exclude=[role_swap]'          leave strategies out
  'claims.exclude=[unit]'        leave kinds of claims out
  release.notes=FILE             your own Markdown, for the dataset card
  stop_after=STAGE               source, mutate, filter, score or release
  dry_run=true                   only estimate rows, time and disk
  -m key=a,b,c                   sweep: one job a value, then a table and a plot

examples:
  mutacon run source=file source.path=my.txt output_dir=out
  mutacon run experiment=claims source=file source.path=docs/
  mutacon run -m release.threshold=0.5,0.7,0.9
"""


def main(arguments: list[str]) -> None:
    jobs = load_jobs(RunSettings, CONFIG_NAME, arguments)
    settings = jobs[0].settings
    if jobs[0].swept and any(job.settings.ablation or job.settings.dry_run for job in jobs):
        raise MutaConError("A sweep cannot be an ablation or a dry run too. Run them one by one.")
    from mutacon.pipeline import run, sweep

    with run.exclusive_use(settings.output_dir):
        if settings.dry_run:
            from mutacon.pipeline.dry_run import estimate

            estimate(settings)
        elif settings.ablation:
            sweep.run_ablation(settings)
        elif jobs[0].swept:
            sweep.run_sweep(jobs)
        else:
            run.print_outcome(run.run_pipeline(settings), settings)
            if "audit" in run.stages_of(settings):
                _audit_and_report(settings, run.audit_receipt(settings))


def _audit_and_report(settings: RunSettings, receipt: "Receipt") -> None:
    if receipt.holds():
        say(f"\naudit: up to date\nReport: {settings.output_dir / 'report.html'}")
        return
    from mutacon.analysis.after_run import audit_and_report

    audit_and_report(settings)
    receipt.write()
