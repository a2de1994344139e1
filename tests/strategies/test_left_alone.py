"""Where an edit would be no contradiction, or no English, none is made, for a named reason.

Each sentence that is passed over has a near twin that is edited, so a dead rule cannot pass.
"""

import pytest

import mutacon

# strategy | edited | passed over | reason
TWINS = """
number_change | You must reply within 30 days. | We will reply within 30 days. | forecast
number_change | The response rate was 77%. | The response rate was 77% (328/424). | figure_restated
modality_shift | Age was linked to falls. | Age was linked to falls (p<0.01). | leaning_cause
word_flip | The fee is small. | Is the fee small? | question
word_flip | The fee is small. | The fee may be small. | possibility
word_flip | The fee is small. | If the fee is small, we will pay. | conditional
word_flip | The fee is small. | The fee is not small. | negated
word_flip | The fee is small. | Critics claim that the fee is small. | reported
word_flip | The fee is small. | The sign reads "the fee is small" in red. | quotation
word_flip | The rooms are small. | Some rooms are small. | existential
word_flip | She bought a small house. | She wants a small house. | irrealis
word_flip | The man is tall. | The man is 6 ft (183 cm) tall. | other_sense
word_flip | It was the first of nine stages. | She was the first woman in space. | other_sense
word_flip | The coach had a good season. | After a good season, the coach retired. | leaning_grounds
word_flip | Her speech was short. | Her career was cut short by injury. | idiom
word_flip | The canal lies in the east of the county. | The canal joins the east of the county to the west. | leaning_pair
word_flip | The railway serves the north of the country. | The railway connects the north of the country with the south. | leaning_pair
word_flip | The road is safe. | The road is safe because it has lights. | leaning_cause
word_flip | It is the largest library in town. | It is the largest library in town, housing 150,000 books. | leaning_figure
word_flip | She moved to Ely in the late 1980s. | She lived in Ely in the late 1980s. | recurring
word_flip | The guns arrived in early May. | The guns had arrived by early May. | recurring
word_flip | The farm lies in southern Spain. | In southern Spain there are twelve cities. | several_places
word_flip | He is a good player. | There are good players in the club. | existential
word_flip | It is a private school. | It is the only private school in Ely. | not_claimed
word_flip | She heard an enormous explosion. | She heard an enormous explosion that shook the house. | leaning_consequence
word_flip | The effect was significant. | The effect was significant (P = 0.04). | leaning_figure
phrase_flip | The hoard holds more than 600 coins. | The hoard holds more than 617 coins. | other_sense
phrase_flip | Wheat covers more than 50% of the farm. | Wheat covers more than 50% of the farm, barley 33% and oats 7%. | leaning_figure
phrase_flip | You have the right to see your data. | You have the right to see your data and the right to erase it. | leaning_pair
state_flip | The pool is open. | The pool is open, making the hotel popular. | leaning_consequence
state_flip | Trout are present in the river. | Trout are present in some rivers. | existential
state_flip | The shops are closed. | Two of the shops are closed. | counted_few
phrase_flip | The council voted in favour of the plan. | Five members voted in favour of the plan. | counted_few
phrase_flip | Brazil beat the team. | Brazil beat five teams. | record
verb_flip | Exports increased by 8%. | Exports increased by 8%, the strongest growth since the war. | leaning_restatement
verb_flip | Rents rose 6% in May. | Rents rose 6% in May, their third monthly increase. | leaning_restatement
verb_flip | Harwick won the final. | Harwick won the final and lifted the cup. | leaning_conjunct
verb_flip | Lena passed her driving test. | Lena passed her driving test and got her licence. | leaning_conjunct
verb_flip | The class passed the exam. | Half of the class passed the exam. | counted_few
verb_flip | Harwick won the match. | Harwick won five matches last season. | record
verb_flip | The shop bought the gold. | The shop buys gold. | two_way_habit
verb_flip | She said that the pool was clean. | She said that the pool was not clean. | other_sense
role_swap | Anna thanked Peter in 1950. | Anna married Peter in 1950. | both_ways
role_swap | Spain invaded Portugal. | Spain borders Portugal. | other_sense
role_swap | The coaches outrank the goalkeeper. | The coaches admire the goalkeeper. | both_ways
role_swap | The mayor attacked the judge. | The mayor attacked the problem. | unfit_role
role_swap | The nurse thanked the doctor. | The nurse fed the baby. | unfit_role
role_swap | Ann Lee raised Tom Hart. | The widow raised four sons in Ghent. | unfit_role
role_swap | The sign derives from the letter. | The word derives from Latin. | unfit_role
role_swap | The general thanked the envoy. | The general thanked the envoy separately. | both_ways
role_swap | Ely is a town in Kent. | Ely is a town in Kent, Essex and Surrey. | unmovable_phrase
role_swap | Tom Hart rescued the boy. | Tom Hart rescued his cousin. | pronoun
role_swap | The dog bit the postman. | Did the dog bite the postman? | question
passive_agent_blind_swap | The king was betrayed by Anna. | The letter was written by Anna. | other_sense
passive_agent_blind_swap | Anna was thanked by Peter. | Anna was joined by Peter. | both_ways
passive_agent_blind_swap | The king was betrayed by his brother. | The king was betrayed by his brother and lost the throne. | leaning_conjunct
role_swap | The mayor was accused by the judge. | The mayor was accused by the judge of fraud. | unmovable_phrase
passive_agent_blind_swap | Anna was betrayed by Peter. | The band was influenced by the Beatles. | both_ways
direction_flip | Sales rose to $5 million from $4 million. | Sales rose 25% to $5 million from $4 million. | unlike_ends
comparative_swap | Mortality was lower in Kent than in Essex. | Mortality was lower in Kent than in Essex (5% and 12%). | leaning_figure
comparative_swap | The rates were 9% and 7% in Kent and Essex, respectively. | The highest and lowest rates were 9% and 7%, respectively. | leaning_restatement
temporal_aspect_flip | The council completed the road. | The Incas completed the road. | history
preposition_tweak | The poet was born in 1820. | The poet was born in 1953. | recent_date
verb_flip | Kenya won the final. | Kenya won their 22nd final. | record
state_flip | The solos are present. | The solos are still present. | presupposed
direction_flip | The firm turned the barn into a hall. | The mill turns the grain into the flour. | unlike_ends
verb_flip | Sales rose because of higher demand. | Sales rose because of higher demand and a new plant. | leaning_cause
word_flip | The test is harder to pass. | Diamond is harder than quartz. | other_sense
comparative_swap | The hills are older than the river. | The Appalachians are much older than the Himalayas. | unmovable_phrase
direction_flip | The pilot flew from Oslo to Rome. | The airline flies from Oslo to Rome. | both_ways
direction_flip | She translated the poem from Polish to English. | The agency translates from Polish to English. | both_ways
direction_flip | They moved from Leeds to York. | They moved from Leeds. | no_goal
direction_flip | They moved from Leeds to York. | They moved from one town to another. | unlike_ends
comparative_swap | Ann is taller than Bo. | Ann is taller than six feet. | no_second_thing
comparative_swap | The boys were taller than the girls. | The boys were taller than the girls with asthma. | unmovable_phrase
comparative_swap | Venus is hotter than Mercury. | Venus is hotter than Mercury because of its clouds. | leaning_cause
comparative_swap | Sales were $5 million, compared with $3 million in 2018. | Sales peaked at $5 million, compared with $3 million in 2018. | leaning_restatement
preposition_tweak | The lamp hangs above the table. | The sale was above board. | idiom
preposition_tweak | The cat slept under the table. | The hearing took place behind closed doors. | idiom
preposition_tweak | The treaty was signed after the war. | The crater is named after the astronomer. | other_sense
preposition_tweak | The bridge opened in 1932. | The bridge opened on 4 May 1932. | other_sense
preposition_tweak | The bridge opened in 1932. | The bridge opened in 2012. | recent_date
preposition_tweak | The firm opened the branch in 1932. | The firm opened a branch in 1932. | recurring
temporal_aspect_flip | The editor was appointed. | The editor was appointed in May. | timed
temporal_aspect_flip | The council built the fort. | The Romans built the fort. | history
temporal_aspect_flip | The firm sold the ship. | The firm sold ships. | recurring
temporal_aspect_flip | The shop is still open. | The shop is still open, but nobody comes. | leaning_contrast
number_change | 300 people attended the funeral. | More than 300 people attended the funeral. | bound
quantifier_shift | Most dishes are spicy. | Most dishes are spicy, so visitors suffer. | leaning_consequence
modality_shift | Tourists often visit the town. | Tourists often visit the town because it is old. | leaning_cause
"""


