"""Tests NLI models and LLMs on a release."""
