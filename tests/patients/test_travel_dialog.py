"""The Travel dialog opens on the journey before."""

import re

from tests.patients.stored import Stored


def test_it_remembers_its_hazard_and_who_stayed_behind_but_takes_a_newcomer(user, gm_client):
    t = Stored(user, gm_client).party()
    t.post("journey", days=1, characters="Mira", hazards="Forced March")
    t.do("add_character", name="Wren", max_health=9)
    page = t.get("journey")
    assert re.findall(r'name="characters" value="(\w+)"[^>]* checked', page) == ["Mira", "Wren"]
    assert re.findall(r'<option value="([^"]*)" selected', page) == ["Forced March"]
