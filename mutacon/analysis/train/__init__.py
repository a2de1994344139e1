"""`mutacon train`: distils the contradiction score into a small cross-encoder."""
