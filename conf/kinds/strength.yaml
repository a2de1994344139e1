# The drug often causes headaches -> The drug always causes headaches
strength:
  _target_: mutacon.challenge.kinds.strength.Strength
  lexicons: [lexicons/scales.tsv]
