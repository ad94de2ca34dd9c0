import pytest

from rules.refusal import Refusal
from tests.ailments.importers.dnd5e.files import actor, effect, foundry_class, from_foundry, held, item, spell
from tests.ailments.importers.files import picked

ADD, CAP, RAISE, SET = 2, 3, 4, 5
ALL_SAVES = ("system.bonuses.abilities.save", ADD, "+1")


def test_totals_are_added_up():
    entry = from_foundry(actor())
    assert picked(entry, "level", "max_health", "constitution", "medicine_bonus") == (3, 24, 2, 5)
    assert list(entry.fields["saves"].values()) == [0, 1, 2, -1, 5, 3]
    assert (entry.fields["hit_dice"], entry.notes) == ({"d8": 3}, [])


def test_the_layout_before_version_2():
    cleric = {
        "type": "class",
        "name": "Cleric",
        "data": {"levels": 3, "hitDice": "d8", "hitDiceUsed": 1, "spellcasting": "full"},
    }
    cure = {
        "type": "spell",
        "name": "Cure Wounds",
        "data": {"level": 1, "preparation": {"mode": "prepared", "prepared": True}},
    }
    old = actor(attributes={"hp": {"max": 30, "value": 11}, "spellcasting": "wis"})
    entry = from_foundry({"type": "character", "name": "Odile", "data": old["system"], "items": [cleric, cure]})
    assert picked(entry, "max_health", "health", "hit_dice_left") == (30, 11, {"d8": 2})
    assert held(entry) == [("Cure Wounds", 1, 3, "Level 1 slots"), ("Cure Wounds", 2, 3, "Level 2 slots")]


def test_effects_apply_in_foundrys_order_and_may_be_formulas():
    belt = effect(("system.abilities.con.value", CAP, "17"), ("system.abilities.con.value", ADD, "6"))
    tough = effect(("system.attributes.hp.bonuses.overall", ADD, "2 * @classes.cleric.levels"))
    entry = from_foundry(actor(item("equipment", "Belt", [belt], equipped=True), item("feat", "Hardy", [tough])))
    assert picked(entry, "constitution", "max_health") == (3, 33)


@pytest.mark.parametrize(
    ("system", "more", "bonus"),
    [
        ({"equipped": True, "attunement": "required", "attuned": True}, {}, 1),
        ({"equipped": True, "attunement": 2}, {}, 1),
        ({"equipped": True, "attunement": "required", "attuned": False}, {}, 0),
        ({"equipped": True, "attunement": 1}, {}, 0),
        ({"equipped": False}, {}, 0),
        ({}, {"disabled": True}, 0),
        ({}, {"transfer": False}, 0),
        ({}, {"type": "enchantment"}, 0),
    ],
)
def test_only_an_item_in_use_counts(system, more, bonus):
    entry = from_foundry(actor(item("equipment", "Cloak", [effect(ALL_SAVES, **more)], **system)))
    assert entry.fields["saves"]["strength"] == bonus


def test_an_effect_that_old_foundry_copied_to_the_actor_counts_once():
    document = actor(item("equipment", "Cloak", [effect(ALL_SAVES)]))
    document["effects"] = [effect(ALL_SAVES, origin="Actor.abc.Item.Cloak")]
    assert from_foundry(document).fields["saves"]["strength"] == 1


def test_auras_spells_and_dice_are_left_out_with_a_note():
    dice = effect(("system.bonuses.abilities.save", ADD, "1d4"))
    document = actor(item("feat", "Aura of Protection", [effect(ALL_SAVES)]), item("feat", "Luck", [dice]))
    document["effects"] = [effect(ALL_SAVES, name="Blessed", duration={"seconds": 60})]
    entry = from_foundry(document)
    assert entry.fields["saves"]["strength"] == 0
    assert all(word in " ".join(entry.notes) for word in ("Aura of Protection", "Blessed", "1d4"))


def test_flags_give_proficiencies():
    flags = effect(("flags.dnd5e.jackOfAllTrades", SET, "true"), ("flags.dnd5e.diamondSoul", SET, "1"))
    entry = from_foundry(actor(item("feat", "Gifts", [flags]), skills={"med": {"value": 0}}))
    assert (entry.fields["medicine_bonus"], entry.fields["saves"]["constitution"]) == (4, 4)


