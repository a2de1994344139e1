# mutacon evaluate
defaults:
  - common
  - model: deberta_small
  - prompt: three_way  # for LLMs, endpoints and the exported tasks
  - prompt@support_prompt: grounded  # in its place for "supported or not", unless prompt= is typed
  - table: default
  - report: default
  - _self_

release_dir: ${output_dir}/release
splits: [train, validation, test]
# claims, challenge or balanced: is each claim supported or not? With null, the question is
# "contradiction or not", on default, balanced and disputed; a release without those gives claims.
config: null

# Instead of a release: a table with premise, hypothesis and label,
# or with text, mutant, strategy and contradiction_score.
file: null
file_threshold: 0.5  # a scored file's rows that score lower count as disputed
tests: []  # labelled files to test on as well; a sweep over models ends with rank correlations
labels: null  # what a file's own labels mean, as in {1: entailment, 0: not_entailment}

# At most this many rows from each config or file, in whole groups, chosen by seed.
limit: null

threshold: 0.5  # a score counts as supported from here on; `fit` chooses it
fit:
  share: 0.5  # of the passages choose the threshold, and the others give the figures
  false_alarm_rate: null  # fit the strictest threshold with no more than this; null: best balance

window: null  # words; a longer passage is read in windows, and the best-supported one counts
window_overlap: 0.5  # the share of a window that the next one may repeat

# The command exits with 3 if one of these is not met. Null asks nothing.
gate:
  balanced_accuracy: null  # floors
  auc: null
  accuracy: null
  group_accuracy: null
  detection_rate: null
  square_accuracy: null
  missed_error_rate: null  # ceilings
  false_alarm_rate: null
  contradiction_nearer_rate: null
  every_kind: null  # a floor for each kind
  by_kind: {}  # or for some, as in {bound: 0.7}
  baseline: null  # an earlier metrics.json: no headline figure may be lower than it is there
  tolerance: 0  # by more than this

exports: [lm_eval, inspect, triplets]  # the tested rows, for other tools

# How the first screen words each kind.
kind_names:
  lexical: a word turned into its opposite
  role: who did what to whom
  bound: before and after, more and less than
  period: years, decades and centuries
  unit: an amount in another unit
  derived: an order or a difference that must be worked out
  confusable: a name or number from elsewhere in the passage
  stance: what is only claimed, planned or possible
  strength: some or all, may or must
  detail: a detail that the passage does not give

# Figures are also given for these groups of strategies. A strategy in none counts as "other".
edit_kinds:
  lexical:
    - word_flip
    - state_flip
    - phrase_flip
    - verb_flip
    - number_change
    - modality_shift
    - quantifier_shift
    - temporal_aspect_flip
    - preposition_tweak
    - negation
    - cohyponym_swap
  structural:
    - role_swap
    - direction_flip
    - comparative_swap
    - passive_agent_blind_swap
