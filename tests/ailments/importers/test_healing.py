"""The spells, potions, defences and feats of Pathfinder's characters."""

import pytest

from tests.ailments.importers.files import actor, character, item, pathbuilder, picked


def held(entry, remedy):
    """For each way to use it: the rank, the stock and what is left of that."""
    ways = (one for one in entry.fields.get("remedies", ()) if one["remedy"] == remedy)
    return [(one.get("rank"), one["stock"], entry.fields["stocks"][one["stock"]]["left"]) for one in ways]


def caster(way, name="Spells", **slots):
    return item("spellcastingEntry", name, prepared={"value": way}, slots=slots) | {"_id": name}


def spell(slug, of="Spells", traits=(), **location):
    about = {"slug": slug, "level": {"value": 1}, "location": {"value": of} | location, "traits": {"value": traits}}
    return item("spell", f"Translated {slug}", **about) | {"_id": f"{of} {slug}"}


def listed(name, way, per_day, spells, **more):
    lists = [{"spellLevel": rank, "list": names} for rank, names in spells.items()]
    return {"name": name, "spellcastingType": way, "perDay": per_day, "spells": lists} | more


def test_foundrys_prepared_spells_and_font():
    own = caster(
        "prepared", slot2={"max": 3, "prepared": [{"id": "Spells heal", "expended": True}, {"id": "Spells heal"}]}
    )
    font = caster("prepared", "Divine Font", slot3={"max": 5, "prepared": {"0": {"id": "Divine Font heal"}}})
    entry = character(actor(own, font, spell("heal"), spell("heal", "Divine Font"), spell("soothe")))
    assert held(entry, "Heal") == held(entry, "Heal (Burst)") == [(2, "Heal (rank 2)", 1), (3, "Healing Font", 1)]
    assert entry.fields["stocks"]["Heal (rank 2)"] == {"left": 1, "max": 2, "refills": "long_rest"}
    assert entry.notes == ["Not prepared, and left out: Soothe."]


@pytest.mark.parametrize(
    ("location", "ranks"), [({}, [1]), ({"heightenedLevel": 2}, [2]), ({"signature": True}, [1, 2])]
)
def test_foundrys_spontaneous_spells(location, ranks):
    slots = caster("spontaneous", slot1={"value": 1, "max": 3}, slot2={"value": 2, "max": 2}, slot3={"max": 0})
    entry = character(actor(slots, spell("soothe", **location)))
    assert held(entry, "Soothe") == [(rank, f"Rank {rank} slots", rank) for rank in ranks]


def test_foundrys_focus_pool_is_counted():
    spells = [spell("lay-on-hands", traits=["focus"]), spell("mend-soul", traits=["focus", "healing"])]
    entry = character(actor(caster("focus"), *spells, resources={"focus": {"value": 1}}))
    assert held(entry, "Lay on Hands") == [(3, "Focus points", 1)]
    assert entry.fields["stocks"]["Focus points"] == {"left": 1, "max": 2, "refills": "10 minutes"}
    assert entry.notes == ["Healing that was seen and not understood: Translated mend-soul."]


def test_foundrys_potions_and_wands():
    potion = item("consumable", "Poção", slug="healing-potion-lesser", quantity=2)
    wand = item("consumable", "Wand", category="wand", uses={"value": 0}, spell=spell("heal", heightenedLevel=2))
    entry = character(actor(potion, potion, wand, item("feat", "Healing Hands")))
    assert held(entry, "Healing Potion (Lesser)") == [(None, "Healing Potion (Lesser)", 4)]
    assert held(entry, "Heal") == [(2, "Wand", 0)]
    assert entry.fields["remedies"][1]["heals"] == "1d10+8"


