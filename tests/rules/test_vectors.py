import pytest

from rules.library import as_fields, read_ailment
from rules.values import vectors
from tests.rules.table import PLAGUE, pool

COUGH = {"name": "Cough", "kind": "disease", "mortality": 1, "transmission": 3, "difficulty": 1}
COUGH |= {"interval": "1 day", "max_intervals": 3}


@pytest.mark.parametrize(
    ("written", "read", "carried_by"),
    [
        (["air"], ["airborne"], "airborne"),
        (["Airbourne", "air-borne", "through the air"], ["airborne"], "airborne"),
        (["airborne/bodily fluids"], ["airborne", "body fluids"], "airborne"),
        (["water and blood"], ["waterborne", "body fluids"], "body fluids"),
        (["Foodborne, or body fluid (spit and sweat)"], ["rotten food", "body fluids (spit and sweat)"], "body fluids"),
        (["thin air", "sand", "hand-or-mouth"], ["thin air", "sand", "hand-or-mouth"], None),
    ],
)
def test_an_entry_knows_its_vectors_however_they_are_written(written, read, carried_by):
    ailment = read_ailment(COUGH | {"vectors": written})
    assert (ailment.vectors, ailment.carried_by) == (read, carried_by)


def test_an_entry_with_very_many_vectors_opens_again():
    ailment = read_ailment(COUGH | {"vectors": [f"air/a{n}/b{n}" for n in range(20)]})
    assert read_ailment(as_fields(ailment)).carried_by == "airborne"


def test_precautions_saved_as_they_were_typed_still_guard():
    precautions = {"air/water": 1, "airbourne": 2}
    assert [vectors.guard(precautions, by) for by in ("airborne", "water", "air and water", "vermin")] == [2, 1, 1, 0]


def test_an_exposure_comes_by_those_of_its_vectors_that_the_ailment_has():
    own = ["vermin", "airborne"]
    assert [vectors.usable(asked, own) for asked in (None, "water/air", "water")] == [["vermin"], ["airborne"], []]
    assert (vectors.usable(None, []), vectors.usable("water", [])) == ([""], ["waterborne"])


def test_an_old_sheets_precaution_adds_dice_against_an_exposure_by_another_name(pools):
    pools.do("edit_ailment", ailment=PLAGUE, vectors=["airborne (coughs)"])
    pools.game.cast.named("Bram").precautions = {"air": 2}
    dice = {f"{PLAGUE}:transmission": pool(1, 4), "Bram:resist": pool(1, 5)}
    pools.do("expose", dice, patient="Bram", ailment=PLAGUE, vector="water/airbourne", ongoing=True)
    assert pools.rolled == list(dice)
    (exposure,) = pools.game.cast.named("Bram").exposures
    exposure.vector = "air"
    pools.do("end_exposure", patient="Bram", ailment=PLAGUE, vector="airborne")
    assert pools.game.cast.named("Bram").exposures == []
