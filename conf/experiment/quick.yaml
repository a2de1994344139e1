# @package _global_
# For large corpora on a CPU: a small scorer in int8, and no grammar filter.
defaults:
  - override /nli: minilm
  - override /runtime: fast
  - override /grammar: none
