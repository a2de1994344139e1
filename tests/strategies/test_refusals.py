"""The reasons that `mutacon try --why` shows, for the package's strategies and for a user's own."""

import mutacon
from mutacon.api import outcomes
from mutacon.cli import main
from mutacon.english.sentence import Reason


class Tide:
    """Knows nothing of reasons or of the leaning test."""

    def propose(self, sentence, rng):
        for token in sentence.tokens:
            if token.lower_ == "ebbing" and sentence.is_asserted(token):
                yield [sentence.replace_word(token, "flooding")]


class CarefulTide(Tide):
    TEST_LEANING = True

    def propose(self, sentence, rng):
        if "neap" in sentence.words:
            sentence.refuse(sentence.tokens[0], Reason("neap", "opens a sentence on neap tides"))
        else:
            yield from super().propose(sentence, rng)


def own(strategy):
    return [f"+strategies.tides={{_target_:{__name__}.{strategy.__name__}}}"]


def tide_outcome(strategy, text):
    ((_, outcome),) = outcomes([text], own(strategy))
    made = [mutant.mutant for mutant in outcome.kept if mutant.strategy == "tides"]
    return made, [refusal.reason.name for refusal in outcome.refusals.get("tides", [])]


def test_try_says_what_each_strategy_looked_at_and_why_it_passed(tmp_path, capsys):
    assert main(["try", "--why", "Did the dog bite the postman?", f"output_dir={tmp_path}"]) == 0
    shown = capsys.readouterr().out
    assert "role_swap: 'bite' is in a question" in shown
    assert "number_change" in shown.partition("No word to work on:")[2]


def test_a_word_that_one_line_edits_was_not_passed_over(reasons):
    assert [mutant.mutant for mutant in mutacon.mutate(["The fee is small."])] != []
    assert reasons("The fee is small.", "word_flip") == []


def test_a_strategy_that_knows_nothing_of_reasons_keeps_its_rows_and_gets_reasons():
    leaning = "The tide is ebbing, so the boats lie dry."
    assert tide_outcome(Tide, leaning) == (["The tide is flooding, so the boats lie dry."], [])
    assert tide_outcome(Tide, "Is the tide ebbing?") == ([], ["question"])


def test_a_strategy_can_ask_for_the_leaning_test_and_name_its_own_reasons():
    assert tide_outcome(CarefulTide, "The tide is ebbing.") == (["The tide is flooding."], [])
    leaning = "The tide is ebbing, so the boats lie dry."
    assert tide_outcome(CarefulTide, leaning) == ([], ["leaning_consequence"])
    assert tide_outcome(CarefulTide, "The neap tide is ebbing.") == ([], ["neap"])
