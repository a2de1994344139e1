"""Each strategy makes the mutant that it is for, with its repairs."""

import re

import pytest

# strategy | sentence | mutant
RESULTS = """
word_flip | The film received the best reviews of the year. | The film received the worst reviews of the year.
word_flip | This route is safer than the highway. | This route is more dangerous than the highway.
word_flip | He is a dishonest broker. | He is an honest broker.
word_flip | Version 2.4.1 is fast. | Version 2.4.1 is slow.
word_flip | The 5\xa0km trail is easy. | The 5\xa0km trail is difficult.
word_flip | The farm lies north-east of the town. | The farm lies south-west of the town.
word_flip | The largest lake is Ladoga. | The smallest lake is Ladoga.
state_flip | The museum is open on Sundays. | The museum is closed on Sundays.
state_flip | It was an illegal move. | It was a legal move.
state_flip | The door is locked. | The door is unlocked.
phrase_flip | The council voted in favor of the plan. | The council voted against the plan.
phrase_flip | She turned the lights on. | She turned the lights off.
verb_flip | Helen Marsh bought the farmhouse in 1820. | Helen Marsh sold the farmhouse in 1820.
verb_flip | Alice sold the car to Bob. | Alice bought the car from Bob.
verb_flip | The ferry entered the harbour at dawn. | The ferry left the harbour at dawn.
verb_flip | They’re winning the war. | They’re losing the war.
verb_flip | The climbers reached the summit. | The climbers failed to reach the summit.
verb_flip | The mayor said that the pool was clean. | The mayor denied that the pool was clean.
role_swap | The dog bit the postman. | The postman bit the dog.
role_swap | The coaches outrank the goalkeeper. | The goalkeeper outranks the coaches.
role_swap | She defeated the senator in 2004. | The senator defeated her in 2004.
role_swap | The nurse thanked Omar. | Omar thanked the nurse.
role_swap | NASA hired McKinsey. | McKinsey hired NASA.
role_swap | The thief was caught by the guard. | The guard was caught by the thief.
role_swap | Brazil beat Germany 2–0 in the final. | Germany beat Brazil 2–0 in the final.
direction_flip | The family moved from Lisbon to Buenos Aires. | The family moved from Buenos Aires to Lisbon.
direction_flip | Prices rose from $5 to $8 last year. | Prices fell from $8 to $5 last year.
comparative_swap | Jupiter is larger than Saturn. | Saturn is larger than Jupiter.
comparative_swap | Diamond is harder than quartz. | Quartz is harder than diamond.
comparative_swap | The hills are older than the river. | The river is older than the hills.
comparative_swap | The twins are taller than me. | I am taller than the twins.
comparative_swap | Rents in Paris are higher than in Lyon. | Rents in Lyon are higher than in Paris.
modality_shift | Tourists frequently visit the island. | Tourists rarely visit the island.
modality_shift | The tenant must pay the rent. | The tenant must not pay the rent.
modality_shift | Guests can't park here. | Guests can park here.
quantifier_shift | All passengers survived the crash. | No passengers survived the crash.
quantifier_shift | Most students passed the exam. | Few students passed the exam.
quantifier_shift | The island has an airport. | The island has no airport.
quantifier_shift | The farm sells apples and pears. | The farm sells apples but not pears.
passive_agent_blind_swap | The king was betrayed by his brother. | The king betrayed his brother.
passive_agent_blind_swap | The champion was beaten by a teenager. | The champion beat a teenager.
temporal_aspect_flip | The firm has already repaid the loan. | The firm has not yet repaid the loan.
temporal_aspect_flip | The shop is still open. | The shop is no longer open.
temporal_aspect_flip | She won the race. | She will win the race.
preposition_tweak | Before the election, the minister resigned. | After the election, the minister resigned.
preposition_tweak | Healey is a village in Kent. | Healey is a village outside Kent.
preposition_tweak | The church was built in 1820. | The church was built before 1820.
preposition_tweak | He served as mayor until 1990. | He served as mayor from 1990.
preposition_tweak | The museum holds over 200 maps. | The museum holds just under 200 maps.
phrase_flip | Nearly 300 people came. | More than 300 people came.
phrase_flip | In 1892 she became chair of the club. | In 1892 she ceased to be chair of the club.
verb_flip | The soup contains nuts. | The soup does not contain nuts.
temporal_aspect_flip | She has lived in Ely since 1990. | She lived in Ely until 1990.
temporal_aspect_flip | The plant will open next year. | The plant opened last year.
comparative_swap | The rate was 13% in 2019, compared with 18% in 2018. | The rate was 18% in 2019, compared with 13% in 2018.
direction_flip | The level fell from 15.1 ± 5.8 to 9.3 ± 1.8. | The level rose from 9.3 ± 1.8 to 15.1 ± 5.8.
comparative_swap | Costs were $5 million and $3 million in 2019 and 2018, respectively. | Costs were $3 million and $5 million in 2019 and 2018, respectively.
comparative_swap | Boys scored higher than girls (P < .001). | Girls scored higher than boys (P < .001).
word_flip | The primary outcome was pain. | The secondary outcome was pain.
phrase_flip | The increase was primarily due to higher prices. | The increase was unrelated to higher prices.
comparative_swap | The rate was higher in men (26% vs 4%). | The rate was lower in men (4% vs 26%).
comparative_swap | Costs increased $2 million to $5 million, compared with $3 million in 2018. | Costs decreased $2 million to $3 million, compared with $5 million in 2018.
verb_flip | Income increased due to higher rates. | Income decreased due to lower rates.
verb_flip | The decrease was due to a decrease in prices, partly offset by higher fees. | The increase was due to an increase in prices, partly offset by lower fees.
negation | The team won the final. | The team did not win the final.
negation | She did not stay. | She stayed.
"""


@pytest.mark.parametrize("line", RESULTS.strip().split("\n"))
def test_the_right_mutant_is_made(mutants, line):
    strategy, text, expected = line.split(" | ")
    assert expected in mutants(text, strategy)


def test_a_weekday_gives_way_to_another(mutants):
    (found,) = mutants("The shop opened on Monday.", "cohyponym_swap")
    assert re.fullmatch(r"The shop opened on (?!Mon)\w+day\.", found)
