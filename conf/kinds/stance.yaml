# A rival claims that Keel copied the design -> Keel copied the design
stance:
  _target_: mutacon.challenge.kinds.stance.Stance
  lexicons: [lexicons/stances.tsv]
