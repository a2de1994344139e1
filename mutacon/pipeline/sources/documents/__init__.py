"""Readers of Markdown, HTML, PDF, Word and reStructuredText. Each yields `blocks.Block`s."""
