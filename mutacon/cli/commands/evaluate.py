"""mutacon evaluate"""

from mutacon.analysis.evaluate.settings import EvaluateSettings
from mutacon.core.config.sweep import load_jobs

SUMMARY = "Test NLI models and LLMs on a release, and rank them."
HELP = """\
Reports accuracy on the balanced rows, and the share of contradictions detected by strategy.
Writes metrics.json, predictions.parquet, leaderboard.md, report.html and a task for
lm-evaluation-harness in <output_dir>/evaluate. Answers are cached, so a second run is quick.

settings:
  model=NAME        NLI: deberta_small (default), deberta_base, roberta_large
                    LLMs: flan_t5_base, smollm2
                    your own: nli or llm, with model.checkpoint=HUB_ID_OR_FOLDER
                    a server: endpoint, with model.base_url=URL model.name=NAME
                    (its key is read from $OPENAI_API_KEY)
  release_dir=DIR   the release (default: <output_dir>/release)
  file=PATH         or a table with text, mutant, strategy and contradiction_score
  limit=N           at most N rows of each kind, for a slow model
  prompt=NAME       what LLMs are asked: three_way (default) or yes_no
  -m model=a,b,c    one leaderboard, with paired tests

example:
  mutacon evaluate -m model=deberta_small,flan_t5_base limit=200
"""


def main(arguments: list[str]) -> None:
    jobs = load_jobs(EvaluateSettings, "evaluate", arguments)

    from mutacon.analysis.evaluate.run import run_evaluation

    run_evaluation(jobs)
