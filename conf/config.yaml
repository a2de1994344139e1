# The settings of `mutacon run`, `dvc repro`, `mutacon try` and the Python API.
defaults:
  - common
  - balanced: default
  - source: sample
  - strategies:
      - word_flip
      - state_flip
      - phrase_flip
      - verb_flip
      - role_swap
      - direction_flip
      - comparative_swap
      - number_change
      - modality_shift
      - quantifier_shift
      - passive_agent_blind_swap
      - temporal_aspect_flip
      - preposition_tweak
  - rewrites:
      - abbreviation
      - conjunct_order
      - contraction
      - converse
      - date_order
      - function_word
      - moved_adjunct
      - number_form
      - optional_that
      - possessive
      - relative_clause
      - repeated_subject
      - spelling
      - synonym
      - voice
  - claims: default
  - grammar: lm
  - nli: roberta_large
  - engine: local
  - audit: default
  - report: default
  - _self_  # so a section below, such as `source:`, changes the group chosen above
  - experiment: null

make:
  mutants: true  # the configs `default`, `disputed` and `balanced`; experiment=claims sets false
  claims: true  # the configs `claims` and `challenge`

parser: en_core_web_sm  # a spaCy pipeline, by name or folder
natural_numbers: true  # a changed number stays round or customary: 12 months gives 18, not 13
exclude: []  # strategies whose rows are left out
shard_size: 1000  # source sentences in a shard: the unit of parallel work
max_error_share: 0.5  # stop if a strategy raises on more than this share of the sentences

release:
  name: MutaCon release  # the card's title
  threshold: 0.5  # the contradiction score that a row needs; rows below it go to `disputed`
  max_share: null  # the largest share of `default` that one strategy may hold
  reviews: []  # filled `mutacon review` sheets: they remove and promote rows
  notes: null  # a Markdown file of your own, whose text goes into the card
  licence_file: null  # the text of the source's licence, published as LICENSE
  exports: []  # copies beside the Parquet files: jsonl, csv
  split:
    validation: 0.1
    test: 0.1  # the rest is train
    group_by: null  # a source column whose rows stay together; null is the sentence

stop_after: null  # source, mutate, filter, score or release
ablation: false  # build once, then once without each strategy (experiment=ablation)
dry_run: false  # only estimate rows, time and disk
dry_run_sentences: 40  # how many sentences the estimate takes through the models
