# The mill opened in 1824 -> The mill opened in the 1820s
period:
  _target_: mutacon.challenge.kinds.period.Period
