import pytest

from rules.events import LengthRolled, SaveMade
from tests.rules.table import Table

BOTH = pytest.mark.parametrize("rules", ["dnd5e", "dnd5e_2014"])
HOUR = 3600


def party(rules="dnd5e", hurt=0, **bram):
    t = Table(rules)
    t.add("Mira", medicine_bonus=3)
    t.add("Bram", 40, hurt, **{"constitution": 2, "hit_dice": {"d6": 2, "d10": 3}} | bram)
    return t


def marks(t):
    return t.game.rules.dying.marks(t["Bram"])


def dice_left(t):
    return t["Bram"].own["hit_dice_left"]


def exposed(t, faces, save="constitution"):
    """Whether a DC 12 save on these faces fails."""
    t.do("add_ailment", name="Fumes", kind="poison", dc=12, save=save, effect={"conditions": {"blinded": 1}})
    t.do("expose", {"Bram:save": faces}, patients=["Bram"], ailment="Fumes")
    return t.ailments("Bram") == ["Fumes"]


@pytest.mark.parametrize("face, bonus, fails", [(1, 11, False), (20, -9, True), (10, 2, False), (9, 2, True)])
def test_a_save_has_no_criticals(face, bonus, fails):
    assert exposed(party(saves={"con": bonus}), [face]) is fails


@pytest.mark.parametrize(
    "conditions, advantage, faces, stable",
    [
        ([], 3, [2, 7], True),
        (["poisoned"], 0, [2, 7], False),
        (["poisoned", "frightened"], 0, [7, 2], False),
        (["poisoned", "frightened"], 1, [7], True),
    ],
)
def test_advantage_and_disadvantage_never_stack(conditions, advantage, faces, stable):
    t = party(hurt=40)
    for condition in conditions:
        t.do("set_condition", patient="Mira", condition=condition, value=1)
    t.treat("first_aid", {"Mira:check": faces}, treat="stabilize", advantage=advantage)
    assert (t["Bram"].status == "stable") is stable


@pytest.mark.parametrize(
    "condition, save, faces",
    [("poisoned", "constitution", [12]), ("restrained", "constitution", [12]), ("restrained", "dexterity", [12, 13])],
)
def test_which_conditions_hinder_a_save(condition, save, faces):
    t = party()
    t.do("set_condition", patient="Bram", condition=condition, value=1)
    assert not exposed(t, faces, save)


@pytest.mark.parametrize("save", ["strength", "dexterity"])
def test_the_helpless_fail_two_saves_unrolled(save):
    t = party(saves={save: 30})
    t.do("set_condition", patient="Bram", condition="stunned", value=1)
    assert exposed(t, [], save) and t.rolled == []


@BOTH
@pytest.mark.parametrize("blow, temp, status", [(79, 0, "dying"), (80, 0, "dead"), (84, 5, "dying"), (85, 5, "dead")])
def test_what_is_left_of_a_blow_can_kill(rules, blow, temp, status):
    assert party(rules, blow, temp_health=temp)["Bram"].status == status


@BOTH
@pytest.mark.parametrize(
    "faces, status, health, left",
    [
        ([10, 9], "dying", 0, (1, 1)),
        ([1], "dying", 0, (0, 2)),
        ([9, 1], "dead", 0, (0, 0)),
        ([9, 9, 20], "alive", 1, (0, 0)),
        ([10, 9, 19, 2, 10], "stable", 0, (0, 0)),
    ],
)
def test_death_saves(rules, faces, status, health, left):
    t = party(rules, 40)
    t.advance(f"{len(faces)} rounds", {"Bram:recovery": faces}, through=True)
    assert (t["Bram"].status, t["Bram"].health, marks(t)) == (status, health, left)


@pytest.mark.parametrize(
    "blow, critical, status, left",
    [(1, False, "dying", (0, 1)), (1, True, "dying", (0, 2)), (40, False, "dead", (0, 0))],
)
@pytest.mark.parametrize("was_stable", [False, True])
def test_damage_at_0(blow, critical, status, left, was_stable):
    t = party(hurt=40)
    if was_stable:
        t.treat("first_aid", {"Mira:check": [7]}, treat="stabilize")
    t.hurt("Bram", blow, critical=critical)
    assert (t["Bram"].status, marks(t)) == (status, left)


