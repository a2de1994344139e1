"""Artifact audits: what a model can get right without reading the context."""
