# The trial lasted two weeks -> The trial lasted 14 days
unit:
  _target_: mutacon.challenge.kinds.unit.Unit
  lexicons: [lexicons/units.tsv]
