"""Foes, creatures and prepared fights (E8), and damage that calls for a save (E10)."""

import pytest

from rules import events as e
from rules.commands.foes import lacks_save
from rules.dice.source import NeedsRoll
from rules.rule_sets import RULE_SETS
from tests.rules.table import FOOD, Table

REFLEX = {"dc": 15, "save": "reflex"}


def party(rules="dnd5e"):
    t = Table(rules)
    t.add("Ana")
    t.add("Cy")
    return t


def fight(rules="dnd5e", **ghouls):
    t = party(rules)
    t.do("start_fight", order=["Ana", "Ghoul", "Cy"], foes=[{"name": "Ghoul", "count": 2, "health": 20, **ghouls}])
    return t


def places(t):
    """Each place in the order, with the names of its foes."""
    at_hand = t.game.cast.at_hand
    return {place.name: [at_hand[number].name for number in place.foes] for place in t.game.underway.fight.order}


def everyone(t):
    return [character.name for character in t.game.cast.everyone()]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_foes_share_a_place_that_is_skipped_when_all_are_dead(rules):
    t = fight(rules)
    t.do("damage", {"Ghoul 1:penalty": []}, patient="Ghoul 1", amount=7)
    assert (t["Ghoul 1"].wound_penalties, t["Ghoul 1"].penalty_offer) == (0, 0)
    t.do("damage", patient="Ghoul 1", amount=13)
    assert t.do("next_turn").underway.fight.current.name == "Ghoul"
    t.do("damage", patient="Ghoul 2", amount=20)
    assert [t.do("next_turn").underway.fight.current.name for _ in range(3)] == ["Cy", "Ana", "Cy"]


def test_names_that_are_taken_are_passed_over():
    t = party()
    t.add("Ghoul 2", npc=True)
    t.add("Rat", npc=True)
    foes = [{"name": "Ghoul", "count": 2, "health": 5}, {"name": "Rat", "health": 1}, {"name": "Bat", "health": 1}]
    t.do("start_fight", order=["Ghoul", "Rat", "Bat"], foes=foes)
    assert places(t) == {"Ghoul": ["Ghoul 1", "Ghoul 3"], "Rat": ["Rat 1"], "Bat": ["Bat"]}


def test_foes_of_one_name_may_hold_two_places():
    t = party()
    foes = [{"name": "Ghoul", "health": 5}, {"name": "Ghoul", "place": "Ghoul (2)", "count": 2, "health": 5}]
    t.do("start_fight", order=["Ghoul", "Ana", "Ghoul (2)"], foes=foes)
    assert places(t) == {"Ghoul": ["Ghoul 1"], "Ana": [], "Ghoul (2)": ["Ghoul 2", "Ghoul 3"]}


@pytest.mark.parametrize(
    "foes",
    [
        [{"name": "Ogre", "health": 5}],
        [{"name": "Ghoul"}],
        [{"name": "Ghoul", "health": 0}],
        [{"name": "Ghoul", "health": "lots"}],
        [{"name": "Ghoul", "health": 5, "venom": "Spit"}],
        [{"name": "Ghoul", "health": 5, "saves": {"luck": 2}}],
        [{"name": "Ghoul", "health": 5, "count": 201}],
        [{"name": "Ghoul", "health": 5, "count": 101}] * 2,
        [{"name": "Ana", "health": 5}],
    ],
)
def test_foes_that_make_no_sense_are_refused(foes):
    party().refused("invalid", "start_fight", order=["Ana", "Ghoul"], foes=foes)


def test_reinforcements_join_their_fellows_or_stand_apart_and_count_toward_the_limit():
    t = fight()
    t.do("edit_fight", order=["Ana", "Ghoul", "Cy"], initiative={"Ana": 18, "Ghoul": 12, "Cy": 3})
    t.do("join_fight", name="ghoul", foe={"health": 9})
    t.do("join_fight", name="Ghoul", initiative=7, foe={"health": 9})
    assert list(places(t).items())[1:3] == [("Ghoul", ["Ghoul 1", "Ghoul 2", "Ghoul 3"]), ("Ghoul (2)", ["Ghoul 4"])]
    t.refused("invalid", "join_fight", name="Rat", foe={"health": 1, "count": 197})
    t.do("join_fight", name="Rat", foe={"health": 1, "count": 196})


