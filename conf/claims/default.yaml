# The `claims` and `challenge` configs. Each kind has a file in conf/kinds/.
defaults:
  - /kinds@kinds:
      - lexical
      - role
      - stance
      - strength
      - bound
      - confusable
      - derived
      - detail
      - period
      - unit
  - _self_

exclude: []  # kinds whose rows are left out
max_words: 120  # a longer paragraph is cut into passages, between sentences
max_groups: 3  # groups that a passage gives to each config; null is up to one for each sentence
# A passage with no fact that can be edited gets a made-up sentence for `challenge`: "This took 30 days."
add_sentences: true
# How far a group may give its labels away. A sign under its usual label, such as "not" in the
# contradiction, counts 1; under another label it counts -0.5. A word that the three claims do not
# share counts 0.15. Higher limits give more groups, and null is no limit.
max_tells:
  first: 2.5  # for a passage's first group
  further: 1.5
# How readily a group takes a kind's row when it has the choice. A kind that is not listed has 1.
weights: {confusable: 3, derived: 6, detail: 0.3, lexical: 0.3, role: 3, unit: 3}
max_share: 0.3  # the largest share of a config's rows that one kind may hold; null is no cap
# The rewrites that reword claims, so that no label's claims lie nearer to the passage.
rewrites: [abbreviation, contraction, date_order, function_word, spelling]
