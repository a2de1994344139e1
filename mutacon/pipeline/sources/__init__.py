"""Turns files and hub datasets into clean, distinct English sentences, without a parser."""
