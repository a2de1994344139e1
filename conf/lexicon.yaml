# mutacon lexicon. It also takes the settings of `mutacon run`: `source` is the corpus.
defaults:
  - config
  - _self_

file: null  # a lexicon of your own, checked as an addition to `strategy`
strategy: word_flip
top: 15  # reasons printed, and uncovered words for each part of speech; the CSV files have them all
min_count: 2  # how often a word must occur to be listed
