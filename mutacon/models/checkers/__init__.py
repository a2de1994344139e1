"""The models and services that `mutacon evaluate` can test, one kind a file."""
