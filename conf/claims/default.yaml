# The `claims` and `challenge` configs. Each kind has a file in conf/kinds/.
defaults:
  - /kinds@kinds:
      - bound
  - _self_

exclude: []  # kinds whose rows are left out
max_words: 120  # a longer paragraph is cut into passages, between sentences
max_groups: 2  # groups that a passage gives to each config; null is one for each sentence
max_share: 0.3  # the largest share of a config's rows that one kind may hold; null is no cap
# The rewrites that reword claims, so that no label's claims lie nearer to the passage.
rewrites: [abbreviation, contraction, date_order, function_word, spelling, synonym]
