"""What `mutacon lexicon` finds out: faults in the lexicons, and the words that they lack."""