def test_first_aid_can_be_repeated_and_the_stable_wake():
    t = party(hurt=40)
    t.treat("first_aid", {"Mira:check": [1]}, treat="stabilize")
    assert (t["Bram"].status, marks(t), t["Bram"].exhaustion) == ("dying", (0, 0), 0)
    t.treat("first_aid", {"Mira:check": [7], "Bram:duration": [3]}, treat="stabilize")
    assert [(event.seconds, event.dice[0].faces) for event in t.events(LengthRolled)] == [(3 * HOUR, [3])]
    t.advance("179 minutes")
    assert t["Bram"].status == "stable"
    t.advance("1 minute")
    assert t.sheet("Bram", "status", "health") == ("alive", 1)


@pytest.mark.parametrize("command, fields", [("advance", {"by": "1 hour"}), ("heal", {"patient": "Bram", "amount": 1})])
def test_knocked_out_until_an_hour_passes_or_healed(command, fields):
    t = party()
    t.hurt("Bram", 99, nonlethal=True)
    assert (t["Bram"].health, t.conditions("Bram")) == (1, {"unconscious": 1})
    t.do(command, **fields)
    assert t.conditions("Bram") == {}


def test_knocked_out_in_2014_is_stable():
    t = party("dnd5e_2014")
    t.hurt("Bram", 99, nonlethal=True)
    assert t.sheet("Bram", "status", "health") == ("stable", 0)


@pytest.mark.parametrize("blow, dc", [(3, 10), (23, 11), (90, 30)])
def test_damage_calls_for_a_concentration_save_and_falling_ends_it(blow, dc):
    t = party()
    t.edit("Bram", max_health=100)
    t.do("set_condition", patient="Bram", condition="concentrating", value=1)
    t.do("damage", {"Bram:save": [{"total": dc}]}, patient="Bram", amount=blow)
    assert [event.roll.target for event in t.events(SaveMade)] == [dc]
    assert t.conditions("Bram") == {"concentrating": 1}
    t.hurt("Bram", 100)
    assert not t.events(SaveMade) and t.conditions("Bram") == {}


def test_hit_dice_go_largest_first_and_stop_at_full():
    t = party(hurt=20)
    t.do("short_rest", {"Bram:healing": [10, 7]}, characters=["Bram"], hit_dice={"Bram": 5})
    assert (t.time, t["Bram"].health, dice_left(t)) == (HOUR, 40, {"d6": 2, "d10": 1})


@pytest.mark.parametrize("rules, healed", [("dnd5e", 1), ("dnd5e_2014", 0)])
def test_the_least_that_a_hit_die_heals(rules, healed):
    t = party(rules, 20, constitution=-3)
    t.do("short_rest", {"Bram:healing": [1]}, characters=["Bram"], hit_dice={"Bram": 1})
    assert t["Bram"].health == 20 + healed


@pytest.mark.parametrize(
    "command, fields", [("damage", {"patient": "Bram", "amount": 1}), ("start_fight", {"order": ["Bram", "Wolf"]})]
)
def test_damage_or_a_fight_ends_a_short_rest_and_not_a_long_one(command, fields):
    short, long = party(hurt=20), party(hurt=20)
    short.do("short_rest", characters=["Bram"], hit_dice={"Bram": 2}, wait=False)
    long.do("long_rest", characters=["Bram"], wait=False)
    for t in (short, long):
        t.do(command, **fields)
        t.advance("8 hours")
    assert short["Bram"].health <= 20 and dice_left(short) == {"d6": 2, "d10": 3} and long["Bram"].health == 40


@pytest.mark.parametrize("rules, left", [("dnd5e", {"d6": 2, "d10": 3}), ("dnd5e_2014", {"d6": 0, "d10": 2})])
def test_a_long_rest(rules, left):
    t = party(rules, 20, hit_dice_left={"d6": 0, "d10": 0})
    t.edit("Bram", exhaustion=2, temp_health=5)
    t.do("long_rest", characters=["Bram"])
    assert (*t.sheet("Bram", "health", "exhaustion", "temp_health"), dice_left(t)) == (40, 1, 0, left)
    t.advance("959 minutes")
    t.refused("cooldown", "long_rest", characters=["Bram"])
    t.advance("1 minute")
    t.do("long_rest", characters=["Bram"])


