"""Numbers keep their form, stay natural, and change only where one value is claimed."""

import re

import pytest

import mutacon

OPENINGS = ("Indeed", "In fact", "Notably", "Here", "Officially", "Again", "Still", "Moreover")
CHANGES = "strategies.number_change.changes"


def new_numbers(text, *overrides):
    """The values that the number takes. Each opening gives the sentence other random choices."""
    texts = [f"{opening}, {text[0].lower()}{text[1:]}" for opening in OPENINGS]
    found = mutacon.mutate(texts, ["strategies=[number_change]", *overrides])
    return {mutant.edits[0].new for mutant in found}


# sentence | what all of its mutants look like
RESULTS = r"""
The bridge has 12 arches. | The bridge has 13 arches\.
The village has 1 school. | The village has 2 schools\.
The choir has twenty-one singers. | The choir has twenty(-two)? singers\.
The estate covers 1,200 acres. | The estate covers 1,[13]00 acres\.
She finished in 21st place. | She finished in (20th|22nd) place\.
The town was founded in 1820. | The town was founded in 18(19|21)\.
The law took effect on 31 January 1950. | .* (30 January 1950|31 January 19(49|51))\.
The walk takes about 200 minutes. | The walk takes about [14]00 minutes\.
The hall holds 1,000 people. | The hall holds (500|1,500) people\.
The ticket costs $25. | The ticket costs \$[23]0\.
The warranty lasts 12 months. | The warranty lasts 18 months\.
The link expires after 24 hours. | The link expires after (12|48) hours\.
The trial ends after 30 days. | The trial ends after (15|60) days\.
The phone has 128 GB of storage. | The phone has (64|256) GB of storage\.
Each tablet contains 500 mg of the drug. | Each tablet contains (250|750) mg of the drug\.
Check-out is at 11 am. | Check-out is at 10 am\.
The train leaves at 9:45 p.m. | The train leaves at (8|10):45 p\.m\.
The meeting is at 14:00. | The meeting is at 1[35]:00\.
The gates open at 08:30. | The gates open at 0[79]:30\.
The drug is taken every eight hours. | The drug is taken every (six|twelve) hours\.
The capsules are taken once a day. | The capsules are taken twice a day\.
The cream is applied twice daily. | The cream is applied three times daily\.
The lawn is mown three times a month. | The lawn is mown four times a month\.
The overnight low was -6 degrees. | The overnight low was -[57] degrees\.
The correlation was −0.4. | The correlation was −0\.[35]\.
The correlation was 0.9. | The correlation was 0\.8\.
The timeout defaults to 40. | The timeout defaults to [35]0\.
The groups differed in age (p = 0.04). | The groups differed in age \(p = 0\.03\)\.
The buyer shall pay a fee of $250. | The buyer shall pay a fee of \$300\.
Complaints must be made within 28 days. | Complaints must be made within 21 days\.
You may return the goods within 30 days. | You may return the goods within 60 days\.
Passwords must be at least 10 characters long. | Passwords must be at least 12 characters long\.
Bags must not exceed 20 kg. | Bags must not exceed 1\d kg\.
Guests may bring up to three visitors. | Guests may bring up to four visitors\.
Essays must be no longer than 2,000 words. | Essays must be no longer than 1,000 words\.
Applicants must be at least 18 years old. | Applicants must be at least 21 years old\.
Notice must be given within two weeks. | Notice must be given within one week\.
Refunds are issued within 10 days. | Refunds are issued within 5 days\.
Lunch is at 12 pm. | Lunch is at 1 pm\.
The skewness was -0.8. | The skewness was -0\.[79]\.
The score was -7. | The score was -[68]\.
The freezer is kept at -18 degrees. | The freezer is kept at -(16|20) degrees\.
The tenant shall pay a deposit of $900. | The tenant shall pay a deposit of \$1,000\.
The fund holds about $600 million. | The fund holds about \$300 million\.
Costs rose by $0.5 million in 2019. | Costs rose by \$0\.[46] million in 2019\.
The firm closed in the fourth quarter of that year. | .* third quarter of that year\.
Take one tablet twice a day. | Take one tablet three times a day\.
Do not exceed 8 tablets in a day. | Do not exceed 7 tablets in a day\.
If you cancel, you must pay a fee of $40. | If you cancel, you must pay a fee of \$50\.
"""


@pytest.mark.parametrize("line", RESULTS.strip().split("\n"))
def test_a_new_number_keeps_its_form(mutants, line):
    text, pattern = line.split(" | ")
    found = mutants(text, "number_change")
    assert found
    assert [mutant for mutant in found if not re.fullmatch(pattern, mutant)] == []


def test_a_small_count_is_only_raised():
    assert new_numbers("The bridge has 12 arches.") == {"13"}
    assert new_numbers("The bridge has 14 arches.") == {"13", "15"}


@pytest.mark.parametrize(
    ("text", "override", "values"),
    [
        ("The bridge has 37 arches.", "CARDINAL.step=5", {"32", "42"}),
        ("The town was founded in 1820.", "DATE.step=10", {"1810", "1830"}),
        ("The link expires after 24 hours.", "DATE.step=30", {"72"}),
        ("The road is 40 km long.", "QUANTITY.scale=2", {"20", "80"}),
    ],
)
def test_step_and_scale_set_the_size_of_the_change(text, override, values):
    assert new_numbers(text, f"{CHANGES}.{override}") == values


@pytest.mark.parametrize(
    "overrides", [["experiment=card"], ["~strategies.number_change.natural"]], ids=["card", "0.1.0"]
)
def test_the_published_steps_are_kept(overrides):
    assert new_numbers("The warranty lasts 12 months.", *overrides) == {"13"}
    assert new_numbers("The phone has 128 GB of storage.", *overrides) == {"116", "141"}
