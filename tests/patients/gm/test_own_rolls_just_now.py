"""Just now, where a summary stands for the lines."""

import re

from tests.patients.stored import Stored


def test_a_players_roll_is_told_beside_a_crowds_summary(user, gm_client):
    t = Stored(user, gm_client, "pool")
    t.do("add_character", name="Oda", max_health=20, own_dice=True)
    t.do("add_crowd", name="Miner", count=60, max_health=10)
    everyone = ["Oda", *(f"Miner {number}" for number in range(1, 61))]
    dice = {"Bubonic Plague:transmission": [{"hits": 1}], "Oda:resist": [{"hits": 3}]}
    t.do("expose", patients=everyone, ailment="Bubonic Plague", dice=dice)
    latest = t.get("board").partition('id="latest"')[2].partition("</section>")[0]
    assert re.search(r"Oda resists.*Miner crowd", latest, re.S)
