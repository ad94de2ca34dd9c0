"""A curly apostrophe is a straight one."""

import pytest

from rules.refusal import Refusal
from tests.patients.stored import Stored

STRAIGHT, CURLY = "D'Arcy", "D’Arcy"
ROT = {"kind": "disease", "dc": 10, "stages": [{"duration": "1 day"}]}


@pytest.fixture
def t(user, gm_client):
    return Stored(user, gm_client)


@pytest.mark.parametrize(("saved", "typed"), [(STRAIGHT, CURLY), (CURLY, STRAIGHT), (CURLY, "d‘arcy")])
def test_either_spelling_is_the_same_name(t, saved, typed):
    t.do("add_character", name=saved, max_health=20)
    t.do("add_crowd", name=f"{saved} kin", count=2, max_health=20)
    t.do("add_ailment", name=f"{saved} rot", **ROT)
    t.do("damage", patients=[saved, typed, f"{typed} kin 2"], amount=3)
    assert [one.health for one in t.game.cast.everyone()] == [17, 20, 17]
    t.do("expose", patient=typed, ailment=f"{typed} rot", dice={f"{typed}:save": [1]})
    assert len(t[saved].cases) == 1
    for command, fields in (
        ("add_character", {"name": typed, "max_health": 9}),
        ("add_character", {"name": f"{typed} kin 1", "max_health": 9}),
        ("add_ailment", {"name": f"{typed} rot", **ROT}),
    ):
        with pytest.raises(Refusal, match="already"):
            t.do(command, **fields)