def test_a_bare_name_is_given_health_and_keeps_its_turn():
    t = party()
    t.do("start_fight", order=["2 wolves", "Ogre", "Ana"])
    t.do("set_condition", patient="Ana", condition="prone", duration="1 round")
    wolves = {"name": "Wolf", "instead_of": "2 wolves", "foe": {"count": 2, "health": 11}}
    t.do("reinforce", joining=[wolves, {"name": "Ogre", "foe": {"health": 59}}, {"name": "Cy"}])
    assert places(t) == {"Wolf": ["Wolf 1", "Wolf 2"], "Ogre": ["Ogre"], "Ana": [], "Cy": []}
    assert (t.game.underway.fight.turn, t.events(e.TurnBegan)) == (0, [])
    t.advance("1 round")
    assert t.conditions("Ana") == {}


def test_a_change_of_order_keeps_foes_together_unless_one_is_named():
    t = fight()
    t.do("leave_fight", name="Ghoul")
    t.do("join_fight", name="Ghoul")
    assert places(t) == {"Ana": [], "Cy": [], "Ghoul": ["Ghoul 1", "Ghoul 2"]}
    t.do("edit_fight", order=["Ana", "Ghoul 2", "Cy", "Ghoul"])
    assert places(t) == {"Ana": [], "Ghoul 2": ["Ghoul 2"], "Cy": [], "Ghoul": ["Ghoul 1"]}
    t.do("remove_character", patient="Ghoul 1")
    assert list(places(t)) == ["Ana", "Ghoul 2", "Cy"]


@pytest.mark.parametrize("ending", [{"do": "end_fight"}, {"do": "advance", "by": "1 minute"}, {"do": "camp"}])
def test_whatever_ends_a_fight_keeps_the_marked_and_the_unconscious(ending):
    t = fight(count=4, hidden=True)
    t.do("damage", patient="Ghoul 1", amount=20)
    t.do("keep_foes", foes=["Ghoul 1"])
    t.do("damage", patient="Ghoul 2", amount=20, nonlethal=True)
    t.play(ending)
    assert everyone(t) == ["Ana", "Cy", "Ghoul 1", "Ghoul 2"]
    assert (t["Ghoul 2"].foe, t["Ghoul 2"].npc, t.game.underway.unseen_foes) == (None, True, ["Ghoul"])


@pytest.mark.parametrize("ending", [{"do": "end_fight"}, {"do": "advance", "by": "1 minute"}, {"do": "camp"}])
def test_whatever_ends_a_fight_can_name_those_to_keep(ending):
    t = fight(count=3)
    t.play(ending | {"keep": ["Ghoul 2"]})
    assert everyone(t) == ["Ana", "Cy", "Ghoul 2"]


def test_only_foes_can_be_kept_or_named_as_a_source():
    t = fight()
    t.refused("invalid", "end_fight", keep=["Ana"])
    t.refused("invalid", "damage", patient="Cy", amount=1, by="Ana")
    t.refused("invalid", "damage", patient="Cy", amount=1, by="Nobody")


def test_a_foes_blow_names_it_and_carries_its_venom_to_each_patient():
    t = fight("standard", venom=FOOD)
    dice = {"Ana:save": [15], "Cy:save": [14], f"{FOOD}:transmission": []}
    t.do("damage", dice, patients=["Ana", "Cy"], amount=4, by="Ghoul 2", save=REFLEX | {"on_success": "none"})
    assert (t.ailments("Ana"), t.ailments("Cy"), t["Cy"].harms[0].cause) == ([FOOD], [FOOD], "Ghoul 2")


