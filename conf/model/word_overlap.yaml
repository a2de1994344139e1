# A baseline with no model: the share of the claim's words that the passage has.
defaults:
  - function
  - _self_

name: word_overlap
target: mutacon.models.checkers.overlap:word_overlap
