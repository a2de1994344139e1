"""Lexicon files: reading them, and finding their entries in a sentence."""
