# Marsh was born in 1861. She died in 1932 -> Marsh was born in 1932
confusable:
  _target_: mutacon.challenge.kinds.confusable.Confusable
  max_per_slot: 2  # other figures of the passage that are tried in one place
  lexicons: [lexicons/siblings.tsv]