def test_a_foe_is_laid_over_its_creature_and_can_be_saved_as_one():
    t = party()
    t.do("add_creature", name="Spider", health="2d8", initiative=3, saves={"dex": 3}, venom="fen viper bite")
    foes = [{"name": "Spider", "saves": {"wis": 1}, "resistances": ["cold"], "roll_initiative": True}]
    dice = {"Spider:health": [4, 5], "Spider:initiative": [9]}
    t.do("start_fight", dice, order=["Ana", "Cy", "Spider"], initiative={"Ana": 13, "Cy": 11}, foes=foes)
    assert (list(places(t)), t["Spider"].max_health) == (["Ana", "Spider", "Cy"], 9)
    t.do("save_creature", foe="Spider", name="Ice Spider")
    saved = t.game.library.creatures[t.game.library.creature_number("Ice Spider")]
    assert (saved.health, saved.venom, list(saved.resistances)) == ("2d8", "Fen Viper Bite", ["cold"])
    assert (saved.saves["dexterity"], saved.saves["wisdom"]) == (3, 1)


def test_a_prepared_fight_starts_with_the_party_and_follows_a_renamed_creature():
    t = party("pf2e")
    t.do("add_creature", name="Ghoul", health=20, fortitude=4)
    t.refused("invalid", "prepare_fight", name="Crypt", foes=[{"name": "Wight"}])
    t.do("prepare_fight", name="Crypt", foes=[{"name": "Ghoul", "count": 2}], initiative={"Ghoul": 15})
    t.do("edit_creature", name="Ghoul", new_name="Ghast")
    t.do("start_fight", prepared="crypt", initiative={"Ana": 9, "Cy": 2})
    assert places(t) == {"Ghast": ["Ghast 1", "Ghast 2"], "Ana": [], "Cy": []}
    assert t["Ghast 2"].fortitude == 4
    t.do("forget_fight", name="Crypt")
    assert t.game.library.fights == {}


@pytest.mark.parametrize("rules", ["dnd5e", "pf2e"])
def test_a_save_can_be_given_when_it_is_first_needed(rules):
    t = fight(rules)
    assert lacks_save(t.game, t["Ghoul 2"], "reflex") and not lacks_save(t.game, t["Ana"], "reflex")
    t.do("damage", {"Ghoul 1:save": [12]}, patient="Ghoul 1", amount=8, save=REFLEX, foe_saves={"Ghoul 1": 3})
    assert t["Ghoul 1"].health == 16
    assert not lacks_save(t.game, t["Ghoul 2"], "reflex") and lacks_save(t.game, t["Ghoul 2"], "will")


def test_dice_for_a_save_are_rolled_once_and_each_part_is_halved_before_resistance():
    t = fight(resistances=["fire"])
    parts = [{"roll": "2d6", "type": "fire"}, {"amount": 3, "type": "cold"}]
    dice = {"Ana:damage": [6, 5], "Ana:save": [15], "Ghoul 1:save": [15], "Ghoul 2:save": [2], "Ghoul 1:damage": []}
    t.do("damage", dice, patients=["Ghoul 1", "Ghoul 2", "Ana"], parts=parts, save=REFLEX)
    assert [t[name].health for name in ("Ana", "Ghoul 1", "Ghoul 2")] == [24, 17, 12]


def test_a_critical_failure_doubles_it_as_a_critical_hit():
    t = party("pf2e")
    t.do("damage", {"Cy:save": [5]}, patient="Cy", amount=15, save=REFLEX)
    assert t.sheet("Cy", "status", "dying") == ("dying", 2)


def test_everyones_real_dice_are_asked_for_together():
    t = party()
    t.edit("Ana", own_dice=True)
    t.edit("Cy", own_dice=True)
    with pytest.raises(NeedsRoll) as waiting:
        t.do("damage", patients=["Ana", "Cy"], amount=9, save=REFLEX)
    assert [need.key for need in waiting.value.needs] == ["Ana:save", "Cy:save"]


def test_a_save_needs_a_d20_and_one_of_the_games_saves():
    party("pool").refused("invalid", "damage", patient="Cy", amount=9, save=REFLEX)
    party("pf2e").refused("invalid", "damage", patient="Cy", amount=9, save={"dc": 15, "save": "charisma"})
