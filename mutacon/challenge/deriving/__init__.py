"""What follows from two figures of a passage: their order, their gap, which is more."""
