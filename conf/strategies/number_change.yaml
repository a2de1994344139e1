# The bridge has 12 arches -> The bridge has 13 arches
number_change:
  _target_: mutacon.strategies.number_change.NumberChange
  max_per_sentence: 1  # with 2, numbers make up over half of a release
  # For each entity type, a step to add or take away, or a scale to multiply or divide by. Set the
  # other to null; with both null, the type is left alone. A step counts in the last significant
  # place, so a step of 1 takes 1820 to 1821, the 1950s to the 1960s and 1,200 people to 1,300.
  changes:
    CARDINAL: {step: 1, scale: null}
    ORDINAL: {step: 1, scale: null}
    DATE: {step: 1, scale: null}  # also ages, lengths of time, times of day and frequencies
    QUANTITY: {step: null, scale: 1.1}
    MONEY: {step: null, scale: 1.1}
    PERCENT: {step: null, scale: 1.1}
  # The scale after "about", "nearly" and the like, where a small change contradicts nothing.
  # null leaves such numbers alone.
  approximate_scale: 2
  natural: ${natural_numbers}
