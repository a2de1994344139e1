"""mutacon train"""

from mutacon.analysis.train.settings import TrainSettings
from mutacon.core.config.compose import load_settings

SUMMARY = "Train a small, quick model to predict the contradiction score."
HELP = """\
Fits a cross-encoder to the scores of released, disputed and balanced rows, and of control pairs.
Reports error, rank correlation and agreement on unseen sentences, beside a baseline that predicts
each strategy's mean. The checkpoint in <output_dir>/train/model can serve as the scorer.

settings:
  release_dir=DIR           the release (default: <output_dir>/release)
  file=PATH                 or a table with text, mutant, strategy and contradiction_score;
                            nli=NAME then names the scorer that labels the controls
  limit=N                   at most N scored rows
  controls=0.25             control pairs for each source sentence
  student.checkpoint=NAME   the encoder to start from
  student.epochs=3          also student.learning_rate and student.batch_size

example:
  mutacon train
  mutacon run nli.checkpoint=build/train/model output_dir=quick
"""


def main(arguments: list[str]) -> None:
    settings = load_settings(TrainSettings, "train", arguments)

    from mutacon.analysis.train.run import run_training

    run_training(settings)
