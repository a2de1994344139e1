# No grammar filter: every mutant goes on to the scorer, with an empty grammar_score.
kind: none
