# How every source turns its text into sentences. These keys stand under `source`.
limit: null  # the most sentences to take; null is all
sampling: random  # under a limit: random (by `seed`, whatever the input's order) or first
carry: []  # columns to keep; also source_file, source_heading, source_page and source_line
several_sentences: split  # a line or cell that holds several: split or reject
wrapped: auto  # true: a line break may fall inside a sentence; false: it never does
max_chars: 1000  # a longer sentence is dropped as too_long
keep: []  # checks to switch off: fragment, code, not_english; markup leaves plain text as typed
