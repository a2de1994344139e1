"""Rights, duties, permissions, terms of sale, settings and doses."""

import pytest

# sentence | mutant
RESULTS = """
Tenants may not sublet the flat. | Tenants may sublet the flat.
Employees may not accept gifts from suppliers. | Employees may accept gifts from suppliers.
We will never sell your data. | We will sell your data.
The seller is also responsible for delivery. | The seller is not responsible for delivery.
We did not find any difference. | We found a difference.
Smoking was associated with asthma. | Smoking was not associated with asthma.
Patrons may not eat in the reading room. | Patrons may eat in the reading room.
The setting defaults to false. | The setting defaults to true.
The parameter defaults to True. | The parameter defaults to False.
Currently, the policy is subject to review. | Currently, the policy is not subject to review.
Strings are stored in memory. | Strings are not stored in memory.
We may share your address. | We will not share your address.
The tenant must pay the rent. | The tenant must not pay the rent.
Passwords must be kept secret. | Passwords need not be kept secret.
If you upgrade, we’ll bill you. | If you upgrade, we won’t bill you.
You agree that you will not copy the software. | You agree that you will copy the software.
You may not sell or rent the licence. | You may sell or rent the licence.
The buyer is entitled to a replacement. | The buyer is not entitled to a replacement.
The carrier is liable for lost luggage. | The carrier is not liable for lost luggage.
The hotel isn't responsible for valuables. | The hotel is responsible for valuables.
The policy does not cover flood damage. | The policy covers flood damage.
We do not sell any data. | We sell some data.
The warranty covers water damage. | The warranty excludes water damage.
We reserve the right to change the price. | We waive the right to change the price.
A password is required. | A password is optional.
Smoking is prohibited. | Smoking is allowed.
The booking fee is non-refundable. | The booking fee is refundable.
The deposit is refundable. | The deposit is non-refundable.
Tracing is enabled by default. | Tracing is disabled by default.
The option defaults to true. | The option defaults to false.
The flag defaults to false. | The flag defaults to true.
Tickets may not be resold. | Tickets may be resold.
Staff may not work from home. | Staff may work from home.
The default is false. | The default is true.
Names are case-sensitive. | Names are case-insensitive.
The editor lets you change the font. | The editor prevents you from changing the font.
The lock prevents users from editing the page. | The lock allows users to edit the page.
The rent is paid quarterly. | The rent is paid monthly.
Fees are charged on a monthly basis. | Fees are charged on an annual basis.
The tablets are taken before meals. | The tablets are taken after meals.
"""


@pytest.mark.parametrize("line", RESULTS.strip().split("\n"))
def test_a_rule_is_reversed(mutants, line):
    text, expected = line.split(" | ")
    assert expected in mutants(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The buyer may also cancel the order.", "The buyer is forbidden to cancel the order."),
        ("Buyers may also cancel the order.", "Buyers are forbidden to cancel the order."),
        ("You may also cancel the order.", "You are forbidden to cancel the order."),
    ],
)
def test_a_ban_agrees_with_its_subject(mutants, text, expected):
    assert mutants(text, "modality_shift") == [expected]


@pytest.mark.parametrize(
    ("edited", "passed_over", "reason"),
    [
        ("The owner has to sign the form.", "The dispute has to do with land rights.", "no_duty"),
        ("I must leave the key.", "I must admit that the plan is clever.", "no_duty"),
        ("You must be present.", "You must be joking.", "no_duty"),
        ("You must be present.", "You must be tired.", "no_duty"),
        ("You must be present.", "That must be the postman.", "no_duty"),
        ("I have to leave.", "I have to admit that he is right.", "no_duty"),
        ("Staff can trace calls.", "Armed with the tool, staff can trace calls.", "leaning_cause"),
        (
            "The fair will open.",
            "The fair will open, with a parade at noon.",
            "leaning_consequence",
        ),
        ("You can lift the lid.", "If the box has a lid, you can lift the lid.", "leaning_cause"),
        ("You may not copy the site.", "You may not use the site illegally.", "names_a_wrong"),
        ("We will host the files.", 'We will host the files ("Content").', "detailed"),
        ("They must be insured.", "They must be at home by now.", "no_duty"),
        ("We will send the invoice.", "Next, we will send the invoice.", "announces"),
        ("The script will print the name.", "The script will print the name like so:", "announces"),
        ("You can zip the file.", "To save space, you can zip the file.", "offers_a_way"),
        ("You can zip the file.", "If you need room, you can zip the file.", "offers_a_way"),
        ("You can zip the file.", "You can zip the file like so:", "offers_a_way"),
        ("We will not open it.", "For safety reasons, we will not open it.", "leaning_cause"),
        ("We do not sell data.", "We do not sell or rent data.", "needs_negative"),
        ("We will send a notice.", "We will send a notice where appropriate.", "needs_positive"),
        ("You may not copy the site.", "You may not sell prohibited goods.", "names_a_wrong"),
        ("You can pay by card.", "If you can pay by card, the shop is busy.", "conditional"),
        ("We will refund the fee.", "We will gladly refund the fee.", "needs_positive"),
        ("We do not sell data.", "We do not sell data to anyone.", "needs_negative"),
        ("Guests may not smoke.", "Patients may not respond.", "other_sense"),
        ("Guests may not smoke.", "These findings may not generalize.", "other_sense"),
        ("Rent is paid monthly.", "Rent is paid monthly, every year.", "second_interval"),
    ],
)
def test_what_is_no_rule_is_passed_over(mutants, reasons, edited, passed_over, reason):
    assert mutants(edited, "modality_shift")
    assert mutants(passed_over, "modality_shift") == []
    assert reason in reasons(passed_over, "modality_shift")
