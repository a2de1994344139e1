"""A user's own strategy, as the manual of 0.1.0 describes it."""


class TideFlip:
    def __init__(self, *, pairs):
        self.pairs = pairs

    def propose(self, sentence, rng):
        for token in sentence.tokens:
            opposite = self.pairs.get(token.lower_)
            if opposite and sentence.is_asserted(token) and not sentence.is_protected(token):
                yield [sentence.replace_word(token, opposite)]
