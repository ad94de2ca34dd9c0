import html
import json
import random
from contextlib import suppress

import pytest

from patients.row_field.line import foretell
from patients.row_field.readings import read
from patients.row_field.vocabulary import Vocabulary
from rules.refusal import Refusal
from tests.patients.stored import Stored
from tests.rules.table import Table


def table(rules="standard"):
    t = Table(rules)
    t.add("Bram", 60, hurt=20, sup=3)
    return t


@pytest.fixture(scope="module")
def t():
    return table()


def command(t, typed):
    """Without what every command has."""
    fields = read(typed, t.game, t["Bram"]).fields
    values = [value for value in fields.values() if value not in ("Bram", "wound")]
    return tuple(tuple(value) if isinstance(value, list) else value for value in values)


def line(t, typed):
    game = t.copy()
    return foretell(typed, game, game.cast.named("Bram"))


READINGS = {
    ("damage", 7): ["-7", "7", "–7 HP", "-7 damage", "-7 wound damage", "-14/2", "-15 / 2", "12-5", "3+4"],
    ("damage", 19): ["-14-5", "-14 -5", "−14 − 5"],
    ("damage", 14): ["-7*2", "-7x2"],
    ("damage", "2d6+3"): ["-2d6+3", "2D6 + 3"],
    ("damage", 22, "fire"): ["-22 fire failed save", "-22 fire no save", "-22 fire, didn't save", "-22 fire not crit"],
    ("damage", 22, "fire", ("Bram",)): ["-22 fire (half)", "-22 fire saved", "-22 fire, made the save"],
    ("damage", 8, "fire", "flaming sword"): ["-8 fire flaming sword"],
    ("damage", 8, "cold iron sword"): ["-8 cold iron sword"],
    ("heal", 8, "treat wounds"): ["8 treat wounds"],
    ("heal", 5, "regen"): ["5 regen"],
    ("heal", 8, "potion"): ["8 from potion"],
    ("damage", 3, "ailment"): ["-3a", "−3A", "-3 a", "-3 ailment", "-3 ailment damage", "ailment 3"],
    ("damage", 3, "ailment", "the plague"): ["-3 a from the plague", "-3a the plague"],
    ("damage", "1d6", "ailment"): ["-d6a"],
    ("damage", 9, True): ["-9!", "-9 Crit", "-9 critical hit", "crit 9", "-9 from a critical hit"],
    ("damage", 9, True, "an axe"): ["-9 critical hit from an axe", "-9 an axe, crit", "-9 from an axe crit"],
    ("damage", 7, "a barbed spear"): ["-7 a barbed spear", "-7 from a barbed spear"],
    ("damage", 2, "critters"): ["-2 critters"],
    ("damage", 2, "Goblin 2"): ["-2 Goblin 2"],
    ("damage", 5, "rat"): ["-5 rat"],
    ("damage", 7, "a half orc"): ["-7 from a half orc"],
    ("damage", 12, "fire"): ["-12 fire", "-12fire", "-12 (fire)", "12 Fire damage"],
    ("damage", 12, "fire", "fire"): ["-12 from fire"],
    ("damage", "2d6+3", "fire"): ["2d6+3 fire"],
    ("damage", 8, "acid", "acid splash"): ["-8 acid splash"],
    ("damage", 7, "fire", "a fire trap"): ["-7 a fire trap"],
    ("damage", 7, "slashing", "a fire giant"): ["-7 slashing a fire giant", "-7 slashing from a fire giant"],
    ("damage", 9, "bludgeoning", True): ["-9 bludgeoning nonlethal", "-9 non-lethal bludgeoning"],
    ("heal", 8, "cure wounds"): ["+8 cure wounds"],
    ("set_status", "dead"): ["dead", "Dies.", "kill"],
    ("set_status", "stable"): ["stable", "stabilize"],
    ("set_status", "dying", 2): ["dying 2"],
    ("set_health", 60): ["full", "=max", "heal to full"],
    ("end_bleed", "fire"): ["fire 0", "0 persistent fire", "no fire", "end fire", "fire out"],
    ("end_bleed", "bleed"): ["0 bleed", "stop bleeding"],
    ("set_condition", "prone", 0): ["prone 0", "not prone", "stand up", "gets up"],
    ("expose", "Bubonic Plague"): ["bubonic plague"],
    ("damage", 3, "Bubonic Plague"): ["-3 Bubonic Plague"],
    ("set_stock", "Rations", 5): ["+5 rations"],
    ("damage", 5, "a +1 sword"): ["-5 from a +1 sword"],
    ("heal", 5): [" + 5 ", "+5 hp", "+5 healing", "+8-3", "heal 5", "healed 5", "5 heal"],
    ("heal", "2d8+5", "a potion"): ["+2D8 + 5 a potion"],
    ("heal", 8, "a healing potion"): ["+8 a healing potion", "+8 from a healing potion"],
    ("bleed", "1d6", "bleed"): ["1d6 Bleed", "-d6 bleeding", "bleed 1d6", "1d6 persistent bleed damage"],
    ("bleed", "1d6", "bleed", "a spear"): ["1d6 bleed from a spear", "1d6 bleed a spear"],
    ("bleed", "1d6", "bleed", "18"): ["1d6 bleed DC 18"],
    ("bleed", "1d6", "fire"): [
        "1d6 persistent fire",
        "1d6 fire persistent",
        "persistent fire 1d6",
        "1d6 fire per turn",
    ],
    ("give_temp_health", 10): ["+10t", "10t", "+10 temp", "+10 thp", "+10 temporary hit points", "temp 10"],
    ("change_tally", "temp_health", -3): ["-3t"],
    ("change_tally", "exhaustion", 1): ["+1 exh", "+1 Exhaustion", "exh +1", "+1exh"],
    ("change_tally", "sup", -2): ["-2 sup", "-2 supplies"],
    ("change_tally", "wound_penalties", -1): ["-1 wound penalty"],
    ("set_health", 30): ["=30", "= 30 hp"],
    ("set_condition", "sickened", 2): ["sickened 2", "Sick 2", "=2 sickened"],
    ("set_condition", "off-guard", 1): ["flat-footed", "off guard"],
    ("set_condition", "prone", 1, "2 rounds"): ["prone for 2 rounds"],
    ("change_condition", "sickened", -1): ["-1 sickened", "sickened -1", "sickened-1"],
}


