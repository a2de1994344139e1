# Tourists often visit the island -> Tourists rarely visit the island
modality_shift:
  _target_: mutacon.strategies.modality_shift.ModalityShift
  max_per_sentence: 1
  lexicons: [lexicons/modality_shift.tsv]
