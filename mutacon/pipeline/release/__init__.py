"""The release folder: its rows, card and manifest."""
