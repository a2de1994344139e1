# The mill opened in 1824 -> The mill opened in March 1824
detail:
  _target_: mutacon.challenge.kinds.detail.Detail
  lexicons: [lexicons/details.tsv, lexicons/predicates.tsv]