def test_defences():
    traits = {
        "dr": {"value": ["cold"], "custom": "Fire; sarcasm"},
        "dv": {"value": ["radiant"]},
        "ci": {"value": ["diseased"]},
    }
    blood = item("feat", "Dwarven Resilience", [effect(("system.traits.dr.value", ADD, "poison"))])
    entry = from_foundry(actor(blood, traits=traits))
    assert picked(entry, "resistances", "weaknesses", "immunities") == (
        ["cold", "fire", "poison"],
        ["radiant"],
        ["disease"],
    )
    assert entry.fields["wards"] == [{"against": ["poison"], "advantage": 1}]
    assert "sarcasm" in entry.notes[0]


def test_spells_that_are_not_held_get_a_note():
    scroll = spell("Revivify", 3) | {"flags": {"dnd5e": {"cachedFor": ".Item.Scroll.Activity.x"}}}
    prayer = spell("Soft Rain", activities={"a": {"type": "heal"}})
    entry = from_foundry(actor(spell("Healing Word", prepared=0), prayer, scroll, item("consumable", "Scroll")))
    assert held(entry) == []
    assert entry.notes == [
        "Healing that was seen and not understood: Soft Rain, Revivify (from Scroll).",
        "Not prepared, and left out: Healing Word.",
    ]


def test_a_warlock_casts_from_pact_slots():
    warlock = foundry_class("Warlock", 5, progression="pact", ability="cha")
    entry = from_foundry(actor(warlock, spell("Cure Wounds", method="pact", sourceClass="warlock")))
    assert held(entry) == [("Cure Wounds", 3, 1, "Pact slots")]
    assert entry.fields["stocks"] == {"Pact slots": {"left": 1, "max": 2, "refills": "short_rest"}}


def test_a_fighter_and_paladin_with_a_pack():
    entry = from_foundry(
        actor(
            foundry_class("Fighter", 2, "d10", "none"),
            foundry_class("Paladin", 3, "d10", "half", first=False),
            item("feat", "Second Wind", uses={"max": "1", "value": 0, "per": "sr"}),
            item("feat", "Lay on Hands", uses={"max": "5 * @classes.paladin.levels", "spent": 4}),
            item("consumable", "Greater Healing Potion", quantity=2),
            item("consumable", "Healer’s Kit", quantity=2, uses={"max": "10", "spent": 3}),
        )
    )
    assert picked(entry, "max_health", "hit_dice") == (44, {"d10": 5})
    assert {name: stock["left"] for name, stock in entry.fields["stocks"].items()} == {
        "Second Wind": 0, "Lay on Hands": 11, "Potion of Healing (Greater)": 2, "Healer's Kit": 17,
    }  # fmt: skip
    assert {("Second Wind", "Second Wind", "1d10+2"), ("Lay on Hands (Purify)", "Lay on Hands", 5)} < set(held(entry))


def test_a_creature():
    ogre = actor(attributes={"hp": {"max": 52, "formula": "7d10 + 14"}}, details={"cr": 5}) | {
        "type": "npc",
        "items": [],
    }
    assert picked(from_foundry(ogre), "npc", "max_health", "hit_dice", "medicine_bonus") == (True, 52, {"d10": 7}, 6)


def test_hit_points_that_cannot_be_worked_out_are_asked_for():
    assert "max_health" in from_foundry(actor() | {"items": []}).asks


def test_a_missing_score_is_named():
    with pytest.raises(Refusal, match=r"abilities\.str\.value is missing"):
        from_foundry(actor(abilities={}))


@pytest.mark.parametrize(("change", "total"), [({"mode": 0}, 2), ({"type": "add"}, 2), ({"type": "subtract"}, -2)])
def test_bonuses_add_up_however_they_are_marked(change, total):
    boon = effect() | {"changes": [{"key": "data.bonuses.abilities.save", "value": "+1"} | change]}
    worn = [item("equipment", name, [boon], equipped=True) for name in ("Ring", "Cloak")]
    assert from_foundry(actor(*worn)).fields["saves"]["strength"] == total


def test_a_copied_effect_that_has_lost_its_item_counts_once():
    boon = effect(("system.bonuses.abilities.save", ADD, "+1"))
    document = actor(item("equipment", "Ring", [boon])) | {"effects": [boon | {"origin": "Actor.a.Item.gone"}]}
    assert from_foundry(document).fields["saves"]["strength"] == 1


def test_a_blank_number_is_an_absent_one():
    assert from_foundry(actor(attributes={"hp": {"max": ""}})).fields["max_health"] == 24


def test_uses_kept_among_the_resources():
    resources = {"primary": {"label": "Lay on Hands", "value": 4, "max": 15}}
    entry = from_foundry(actor(foundry_class("Paladin"), item("feat", "Lay on Hands"), resources=resources))
    assert entry.fields["stocks"]["Lay on Hands"] == {"left": 4, "max": 15, "refills": "long_rest"}
