max_squares: 200  # each is 8 pairs, 7 of them new; null is no cap, 0 is no `balanced` config
entailment_threshold: 0.5  # the entailment score that a rewrite needs, in both directions
