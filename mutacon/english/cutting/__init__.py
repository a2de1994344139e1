"""The steps of cutting claims from a sentence. `english.claims` puts them together."""
