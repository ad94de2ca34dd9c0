import pytest

from patients.engine import real_dice
from tests.patients.player.table import BLIGHT, VENOM

DISEASE, POISON = BLIGHT["name"], VENOM["name"]


@pytest.fixture(autouse=True)
def own_dice(table):
    for name in ("Mira", "Bram"):
        table.do("edit_character", name=name, own_dice=True)


def test_a_save_shows_only_the_players_own_dice(table, mira, bram):
    def asked():
        table.do("expose", patient="Bram", ailment=POISON)
        # The page's marks are made from the roll's id, among the rest.
        return bram.get("screen").text.replace(bram.roll_id, "").partition('<div id="marks"')[0]

    easy = asked()
    real_dice.give_up(table.campaign.pk)
    table.do("edit_ailment", ailment=POISON, dc=40, save="will")
    assert asked() == easy
    assert "Roll your save: 1d20" in bram.screen
    assert mira.roll_id is None


@pytest.mark.parametrize(
    ("typed", "stages"),
    [
        ({"dice": "17"}, []),
        ({"dice": "16"}, [1]),
        ({"dice": "16", "typing": "whole", "natural": "20"}, []),
        ({"dice": "16", "typing": "whole", "natural": "1"}, [2]),
    ],
)
def test_a_face_or_a_total_decides_the_save(table, bram, typed, stages):
    table.do("expose", patient="Bram", ailment=POISON)
    assert bram.roll(**typed).status_code == 200
    assert ([case.stage for case in table.character("Bram").cases], bram.roll_id) == (stages, None)


@pytest.mark.parametrize(
    ("typed", "sick"),
    [({"dice": "5 6 1"}, False), ({"dice": "5 2 1"}, True), ({"dice": "2", "typing": "whole"}, False)],
)
def test_a_pool_takes_faces_or_hits(table, bram, typed, sick):
    table.do("expose", patient="Bram", ailment=DISEASE, dice={f"{DISEASE}:transmission": [{"hits": 2}]})
    assert "Roll your save: 3d6" in bram.screen
    bram.roll(**typed)
    assert bool(table.character("Bram").cases) == sick


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"dice": ""}, "Tap what your dice show, or have the app roll."),
        ({"dice": "5"}, "That is one face, and this roll takes 2."),
        ({"dice": "5 9"}, "Your roll: healing: a d8 can't show 9."),
        ({"dice": "99", "typing": "whole"}, "Your roll: healing: 2d8 comes to 2 to 16, not 99."),
    ],
)
def test_a_bad_roll_is_refused_without_naming_the_patient(table, mira, typed, message):
    table.do("damage", patient="Quillon", amount=9)
    table.do("treat_wounds", healer="Mira", patient="Quillon", dice={"Mira:check": [15]})
    refused = mira.roll(**typed)
    assert (refused.status_code, refused.text) == (400, message)
    assert "Roll your healing: 2d8" in mira.screen


def test_players_roll_in_any_order_and_only_their_own(table, mira, bram):
    table.do("expose", patients=["Mira", "Bram"], ailment=POISON)
    assert mira.post("roll", roll=bram.roll_id, dice="1").status_code == 409
    bram.roll(dice="20")
    assert (bram.roll_id, len(real_dice.pending(table.campaign.pk).needs)) == (None, 1)
    mira.roll(throw="true")
    assert (real_dice.pending(table.campaign.pk), table.character("Bram").cases) == (None, [])


@pytest.mark.parametrize(("known", "title"), [(True, "Fortitude save"), (False, "save")])
def test_a_save_is_named_only_against_a_known_case(table, bram, known, title):
    table.do("add_ailment", **VENOM | {"name": "Its Twin", "stages": [{"duration": "1 day"}]})
    for ailment, revealed in ((POISON, known), ("Its Twin", True)):
        table.do("infect", patient="Bram", ailment=ailment)
        table.do("edit_case", patient="Bram", ailment=ailment, revealed=revealed)
    table.do("advance", by="7 minutes")
    assert f"Roll your {title}: 1d20" in bram.screen


def test_a_save_that_the_gm_calls_for_is_named(table, bram):
    table.do("set_condition", patient="Bram", condition="dazed", save={"dc": 15, "save": "will"})
    assert "Roll your Will save: 1d20" in bram.screen and "To avoid dazed" in bram.screen
