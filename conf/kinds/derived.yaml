# Unemployment went from 4% to 7% -> Unemployment rose by 3 percentage points
derived:
  _target_: mutacon.challenge.kinds.derived.Derived
