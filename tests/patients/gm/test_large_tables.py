import re

from tests.patients.stored import Stored


def names(page):
    return re.findall(r'aria-label="Select ([^"]*)"', page)


def test_a_click_stays_small_and_every_row_can_be_reached(user, gm_client):
    t = Stored(user, gm_client)
    for number in range(90):
        t.do("add_character", name=f"Guard {number}", max_health=9, npc=True)
    t.party()
    board = t.post("do", do="damage", patient="Bram", amount=1).text
    assert len(board.encode()) < 100_000 and names(board)[:2] == ["Mira", "Bram"] and "52 more" in board
    rest = names(t.get("more-rows")) + names(t.get("more-rows", page=2))
    assert names(board)[2:] + rest == [f"Guard {number}" for number in range(90)]
    assert names(t.get("more-rows", named="guard 77", page=2)) == ["Guard 77"]
