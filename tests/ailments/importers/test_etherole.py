import pytest

from tests.ailments.importers.files import ASH_LUNG, EEL_VENOM, ailment, picked, reading, refusal

EXPECTED = {
    "name": "Ash Lung",
    "kind": "disease",
    "mortality": 2,
    "transmission": 3,
    "difficulty": 4,
    "vectors": ["airborne"],
    "interval": "1 day",
    "max_intervals": 8,
    "symptoms": ["grey spit", "wheezing"],
}


@pytest.mark.parametrize(
    "text",
    [
        ASH_LUNG,
        ASH_LUNG.replace("\n", "\r\n\r\n"),
        ASH_LUNG.replace("\n", "; "),
        ASH_LUNG.replace(": ", ":\t").replace("Ash Lung", "ASH LUNG"),
        ASH_LUNG.replace("3, airborne", "3 (Airborne)").replace("1 day, 8 max", "Daily (max 8)"),
        ASH_LUNG.replace("8 max", "8 days max"),
        ASH_LUNG.replace(", wheezing", "\nWheezing"),
    ],
)
def test_a_block_as_people_type_it(text):
    assert ailment(text, "pool").fields == EXPECTED


def test_several_blocks_of_both_kinds():
    found = reading("\n".join([ASH_LUNG, ASH_LUNG.replace("Ash", "Salt"), EEL_VENOM]), "standard")
    assert sorted(entry.name for entry in found.ailments) == ["Ash Lung", "Reed Eel Venom", "Salt Lung"]
    assert [entry.fields for entry in found.ailments if entry.form == "pool"] == [
        EXPECTED,
        EXPECTED | {"name": "Salt Lung"},
    ]


@pytest.mark.parametrize(
    ("old", "new", "asked"),
    [("Transmission: 3, airborne\n", "", "transmission"), ("1 day, 8 max", "3 days, 1 week max", "max_intervals")],
)
def test_a_gap_is_asked_for(old, new, asked):
    assert list(ailment(ASH_LUNG.replace(old, new), "pool").asks) == [asked]


@pytest.mark.parametrize("rating", ["13", "2-4", "high"])
def test_a_bad_rating_is_named(rating):
    assert f"Ash Lung: Mortality is “{rating}”" in refusal(ASH_LUNG.replace(": 2", f": {rating}"), "pool")


def test_a_rule_set_refuses_the_kind_of_ailment_it_lacks():
    assert "Ash Lung runs on Mortality dice" in refusal(ASH_LUNG, "pf2e")
    assert "Reed Eel Venom runs on stages" in refusal(EEL_VENOM, "pool")


def test_an_interval_in_a_word_needs_no_colon():
    entry = ailment("Ash Lung\nMortality 2\nTransmission 3\nDifficulty 4\nInterval daily, max 8", "pool")
    assert picked(entry, "interval", "max_intervals") == ("1 day", 8)


@pytest.mark.parametrize("interval", ["a day and a half", "1 day 12 hours", "1 day and 12 hours"])
def test_an_interval_in_two_parts_is_asked_for(interval):
    block = f"Rot\nMortality: 3\nTransmission: 2\nDifficulty: 2\nInterval: {interval}\nMax intervals: 4"
    assert list(ailment(block, "standard").asks) == ["interval"]
