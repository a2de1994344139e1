"""`mutacon run`."""

from mutacon.core.config.run import CONFIG_NAME, RunSettings
from mutacon.core.config.sweep import load_jobs
from mutacon.errors import MutaConError

SUMMARY = "Build a release from sentences: source, mutate, filter, score, release, audit."
HELP = """\
Writes a Hugging Face dataset to <output_dir>/release and a report to <output_dir>/report.html.
Work that is already done is reused, so the same command also resumes an interrupted run.

settings:
  source=file source.path=FILE   your own text (also source=hub; default: the built-in sample)
  source.limit=N                 use a seeded sample of N sentences
  output_dir=DIR                 where everything is written (default: build)
  release.threshold=0.9          the contradiction score that a row needs
  'exclude=[role_swap]'          leave strategies out
  nli=deberta_small              a smaller and faster scorer
  experiment=NAME                extended (two more strategies), ablation or card
  stop_after=STAGE               source, mutate, filter, score or release
  dry_run=true                   only estimate rows, time and disk
  -m key=a,b,c                   sweep: one job a value, then a table and a plot

examples:
  mutacon run source=file source.path=my.txt output_dir=out
  mutacon run -m release.threshold=0.5,0.7,0.9
"""


def main(arguments: list[str]) -> None:
    jobs = load_jobs(RunSettings, CONFIG_NAME, arguments)
    settings = jobs[0].settings
    if jobs[0].swept and any(job.settings.ablation or job.settings.dry_run for job in jobs):
        raise MutaConError("A sweep cannot be an ablation or a dry run too. Run them one by one.")
    from mutacon.pipeline import dry_run, run, sweep

    with run.exclusive_use(settings.output_dir):
        if settings.dry_run:
            dry_run.estimate(settings)
        elif settings.ablation:
            sweep.run_ablation(settings)
        elif jobs[0].swept:
            sweep.run_sweep(jobs)
        else:
            run.print_outcome(run.run_pipeline(settings), settings)
            if "audit" in run.stages_of(settings):
                from mutacon.analysis.after_run import audit_and_report

                audit_and_report(settings)
