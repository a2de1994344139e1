# @package _global_
# The documents that come with MutaCon: a policy, a manual, an abstract and an encyclopedia entry.
defaults:
  - sample
  - _self_

source:
  kind: sample_documents
  name: MutaCon sample documents
  credit: Model-written for MutaCon; their firms, places and figures are invented
