"""mutacon train"""

from mutacon.analysis.train.settings import TrainSettings
from mutacon.core.config.sweep import load_jobs

SUMMARY = "Fine-tune an NLI model on a release, or train a quick stand-in for the scorer."
HELP = """\
task=nli fine-tunes an NLI checkpoint on a release's claims, mixed with your replay pairs, and a
control on replay alone. It reports balanced accuracy before, for the control and after training.

Without task, a small cross-encoder is fitted to the release's contradiction scores. It reports
error, rank correlation and agreement on unseen sentences, beside each strategy's mean.

Both save <output_dir>/train/model, which can serve as the scorer or be evaluated. The same command
resumes an interrupted run.

settings:
  release_dir=DIR           the release (default: <output_dir>/release); or file=PATH, a table
  limit=N                   at most N of its rows
  'exclude=[unit]'          kinds or strategies to leave out of training
  -m key=a,b,c              sweep: one job a value, then a table

with task=nli:
  'tests=[a.jsonl,b.csv]'   labelled files or other releases to test on; test_limit=N samples them
  test_part=tune            a part of each test, to choose settings on; report is the rest
  replay=FILE               labelled pairs to mix in; without them there is no control
  seeds=3                   runs of each model
  ablation=true             also train without each kind, and show what each adds
  finetune.checkpoint=NAME  the model to start from; also finetune.epochs, finetune.learning_rate

without:
  student.checkpoint=NAME   the model to start from; also student.epochs, student.learning_rate
  controls=0.25             control pairs for each source sentence; with file=, nli=NAME labels them

examples:
  mutacon train task=nli 'tests=[mine.jsonl]' replay=snli.jsonl limit=4000
  mutacon train task=nli replay=snli.jsonl -m 'exclude=[bound],[unit]'
  mutacon train && mutacon run nli.checkpoint=build/train/model output_dir=quick
"""


def main(arguments: list[str]) -> None:
    jobs = load_jobs(TrainSettings, "train", arguments)

    from mutacon.analysis.train.run import run_training

    run_training(jobs)
