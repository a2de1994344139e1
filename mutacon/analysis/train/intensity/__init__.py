"""`task=intensity`: distils the contradiction score into a small cross-encoder."""
