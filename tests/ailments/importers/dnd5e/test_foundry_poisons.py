import json

import pytest

from ailments.importers import read
from rules.refusal import Refusal
from tests.ailments.importers.dnd5e.files import actor, item
from tests.ailments.importers.files import picked

LINKED = (
    "<p>[[/attack extended]]. [[/damage average extended]].</p><p>Constitution Saving Throw: DC "
    "[[lookup @save.dc.value activity=b]].</p><p>Failure: [[/damage average activity=b]] damage, and the target has "
    "the &amp;Reference[Poisoned apply=false] condition for [[/r 1d4]] hours.</p>"
)
EFFECT = {"damage": "2d6", "damage_type": "poison", "conditions": {"poisoned": 1}, "lasts": "1d4 hours"}


def described(kind, name, text, **dc):
    damage = {"onSave": "half", "parts": [{"number": 2, "denomination": 6, "types": ["poison"]}]}
    activities = {"a": {"type": "attack"}, "b": {"type": "save", "save": {"dc": dc}, "damage": damage}}
    return item(kind, name, description={"value": text}, activities=activities)


def reading(document):
    return read(json.dumps(document).encode(), "", "dnd5e")


@pytest.mark.parametrize("save", ["[[/save con 13]] saving throw", "[[/save ability=con dc=13 format=long]]"])
def test_an_item(save):
    text = f"<p>It must succeed on a {save} or take [[/damage 2d6 type=poison]] and be poisoned for 1d4 hours.</p>"
    (entry,) = reading(described("consumable", "Murk", text)).ailments
    assert picked(entry, "name", "dc", "save", "effect") == ("Murk", 13, "constitution", EFFECT)


def test_a_creature_brings_its_venom_and_not_its_shove():
    bite = described("weapon", "Bite", LINKED, calculation="con")
    shove = described("feat", "Shove", "It must succeed on a DC 11 Strength saving throw or be knocked prone.")
    found = reading(actor(bite, shove, described("weapon", "Claw", "Hit: 3 damage.")) | {"type": "npc"})
    assert [picked(entry, "name", "dc", "effect") for entry in found.ailments] == [("Odile Bite", 12, EFFECT)]
    assert len(found.characters) == 1


def test_a_dc_that_needs_the_items_owner_is_asked_for():
    (entry,) = reading(described("weapon", "Bite", LINKED, calculation="con")).ailments
    assert list(entry.asks) == ["dc"]


def test_half_damage_by_a_link():
    text = LINKED + "<p>Success: [[lookup @damage.onSave capitalize activity=b]] damage.</p>"
    (entry,) = reading(described("weapon", "Bite", text, formula="14")).ailments
    assert picked(entry, "dc", "effect") == (14, EFFECT | {"half_on_success": True})


def test_an_item_with_no_save():
    with pytest.raises(Refusal, match="Rope holds no character"):
        reading(described("loot", "Rope", "Long."))
