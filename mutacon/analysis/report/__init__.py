"""One self-contained HTML page about a release and the models tested on it."""
