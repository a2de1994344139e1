"""Tests checkers, NLI models and LLMs on a release or on a file of pairs."""
