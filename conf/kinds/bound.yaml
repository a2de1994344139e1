# The mill opened in 1824 -> The mill opened before 1830
bound:
  _target_: mutacon.challenge.kinds.bound.Bound
  max_years: 9  # the farthest that a bound lies from its year
