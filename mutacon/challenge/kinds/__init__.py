"""The shipped kinds, one to a file."""