@pytest.mark.parametrize("line", TWINS.strip().split("\n"))
def test_a_strategy_passes_over(mutants, reasons, line):
    strategy, edited, passed_over, reason = line.split(" | ")
    assert mutants(edited, strategy)
    assert mutants(passed_over, strategy) == []
    assert reason in reasons(passed_over, strategy)


@pytest.mark.parametrize(
    ("strategy", "edited", "unlisted"),
    [
        ("direction_flip", "Prices rose from $5 to $20.", "Prices range from $5 to $20."),
        (
            "direction_flip",
            "The army marched from Leeds to York.",
            "The road runs from Leeds to York.",
        ),
        ("comparative_swap", "Ann walked faster than Bo.", "Ann walked rather than wait for Bo."),
        ("modality_shift", "The festival may begin late.", "The festival begins in May."),
        ("temporal_aspect_flip", "The tractor is still working.", "A tractor crossing the field."),
    ],
)
def test_a_lookalike_is_no_word_to_work_on(mutants, strategy, edited, unlisted):
    assert mutants(edited, strategy)
    assert mutants(unlisted, strategy) == []


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("Best Buy opened the branch in New York in 1990.", "Best Buy"),
        ("The First World War ended in 1918.", "First World War"),
        ("The Boeing 747 carried 300 doses of the COVID-19 vaccine.", "Boeing 747"),
        ("The well-known recipe was published in 1950.", "well-known"),
        ("The high school opened in 1990.", "high school"),
        ("The festival opened in May 1990.", "May"),
    ],
)
def test_names_and_compounds_stay_whole(mutants, text, fixed):
    found = mutants(text)
    assert found
    assert all(fixed in mutant for mutant in found)


def test_a_month_that_is_only_a_limit_stays():
    def swaps_month(text):
        found = mutacon.mutate([text], ["experiment=extended"])
        return any(mutant.strategy == "cohyponym_swap" for mutant in found)

    assert swaps_month("The army surrendered at the end of July.")
    assert not swaps_month("The army surrendered by the end of July.")