def test_foundrys_defences():
    rules = [
        {"key": "Resistance", "type": "poison", "value": "floor(@actor.level/2)"},
        {"key": "Resistance", "type": ["poison", "negative"], "value": 1},
        {"key": "Resistance", "type": "slashing", "value": 3, "predicate": ["self:effect:rage"]},
        {"key": "Weakness", "type": "all-damage", "value": 5, "exceptions": ["force"]},
        {"key": "Immunity", "type": ["disease", "sleep"]},
    ]
    entry = character(
        actor(item("feat", "Hide", rules=rules), attributes={"weaknesses": [{"type": "cold", "value": 2}]})
    )
    assert picked(entry, "resistances", "weaknesses", "immunities") == (
        {"poison": 2, "void": 1}, {"cold": 2, "all": 5}, ["disease"],
    )  # fmt: skip
    assert all(words in " ".join(entry.notes) for words in ("(force)", "immunity to sleep", "a defence from Hide"))


def test_foundrys_current_hit_points():
    assert picked(character(actor(attributes={"hp": {"value": 20}})), "health", "max_health") == (20, 65)


def test_medical_feats():
    unknown = item("feat", "Leech Lore", prerequisites={"value": [{"value": "expert in Medicine"}]})
    entry = character(actor(unknown, item("feat", "Forensic Medicine Methodology"), item("feat", "Robust Health")))
    assert entry.fields["feats"] == ["forensic-medicine", "robust-health"]
    assert entry.notes == ["Medical feats that Leechbook doesn't run: Leech Lore."]
    entry = character(
        pathbuilder(feats=[["Mountain’s Stoutness"], ["Mortal Healing"]], specials=["Forensic Medicine Methodology"])
    )
    assert entry.fields["feats"] == ["forensic-medicine", "mountains-stoutness"]
    assert entry.notes == ["Medical feats that Leechbook doesn't run: Mortal Healing."]


def test_pathbuilders_casters():
    prepared = [{"spellLevel": 2, "list": ["Heal", "Heal"]}]
    casters = [
        listed("Cleric", "prepared", [5, 3, 2], {1: ["Heal"], 2: ["Cleanse Affliction"]}, prepared=prepared),
        listed("Cleric Font", "prepared", [0, 0, 4], {}),
        listed("Bard", "spontaneous", [2, 1], {1: ["Soothe", "Spirit Link"]}),
    ]
    entry = character(pathbuilder(spellCasters=casters, specials=["Healing Font"]))
    assert held(entry, "Heal") == [(2, "Heal (rank 2)", 2), (2, "Healing Font", 4)]
    assert held(entry, "Soothe") == [(1, "Rank 1 slots", 1)]
    assert entry.notes == [
        "Healing that was seen and not understood: Spirit Link.", "Not prepared, and left out: Cleanse Affliction.",
    ]  # fmt: skip


def test_pathbuilders_focus_pack_and_resistances():
    things = [["Minor Healing Potion", 2], ["Scroll of Heal (Rank 2)", 1], ["Staff of Healing", 1]]
    focus = {"divine": {"cha": {"focusSpells": ["Lay on Hands"]}}}
    entry = character(pathbuilder(equipment=things, focus=focus, focusPoints=2, resistances=["Fire 2"]))
    assert held(entry, "Lay on Hands") == [(2, "Focus points", 2)]
    assert held(entry, "Healing Potion (Minor)")[0][2] == 2 and held(entry, "Heal")[0][0] == 2
    assert entry.fields["resistances"] == {"fire": 2} and "Staff of Healing" in entry.notes[0]


def test_a_font_kept_as_spontaneous_slots_is_still_the_font():
    font = caster("spontaneous", "Divine Font", slot2={"value": 3, "max": 4})
    entry = character(actor(font, spell("heal", "Divine Font", heightenedLevel=2)))
    assert held(entry, "Heal") == [(2, "Healing Font", 3)]


def test_an_old_exports_focus_points_are_added_over_its_casters():
    casters = [listed(name, "", [0, 0], {1: ["Lay on Hands (Blessed One)"]}, focusPoints=1) for name in "AB"]
    assert character(pathbuilder(spellCasters=casters)).fields["stocks"]["Focus points"]["max"] == 2
