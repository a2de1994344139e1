# mutacon train
defaults:
  - common
  - nli: roberta_large  # labels the controls of a file; a release names its own scorer
  - table: default
  - _self_

task: intensity  # intensity: a quick stand-in for the scorer; nli: a checker with three labels

release_dir: ${output_dir}/release
# Instead of a release: a table with text, mutant, strategy and contradiction_score,
# or for task=nli one with premise, hypothesis and label.
file: null
limit: null  # at most this many of its rows, by seed
exclude: []  # strategies or kinds that are then left out of training

# task=intensity
held_out: [validation, test]  # the release's splits that are measured on, and not trained on
file_threshold: 0.5  # where agreement is measured; a release names its own threshold
file_held_out: 0.2  # the share of a file's source sentences that is measured on
controls: 0.25  # control pairs for each source sentence; the scorer has to label them
temperature: 2.0  # above 1, the order of scores near 0 and near 1 counts for more
edit_weight: 2.0  # of the side task that marks the tokens in which a pair differs; 0 is off

student:
  checkpoint: cross-encoder/nli-MiniLM2-L6-H768  # an NLI model or a plain encoder
  revision: null  # null is the pin in conf/revisions.yaml, else main
  allow_pickle: false
  epochs: 3
  batch_size: 16
  learning_rate: 5.0e-5
  frozen_share: 0.5  # of an NLI model's layers, from the bottom; a plain encoder trains them all
  reuse_mb: 2000  # memory for the frozen layers' outputs, which are then computed once
  precision: auto  # bfloat16 or float32; auto is bfloat16 where the hardware has it

# task=nli
configs: [claims, challenge]  # whose train split is trained on; also balanced, default
replay: null  # labelled pairs to mix in; the control is trained on them alone
replay_ratio: 1.0  # replay rows for each row of the release
replay_labels: null  # what its own labels mean, as in {0: entailment, 1: neutral, 2: contradiction}
tests: []  # labelled files, or other releases, to test on beside the release's `challenge` rows
labels: null  # what the own labels of `tests` and `file` mean
test_limit: null  # at most this many rows of each test, by seed
test_limits: null  # the same for single tests, as in {long_documents: 50}
test_part: all  # tune: a part of each test, to choose settings on; report: the rest
tune_share: 0.3  # of each test's passages
window: 250  # words; a longer test passage is read in windows, and the best-supported one counts
window_overlap: 0.2  # the share of a window that the next one may repeat
seeds: 3  # runs of each model, counted up from `seed`
ablation: false  # train once, then once without each kind

finetune:
  checkpoint: cross-encoder/nli-MiniLM2-L6-H768  # an NLI model with three labels
  revision: null  # null is the pin in conf/revisions.yaml, else main
  allow_pickle: false
  labels: null  # for nameless labels, in output order: [contradiction, neutral, entailment]
  epochs: 1
  batch_size: 16
  learning_rate: 5.0e-5
  frozen_share: 0.5  # of the layers, from the bottom
  reuse_mb: 2000  # memory for the frozen layers' outputs, which are then computed once
  precision: auto  # bfloat16 or float32; auto is bfloat16 where the hardware has it
