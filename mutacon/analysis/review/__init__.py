"""Blind samples for people to label, and what their labels say about a release."""
