# Keel, who trained in Lyon, opened the mill -> Keel trained in Lyon; Keel did not train in Lyon
lexical:
  _target_: mutacon.challenge.kinds.lexical.Lexical
  # Those of the enabled strategies that are applied to claims.
  strategies:
    - word_flip
    - state_flip
    - phrase_flip
    - verb_flip
    - preposition_tweak
    - number_change
    - cohyponym_swap
