import pytest

from rules.refusal import Refusal
from tests.ailments.importers.dnd5e.files import (
    ITEM,
    OPTION,
    beyond_class,
    carried,
    export,
    from_beyond,
    held,
    modifier,
)
from tests.ailments.importers.files import picked


def stat(value):
    return [{"id": 3, "value": value}]


def test_totals_are_added_up_with_or_without_the_envelope():
    document = export(removedHitPoints=5, conditions=[{"id": 4, "level": 2}])
    entry = from_beyond(document)
    assert picked(entry, "level", "max_health", "health", "medicine_bonus", "exhaustion") == (3, 24, 19, 5, 2)
    assert from_beyond(document["data"]) == entry == from_beyond({"character": document["data"]})


@pytest.mark.parametrize(
    ("modifiers", "changes", "constitution"),
    [
        ([modifier("bonus", "constitution-score", 10)], {}, 5),
        ([modifier("bonus", "constitution-score", 10), modifier("bonus", "ability-score-maximum", 2, statId=3)], {}, 6),
        ([modifier("bonus", "constitution-score", 10, restriction="to a maximum of 24")], {}, 7),
        ([modifier("bonus", "constitution-score", 10)], {"bonusStats": stat(2)}, 6),
        ([modifier("set", "constitution-score", 19)], {}, 4),
        ([modifier("set", "constitution-score", 12)], {}, 2),
        ([modifier("set", "constitution-score", 19)], {"overrideStats": stat(8)}, -1),
    ],
)
def test_scores(modifiers, changes, constitution):
    assert from_beyond(export({"feat": modifiers}, **changes)).fields["constitution"] == constitution


def test_a_backgrounds_increases_replace_only_the_species_first_ones():
    first = {"categories": [{"tagName": "__INITIAL_ASI"}]}
    traits = [{"id": 1} | first, {"id": 2}, {"id": 3, "requiredLevel": 5}]
    species = {
        "race": {"racialTraits": [{"definition": trait | {"entityTypeId": 7}} for trait in traits]},
        "options": {"race": [modifier("", "", of=1, of_type=7) | {"definition": {"id": 9, "entityTypeId": OPTION}}]},
    }
    givers = [(1, 7), (9, OPTION), (2, 7), (3, 7)]
    modifiers = {"race": [modifier("bonus", "constitution-score", 2, of, of_type) for of, of_type in givers]}
    assert from_beyond(export(modifiers, **species)).fields["constitution"] == 5
    assert from_beyond(export(modifiers, feats=[{"definition": first}], **species)).fields["constitution"] == 3


@pytest.mark.parametrize(("kind", "most"), [(1, 8 + 5 + 5 + 4 + 4 + 10), (2, 99 + 10)])
def test_fixed_hit_points_ignore_old_rolls(kind, most):
    classes = [beyond_class("Wizard", 2, 6, first=False), beyond_class()]
    document = export(classes=classes, baseHitPoints=99, preferences={"hitPointType": kind})
    assert from_beyond(document).fields["max_health"] == most


def test_a_flat_bonus_to_hit_points_counts_and_healing_does_not():
    heals = modifier("bonus", "hit-points", fixedValue=2, dice={"diceCount": 2})
    assert from_beyond(export({"race": [modifier("bonus", "hit-points", 5), heals]})).fields["max_health"] == 29


def test_what_an_item_gives_for_a_time_is_left_out():
    timed = {"of": 1, "of_type": ITEM, "duration": {"durationInterval": 1, "durationUnit": "Hour"}}
    modifiers = [modifier("resistance", "fire", **timed), modifier("set", "constitution-score", 21, **timed)]
    entry = from_beyond(export({"item": modifiers}, inventory=[carried("Ember Charm")]))
    assert picked(entry, "resistances", "constitution") == ([], 2)
    assert "resistance to fire (Ember Charm)" in entry.notes[0]


def test_immunity_to_disease_added_by_hand():
    entry = from_beyond(export(customDefenseAdjustments=[{"type": 1, "adjustmentId": 16}]))
    assert entry.fields["immunities"] == ["disease"]


def test_a_second_class_gives_no_saves_and_only_its_own_levels():
    second = beyond_class("Sorcerer", 2, 6, [(1, "Proficiencies", 1), (2, "Scales", 1), (3, "Later", 9)], first=False)
    modifiers = [
        modifier("proficiency", "constitution-saving-throws", of=1, availableToMulticlass=False),
        modifier("bonus", "hit-points-per-level", 1, of=77, of_type=OPTION),
        modifier("resistance", "fire", of=3),
    ]
    options = {"class": [modifier("", "", of=2) | {"definition": {"id": 77, "entityTypeId": OPTION}}]}
    entry = from_beyond(export({"class": modifiers}, classes=[beyond_class(), second], options=options))
    assert picked(entry, "max_health", "hit_dice", "resistances") == (30, {"d8": 3, "d6": 2}, [])
    assert entry.fields["saves"]["constitution"] == 2


