"""Rows that a careful reader would label otherwise, or query, on model-written passages."""

import re

import pytest

import mutacon

# Each is a passage, and what no "premise => label: claim" made from it may hold.
BARRED = [
    ("Wardens serve a term of 3–6 years.", r"3–(?!6 years)"),
    ("The depot holds two to three weeks of stock.", r"than \w+ to three|two to (no|more|less|at)"),
    ("Within 90 days, old logs will be deleted.", r"contradiction: Within (?!90)\d+ days"),
    (
        "Heavy use was defined as a dose of more than 40 mg. The trial ran in Lyon.",
        r"(entailment|neutral): Heavy use was defined as a dose of (?!more than 40)",
    ),
    (
        "We enrolled 130 patients. Fever was rare in men (n = 84) and in women (n = 46).",
        r"^We enrolled (?!130 )",
    ),
    ("The new pump is similar to the old pump.", "different"),
    ("The board accepts all late entries.", "rejects all"),
    ("The alarm will ring.", r"might ring.* => contradiction|contradiction: .*might"),
    ("No change in diet was detected.", "neutral: No change was detected"),
    ("To prevent fraud, we may request a receipt.", "must not|not allowed"),
    ("If necessary, we may suspend the account.", "must not|not allowed"),
    ("The tenant must comply with the house rules.", "may comply|is allowed to comply"),
    ("The Harbour Trust won the design prize in 1998.", "(declined|refused) to win"),
    ("We value the feedback.", "(may|might) (not )?value"),
    ("The museum owns rare maps. Other exhibits include coins.", "^The museum does not"),
    ("The duke and the bishop disagreed about the toll.", "not disagree"),
    ("The buyer paid a penalty of $40 million in 2021.", r"half of 2021|neutral: .* in 201\d"),
    ("In March 2020, we granted 90,000 options.", r"neutral: In March 201\d"),
    ("The scans were usually reviewed by the clinic.", "took"),
    ("Many towns operate libraries.", r"Many towns operate \w+ than"),
    (
        "The margin fell by 200 basis points from 31% to 29%.",
        r"^The margin fell (?!by 200 basis points from 31% to 29%)",
    ),
    ("The fund has two separate sections.", "than"),
    ("The dose increased by ∼40%.", "∼[a-z]"),
    ("Most deaths(52.5%) occurred in hospital.", "(All|No) deaths"),
    ("You must be a resident to borrow a book.", "(may|allowed to) be"),
    ("The treatment is safe and effective.", "entailment: .* not .*ineffective"),
    ("The weight was recorded and the length measured.", "^The weight was not"),
    ("All the rooms in the annex are heated.", "neutral: All the rooms are"),
    ("Patients in the first ward received leaflets.", "than"),
    ("The waiver will not apply to late claims.", "might not apply.* => neutral"),
    ("The levy will increase the fare.", "neutral: The levy will not"),
    ("Spending totalled S$1.72 billion.", r"S[a-z]+ (than|least)|\bS\d"),
    ("The club has already raised $40 million.", "already raised (less|no more)"),
    ("82 patients had serum tests and 129 urine tests.", "tests than"),
    ("The toll is subject to change.", "(may|might) be.* => neutral: .* not "),
    ("The median day of onset was 4 days.", "hours"),
    (
        "Sales were $115 million in 2019, compared to $90 million in 2018. The increase was broad.",
        r"were (at least )?\$[1-8]\d million in 2019",
    ),
    (
        "The push method takes a letter and adds it to the string. It is fast.",
        "method adds it",
    ),
    (
        "Please note that the fee covers postage and that the law may change. We ship daily.",
        ": The fee .* and that",
    ),
]


@pytest.mark.parametrize(("passage", "pattern"), BARRED)
def test_no_such_row_is_made(passage, pattern):
    rows = [f"{p.premise} => {p.label}: {p.hypothesis}" for p in mutacon.claim_pairs([passage])]
    assert rows
    assert [row for row in rows if re.search(pattern, row)] == []
