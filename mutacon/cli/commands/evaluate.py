"""mutacon evaluate"""

from mutacon.analysis.evaluate.settings import load_evaluations

SUMMARY = "Test a fact checker, an NLI model or an LLM, rank several, or gate a build."
HELP = """\
Writes metrics.json, predictions.parquet, leaderboard.md, report.html and exports for other tools
in <output_dir>/evaluate.

what to test on:
  config=NAME       claims, challenge or balanced: is each claim supported or not?
                    unset: contradiction or not, on default and balanced
  release_dir=DIR   the release (default: <output_dir>/release)
  file=PATH         or a table with premise, hypothesis and label; labels={1:entailment,...}
                    says what its own labels mean
  limit=N           at most N rows, for a slow model

what to test:
  model=function    model.target=MODULE:FUNCTION, called with (premise, hypothesis)
  model=http        model.url=URL (its key is read from $CHECKER_API_KEY)
  model=scores      model.file=PATH, with id and score; without a file, writes the rows to score
  model=endpoint    model.base_url=URL model.name=NAME (its key is read from $OPENAI_API_KEY)
  model=NAME        NLI: minilm, deberta_xsmall, deberta_small (default), deberta_base,
                    deberta_large, roberta_large; LLMs: flan_t5_small, flan_t5_base, smollm2;
                    a baseline with no model: word_overlap
  model=TYPE        nli, llm, embedder or reranker, with model.checkpoint=HUB_ID_OR_FOLDER
  -m model=a,b,c    one leaderboard, with paired tests; 'tests=[a.jsonl,b.jsonl]' adds the rank
                    correlation with each of those labelled files

how:
  threshold=X       a score counts as supported from X on (0.5); `fit` chooses it, for the best
                    balance or for fit.false_alarm_rate=0.05
  window=N          read a passage of more than N words in overlapping windows
  prompt=NAME       what LLMs are asked: grounded, three_way or yes_no
  gate.FIGURE=X     exit with 3 unless it is met: balanced_accuracy, auc, false_alarm_rate,
                    every_kind, by_kind.NAME and others, or baseline=EARLIER_METRICS.json

examples:
  mutacon evaluate config=claims model=function model.target=mine:check gate.balanced_accuracy=0.8
  mutacon evaluate -m model=deberta_small,flan_t5_base limit=200
"""


def main(arguments: list[str]) -> None:
    jobs = load_evaluations(arguments)

    from mutacon.analysis.evaluate.run import Evaluation

    evaluation = Evaluation(jobs)
    if evaluation.run():
        evaluation.print()
        evaluation.check()