@pytest.mark.parametrize(("typed", "meant"), [(typed, meant) for meant, ways in READINGS.items() for typed in ways])
def test_a_reading(t, typed, meant):
    assert command(t, typed) == meant


REFUSALS = {
    "not understood": ["", "--3", "from a spear"],
    "one whole number": ["-2.5", "-7,5", "-1 000"],
    "start with the amount": ["fire 3"],
    "one change at a time": ["-7 from a spear, 1d6 bleed", "-7, 1d6 bleed", "-8 bite +3"],
    "no stock": ["-1 rations", "-1 potion"],
    "did you mean": ["+1 exhuastion", "+1 ex", "1d6 bled", "-5 grab", "-12 fier", "+10 tmep", "-9 crti", "-8 slahsing"],
    "sign disagrees": ["-5 healing", "+5 damage"],
    "sum or a difference": ["-7 +3"],
    "halved or doubled": ["-14-5/2", "-2d6/2", "=32/45"],
    "to raise": ["1 exh", "2 sickened"],
    "has no value": ["7 prone"],
    "no place": ["+5 crit", "1d6 bleed crit", "-3 ailment wound", "+5 fire", "+1 exh march", "=30 crit", "2d"],
    "its own amount": ["-7 fire cold"],
    "short for ailment": ["-3 a crit"],
    "use Expose": ["-3 venom"],
    "its type": ["1d6 persistent", "bleeding"],
    "the number that": ["-7 doubled", "-12 minus armour"],
    "defences count": ["-12 fire resisted"],
    "how the save went": ["-22 fire saved failed"],
    "at most": ["-7 " + "x" * 400, "-101d6"],
}


@pytest.mark.parametrize(("typed", "why"), [(typed, why) for why, ways in REFUSALS.items() for typed in ways])
def test_nothing_is_guessed(t, typed, why):
    with pytest.raises(Refusal, match=why):
        command(t, typed)


