"""`mutacon train`: fine-tunes a model on a release."""
