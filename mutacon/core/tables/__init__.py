"""Reads and writes tables as people and spreadsheets save them."""
