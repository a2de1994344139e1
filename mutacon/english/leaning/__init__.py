"""One test for every edit: does anything else in the sentence lean on the edited part?

"They won the final and lifted the cup" has no mutant with "lost", because the second half still
supports the first. `links` finds what the grammar ties to a claim, `echoes` the words that repeat
or bear it out, and `figures` the arithmetic among numbers.
"""

from mutacon.english.leaning.change import Change, Lean, claim_stands_free, stands_free, what_leans

__all__ = ["Change", "Lean", "claim_stands_free", "stands_free", "what_leans"]
