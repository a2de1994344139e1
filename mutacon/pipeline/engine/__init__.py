"""Runs a stage over shards, on this machine or on Ray, and resumes it after an interruption."""
