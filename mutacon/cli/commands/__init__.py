"""One module a subcommand, each with `SUMMARY`, `HELP` and `main(arguments)`.

`mutacon --help` imports them all, so they import anything heavy inside `main`, once the
settings are known to be valid.
"""