def test_each_amount_of_a_blow_counts_and_a_creature_brings_its_venom(t):
    assert line(t, "-8 bite 5 claw")["text"].endswith("Health 40 → 27.")
    assert line(t, "-8 slashing +3 fire")["text"].endswith("Health 40 → 29.")
    assert "exposed to Fen Viper" in line(t, "-5 fen viper")["text"]


def test_no_word_of_the_game_is_taken_for_a_cause(t):
    for word, meaning in Vocabulary(t.game, [t["Bram"]]).meanings.items():
        for typed in (f"-3 {word}", f"+3 {word}", f"1d6 {word}", f"{word} 3"):
            with suppress(Refusal):
                assert "cause" not in read(typed, t.game, t["Bram"]).fields or meaning.kind in ("healing", "plain"), (
                    typed
                )


def test_any_text_gets_a_line(t):
    pieces = [
        *"-+=/*!,. ²٣İ",
        " ",
        " ",
        "0",
        "7",
        "22",
        "d6",
        "a",
        "t",
        "from ",
        "for ",
        "dc ",
        "bleed",
        "exh",
        "prone",
    ]
    chance = random.Random(1)
    for _ in range(1500):
        assert line(t, "".join(chance.choices(pieces, k=chance.randint(1, 6))))["tone"]


@pytest.mark.parametrize(
    ("rules", "typed", "text"),
    [
        ("standard", "-22/2 a spear", "Bram: 11 damage, from “a spear”. Health 40 → 29."),
        ("standard", "-40", "Bram: 40 damage. Health 40 → 0. Starts Dying."),
        ("standard", "+2d8", "Bram: Heal 2d8 damage."),
        ("standard", "-2 sup", "Bram: Take 2 SUP. SUP 3 → 1."),
        ("standard", "=99", "Bram's health can be at most 60."),
        ("standard", "-0", "The amount must be 1 or more."),
        ("pool", "+1 exh", "The Dice pool rule set has no Exhaustion."),
        ("pf2e", "1d6 persistent fire", "Bram: Persistent fire 1d6 each round."),
    ],
)
def test_the_line_says_what_enter_will_do(rules, typed, text):
    assert line(table(rules), typed)["text"] == text


def test_the_line_says_when_a_worse_bleed_stays():
    t = table()
    t.do("bleed", patient="Bram", damage="2d6")
    assert line(t, "1d4 bleed")["text"].endswith("The 2d6 that they have is no lower, and stays.")


@pytest.mark.parametrize("rules", ["standard", "pool", "pf2e", "dnd5e"])
def test_every_example_of_an_empty_field_works(rules):
    t = table(rules)
    assert {line(t, typed)["tone"] for typed, _ in line(t, "")["examples"]} == {"understood"}


def test_looking_changes_nothing_and_enter_acts_on_the_latest_value(user, gm_client):
    t = Stored(user, gm_client).party()
    bram, before = t["Bram"].number, t.state
    assert json.loads(t.get("adjust", bram, change="+1 exh"))["text"].endswith("Exhaustion 0 → 1.")
    assert t.state == before
    t.do("edit_character", name="Bram", exhaustion=2)
    t.post("adjust", bram, change="+1 exh")
    assert (t["Bram"].exhaustion, t["Bram"].health, t.do("undo").label) == (3, 20, "Bram: +1 Exhaustion")
    refused = t.post("adjust", bram, change="-12 fire cold")
    assert refused.status_code == 400 and "its own amount" in html.unescape(refused.text)


def test_the_line_says_that_they_are_immune_to_a_condition():
    t = table("dnd5e")
    t.do("edit_character", name="Bram", immunities=["poisoned"])
    for typed in ("poisoned", "-3 poisoned"):
        assert "Immune to poisoned, but Enter gives it anyway." in line(t, typed)["text"]
    assert "Immune" not in line(t, "prone")["text"]


def test_a_potion_that_nobody_has_is_named_with_what_to_type(t):
    said = line(t, "potion")["text"]
    assert "Nobody has Healing Draught or Willow Bark Tea" in said and "“healing draught by GM”" in said
    assert line(t, "healing draught by GM")["tone"] == "understood"
