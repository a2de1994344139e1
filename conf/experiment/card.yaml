# @package _global_
# The published MutaCon dataset's source, grammar classifier and scorer, with this package's rules.
defaults:
  - override /source: hq_english
  - override /grammar: classifier
  - override /nli: roberta_large

natural_numbers: false  # the published steps: ±1 and ×1.1
