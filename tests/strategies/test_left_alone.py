"""Where an edit would be no contradiction, or no English, none is made."""

import pytest

import mutacon


@pytest.mark.parametrize(
    ("asserted", "unasserted"),
    [
        ("The fee is small.", "Is the fee small?"),
        ("The fee is small.", "The fee may be small."),
        ("The fee is small.", "If the fee is small, we will pay."),
        ("The fee is small.", "The fee is not small."),
        ("The fee is small.", "Critics claim that the fee is small."),
        ("The fee is small.", 'The sign reads "the fee is small" in red.'),
        ("The rooms are small.", "Some rooms are small."),
        ("She bought a small house.", "She wants a small house."),
        ("The boat is small.", "The small boat belongs to Ann."),
    ],
)
def test_only_what_is_asserted_is_edited(asserted, unasserted):
    def flips_small(text):
        return any(edit.old == "small" for m in mutacon.mutate([text]) for edit in m.edits)

    assert flips_small(asserted)
    assert not flips_small(unasserted)


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("Best Buy opened a branch in New York.", "Best Buy"),
        ("The First World War ended in 1918.", "First World War"),
        ("The Boeing 747 carried the COVID-19 vaccine in 2021.", "Boeing 747"),
        ("She follows a well-known recipe from 1950.", "well-known"),
        ("He taught at a high school in 1990.", "high school"),
        ("The festival opened in May 1990.", "May"),
    ],
)
def test_names_and_compounds_stay_whole(mutants, text, fixed):
    found = mutants(text)
    assert found
    assert all(fixed in mutant for mutant in found)


@pytest.mark.parametrize(
    ("strategy", "text"),
    [
        ("role_swap", "Anna married Peter in 1950."),
        ("role_swap", "Spain borders Portugal."),
        ("role_swap", "The coaches admire the goalkeeper."),
        ("role_swap", "The crew noticed a strange odor."),
        ("passive_agent_blind_swap", "The letter was written by Anna."),
        ("passive_agent_blind_swap", "Anna was joined by Peter."),
        ("direction_flip", "Prices range from $5 to $20."),
        ("direction_flip", "The volcano erupts from time to time."),
        ("direction_flip", "The road runs from Leeds to York."),
        ("comparative_swap", "They walked rather than wait for the bus."),
        ("comparative_swap", "She eats more fish than meat, or so she says."),
        ("number_change", "More than 300 people attended the funeral."),
        ("number_change", "The team needs at least four players."),
        ("preposition_tweak", "Farmers benefit from the new road."),
        ("preposition_tweak", "The crater is named after the astronomer."),
        ("temporal_aspect_flip", "A tractor crossing the field."),
        ("quantifier_shift", "It is the most popular dish in Peru."),
        ("modality_shift", "The festival begins in May."),
        ("word_flip", "The north wing is older than the south wing."),
        ("word_flip", "After a good season, the coach retired."),
        ("verb_flip", "She said that the pool was not clean."),
    ],
)
def test_a_strategy_passes_over(mutants, strategy, text):
    assert mutants(text, strategy) == []


def test_a_dated_event_is_not_moved_to_the_future(mutants):
    assert "The editor will be appointed." in mutants("The editor was appointed.")
    assert not any("will" in mutant for mutant in mutants("The editor was appointed in 1988."))


@pytest.mark.parametrize(
    ("strategy", "edited", "passed_over"),
    [
        ("role_swap", "The general sent the envoy.", "The general sent the envoy separately."),
        ("role_swap", "Ely is a town in Kent.", "Stow on the Wold is a town in Kent."),
        (
            "comparative_swap",
            "The boys were taller than the girls.",
            "The boys were taller than the girls with asthma.",
        ),
        ("word_flip", "The man is tall.", "The man is 6 ft (183 cm) tall."),
        ("word_flip", "It was the first of nine stages.", "She was the first woman in space."),
        ("state_flip", "The pool is open.", "The pool is open, making the hotel popular."),
        ("state_flip", "Trout are present in the river.", "Trout are present in some rivers."),
        ("temporal_aspect_flip", "The city was destroyed.", "In 146 BC the city was destroyed."),
    ],
)
def test_what_the_rest_of_the_sentence_rules_out(mutants, strategy, edited, passed_over):
    assert mutants(edited, strategy)
    assert mutants(passed_over, strategy) == []


def test_a_month_that_is_only_a_limit_stays():
    def swaps_month(text):
        found = mutacon.mutate([text], ["experiment=extended"])
        return any(mutant.strategy == "cohyponym_swap" for mutant in found)

    assert swaps_month("The army left at the end of July.")
    assert not swaps_month("The army left by the end of July.")