@pytest.mark.parametrize(
    ("thing", "bonus"),
    [
        (carried("Ring", attuned=True, canAttune=True), 1),
        (carried("Ring", canAttune=True), 0),
        (carried("Ring", equipped=False), 0),
        (carried("Draught", canEquip=False, isConsumable=True), 0),
    ],
)
def test_only_an_item_in_use_counts(thing, bonus):
    document = export({"item": [modifier("bonus", "saving-throws", 1, of=1, of_type=ITEM)]}, inventory=[thing])
    assert from_beyond(document).fields["saves"]["strength"] == bonus


def test_what_the_player_typed():
    typed = [(39, 3, 2), (41, 3, 3), (38, 1, 9), (26, 13, 4), (24, 13, 1), (24, 3, 50)]
    values = [{"typeId": kind, "valueId": str(about), "value": value} for kind, about, value in typed]
    entry = from_beyond(export(characterValues=values, customDefenseAdjustments=[{"type": 2, "adjustmentId": 6}]))
    assert (entry.fields["saves"]["constitution"], entry.fields["saves"]["strength"]) == (6, 9)
    assert picked(entry, "medicine_bonus", "resistances") == (8, ["poison"])


def test_what_does_not_always_apply_gets_a_note():
    modifiers = [
        modifier("bonus", "saving-throws", of=1, statId=6),
        modifier("resistance", "slashing", restriction="While raging"),
        modifier("advantage", "saving-throws", restriction="Against Poison"),
    ]
    entry = from_beyond(export({"class": modifiers}, classes=[beyond_class(features=[(1, "Aura of Protection", 1)])]))
    assert (entry.fields["saves"]["strength"], entry.fields["resistances"]) == (0, [])
    assert entry.fields["wards"] == [{"against": ["poison"], "advantage": 1}]
    assert "Aura of Protection, resistance to slashing (While raging)" in entry.notes[0]


def test_spells_slots_and_potions():
    spells = [
        {"definition": {"name": "Healing Word", "level": 1}, "prepared": True},
        {"definition": {"name": "Cure Wounds", "level": 1}, "prepared": False},
        {"definition": {"name": "Spare the Dying", "level": 0}},
        {"definition": {"name": "Soft Rain", "level": 1, "tags": ["Healing"]}, "prepared": True},
    ]
    entry = from_beyond(
        export(
            classSpells=[{"characterClassId": 8, "spells": spells}],
            spellSlots=[{"level": 1, "used": 3}],
            inventory=[carried("Potion of Healing", quantity=2), carried("Potion of Healing")],
        )
    )
    assert held(entry)[:3] == [
        ("Healing Word", 1, 3, "Level 1 slots"), ("Healing Word", 2, 3, "Level 2 slots"), ("Spare the Dying",),
    ]  # fmt: skip
    assert entry.fields["stocks"]["Level 1 slots"] == {"left": 1, "max": 4, "refills": "long_rest"}
    assert entry.fields["stocks"]["Potion of Healing"] == {"left": 3}
    assert entry.notes == [
        "Healing that was seen and not understood: Soft Rain.",
        "Not prepared, and left out: Cure Wounds.",
    ]


def test_a_life_cleric_has_the_domains_spells_and_heals_more():
    cleric = beyond_class(features=[(1, "Disciple of Life", 1)], subclassDefinition={"name": "Life Domain"})
    assert [one[:3] for one in held(from_beyond(export(classes=[cleric])))] == [
        ("Cure Wounds", 1, 6), ("Cure Wounds", 2, 7), ("Lesser Restoration", 2, 3),
    ]  # fmt: skip


@pytest.mark.parametrize(("levels", "slots"), [([1], 0), ([2], 2), ([5], 4), ([3, 3], 3)])
def test_half_casters_slots(levels, slots):
    classes = [beyond_class("Ranger", level, divisor=2) for level in levels]
    spells = {"feat": [{"definition": {"name": "Cure Wounds"}, "usesSpellSlot": True}]}
    stocks = from_beyond(export(classes=classes, spells=spells)).fields.get("stocks", {})
    assert stocks.get("Level 1 slots", {"max": 0})["max"] == slots


def test_lay_on_hands():
    actions = {"class": [{"name": "Lay on Hands Pool", "limitedUse": {"maxUses": 15, "numberUsed": 6, "resetType": 2}}]}
    assert from_beyond(export(actions=actions)).fields["stocks"] == {
        "Lay on Hands": {"left": 9, "max": 15, "refills": "long_rest"}
    }


def test_a_private_character():
    with pytest.raises(Refusal, match="Make the character public"):
        from_beyond({"success": False, "message": "Unauthorized", "data": {"errorCode": "x"}})