@pytest.mark.parametrize("rules, rest", [("dnd5e", "short_rest"), ("dnd5e", "long_rest"), ("dnd5e_2014", "long_rest")])
def test_no_rest_at_0(rules, rest):
    party(rules, 40).refused("not_applicable", rest, characters=["Bram"])


def test_a_short_rest_at_0_in_2014():
    t = party("dnd5e_2014", 40)
    t.treat("first_aid", {"Mira:check": [7], "Bram:duration": [4]}, treat="stabilize")
    t.do("short_rest", {"Bram:healing": [5]}, characters=["Bram"], hit_dice={"Bram": 1})
    assert t.sheet("Bram", "status", "health") == ("alive", 7)


@pytest.mark.parametrize(
    "rules, level, faces, left",
    [
        ("dnd5e", 2, [13], (0, 1)),
        ("dnd5e", 2, [14], (1, 0)),
        ("dnd5e_2014", 2, [10], (1, 0)),
        ("dnd5e_2014", 3, [20, 9], (0, 1)),
    ],
)
def test_exhaustion_weighs_on_death_saves(rules, level, faces, left):
    t = party(rules, 40, exhaustion=level)
    t.advance("1 round", {"Bram:recovery": faces})
    assert marks(t) == left


def test_exhaustion_of_2014_halves_the_maximum_and_gives_back_only_that():
    t = party("dnd5e_2014")
    t.edit("Bram", exhaustion=4)
    assert t.sheet("Bram", "health", "full_health") == (20, 20)
    t.edit("Bram", exhaustion=3)
    assert t["Bram"].full_health == 40


@BOTH
def test_exhaustion_6_kills(rules):
    t = party(rules)
    t.edit("Bram", exhaustion=6)
    assert t["Bram"].dead


@pytest.mark.parametrize(
    "defences, taken",
    [
        ({"resistances": ["fire"]}, 3),
        ({"weaknesses": ["fire"]}, 14),
        ({"resistances": ["fire", "all"], "weaknesses": ["fire"]}, 6),
        ({"immunities": ["fire"], "weaknesses": ["fire"]}, 0),
        ({"resistances": ["cold"]}, 7),
    ],
)
def test_resistance_halves_and_vulnerability_doubles(defences, taken):
    t = party(**defences)
    t.hurt("Bram", 7, type="fire")
    assert t["Bram"].health == 40 - taken


@pytest.mark.parametrize("face, stage", [(20, 1), (1, 3)])
def test_a_staged_ailment_moves_one_stage_on_an_ability(face, stage):
    t = party(saves={"wis": 1})
    t.add_staged_ailment(save="will")
    t.infect("Bram", "Venom")
    t.do("edit_case", patient="Bram", ailment="Venom", stage=2)
    game = t.advance("1 round", {"Bram:save": [face]})
    assert (t.stage(), game.dice.rolls[0].bonus) == (stage, 1)


def test_patch_up_spends_a_hit_die_only_where_its_average_is_wanted():
    t = party(hurt=15)
    t.do("patch_up", {"Bram:healing": [6]})
    assert (t.time, t["Bram"].health, dice_left(t)) == (HOUR, 33, {"d6": 2, "d10": 2})


@pytest.mark.parametrize("command", ["treat_wounds", "battle_medicine"])
def test_the_other_games_actions_are_absent(command):
    party(hurt=5).cannot("not_applicable", command)


def test_a_short_rest_has_no_treat_exhaustion():
    nurse = {"healer": "Mira", "patients": ["Bram"]}
    party(exhaustion=1).refused("not_applicable", "short_rest", characters=["Mira", "Bram"], treat_exhaustion=nurse)


def test_exhaustion_given_for_a_time_counts_on_rolls_until_it_ends():
    t = party()
    t.do("set_condition", patient="Bram", condition="exhaustion", value=2, duration="1 hour")
    assert exposed(t, [15])
    t.do("advance", by="1 hour")
    t.do("end_case", patient="Bram", ailment="Fumes")
    t.do("expose", {"Bram:save": [15]}, patients=["Bram"], ailment="Fumes")
    assert t.ailments("Bram") == []
