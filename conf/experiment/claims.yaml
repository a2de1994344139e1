# @package _global_
# Only the `claims` and `challenge` configs. No model is loaded but the parser.
make:
  mutants: false
