# A Python function, plain or async. check(premise, hypothesis) returns a number (higher is better
# supported), a bool or a label.
kind: function
name: ${.target}  # on the leaderboard
target: ???  # module:function or path/to/file.py:function; the working directory is searched first
# true: check(pairs) or check(premises, hypotheses) gets lists, and returns a list.
# auto: so it does if it has one parameter, or if its first is typed as a list or is `premises`.
batch: auto
batch_size: 32
timeout: 120  # seconds for one call
concurrency: 1  # calls at a time
cache: false  # true reuses answers until the name or the function's own file changes
