# It has two labels: entailment and not_entailment.
defaults:
  - nli
  - _self_

name: deberta_xsmall
checkpoint: MoritzLaurer/deberta-v3-xsmall-zeroshot-v1.1-all-33
