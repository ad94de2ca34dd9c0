from patients.models import HeldView
from tests.patients.player.table import VENOM


def test_a_hold_freezes_everything_until_it_is_released(table, bram):
    before = bram.state
    table.hold()
    screen = bram.screen
    table.do("undo")
    table.do("damage", patient="Bram", amount=5)
    table.do("advance", by="1 hour")
    table.hold()
    assert (bram.state, bram.screen) == (before, screen)
    assert "The GM is narrating." in screen
    table.hold(False)
    assert (bram.sheet("Bram")["health"], bram.state["time"], HeldView.objects.count()) == (15, 3600, 0)


def test_a_link_made_during_a_hold_sees_nothing_newer(table):
    table.hold()
    table.do("damage", patient="Bram", amount=5)
    table.do("add_character", name="Oda", max_health=9)
    assert table.phone("Bram").sheet("Bram")["health"] == 20
    assert table.phone("Oda").state["characters"] == {}


def test_rolls_and_actions_wait_out_a_hold(table, bram):
    table.do("edit_character", name="Bram", own_dice=True)
    table.do("expose", patient="Bram", ailment=VENOM["name"])
    roll_id = bram.roll_id
    table.hold()
    answers = [
        bram.post("roll", roll=roll_id, dice="20"),
        bram.post("ask", patient="Bram", offer="examine-0"),
        bram.get("treatments", patient="Bram"),
        bram.get("journal"),
    ]
    assert {answer.text for answer in answers} == {"The GM is narrating. Try again in a moment."}
    assert bram.roll_id is None
    table.hold(False)
    assert bram.roll_id == roll_id
