"""Conditions with their endings, saves, foes and injuries, as they are typed in a row."""

import random

import pytest

from patients.row_field.line import foretell
from patients.row_field.readings import read
from rules.refusal import Refusal
from tests.rules.table import Table

WIS = {"dc": 15, "save": "wisdom"}


def fight(rules="dnd5e"):
    t = Table(rules)
    t.add("Mira", 40)
    t.add("Bram", 60)
    t.do("add_ailment", name="Spider Venom", kind="venom", dc=11, effect={"conditions": {"poisoned": 1}})
    foes = [
        {"name": "Ghoul", "count": 2, "health": 20},
        {"name": "Giant Spider", "health": 30, "venom": "Spider Venom"},
    ]
    t.do("start_fight", order=["Mira", "Ghoul", "Giant Spider", "Bram"], foes=foes)
    return t


@pytest.fixture
def t():
    return fight()


def fields(t, typed, *names):
    rows = [t[name] for name in names or ["Bram"]]
    found = read(typed, t.game, rows[0], rows).fields
    return {name: value for name, value in found.items() if name not in ("patient", "patients", "kind")}


def enter(t, typed, *names):
    rows = [t[name] for name in names or ["Bram"]]
    found = dict(read(typed, t.game, rows[0], rows).fields)
    t.do(found.pop("do"), **found)


def line(t, typed, *names):
    game = t.copy()
    rows = [game.cast.named(name) for name in names or ["Bram"]]
    return foretell(typed, game, rows[0], rows)


ENDINGS = [
    ({"duration": "1 minute"}, ["for 1 minute", "1 min", "(1 minute)", "for a minute"]),
    ({"until": {"turn_of": "Mira", "at": "end"}}, ["until end of Mira's next turn", "till the end of mira’s turn"]),
    ({"until": {"turn_of": "Mira", "at": "start"}}, ["until Mira's next turn", "until the start of my next turn"]),
    ({"until": {"turn_of": "Bram", "at": "end"}}, ["until the end of his next turn", "until end of next turn"]),
    ({"until": {"turn_of": "Ghoul", "at": "end"}}, ["until the end of the ghouls' next turn"]),
    ({"save_ends": WIS}, ["dc 15 wis save ends", "(Wis DC15, save ends)", "save ends dc 15 wisdom", "wis 15 ends"]),
    ({}, ["by a ghoul", "by ghoul 2", "from a trap"]),
    ({"save": WIS}, ["dc 15 wis", "wis save dc 15", "DC 15 Will negates"]),
    (
        {"duration": "1 minute", "save": WIS, "save_ends": WIS, "held_by": "Mira"},
        ["for 1 minute by mira dc 15 wis negates, save ends", "dc 15 wis negates and save ends, by Mi for 1 min"],
    ),
    ({"save": WIS, "held_by": "Mira"}, ["by Mira wis 15", "by Mira, wis save 15", "by mira wis dc 15"]),
    ({"save_ends": WIS, "held_by": "Mira"}, ["by Mira, wis 15 ends", "wis 15 save ends by Mira"]),
    ({"save_bonus": "-1d4", "held_by": "Ghoul 2"}, ["−1d4 to saves, held by Ghoul 2"]),
]


def test_the_endings_of_a_condition(t):
    for meant, ways in ENDINGS:
        for typed in ways:
            plain = {"do": "set_condition", "condition": "stunned", "value": 1}
            assert fields(t, f"stunned {typed}") == plain | meant, typed
            assert line(t, f"stunned {typed}")["tone"] == "understood", typed


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("stunned save ends", "give the DC and the save"),
        ("stunned until dawn", "say whose turn"),
        ("stunned until end of Zed's next turn", "nobody here"),
        ("stunned for a while", "write a length"),
        ("stuned for 1 round", "did you mean “stunned”"),
        ("stunned dc 15 wis save ends twice", "twice"),
        ("-7 (2d6)", "more damage"),
        ("-8 ghoul 7", "more damage"),
        ("short rest", "press Rest"),
        ("-8 spidr", "did you mean “Giant Spider”"),
        ("-8 spid", "did you mean “Giant Spider”"),
        ("-8d6 fire dc 15", "name one save"),
        ("-8 fire injury", "injury alone"),
        ("injury mauve", "no type of damage"),
    ],
)
def test_what_is_unclear_is_queried(t, typed, why):
    with pytest.raises(Refusal, match=why):
        fields(t, typed)


def test_a_new_name_is_confirmed_once_and_remembered_as_it_was_given(t):
    asked = line(t, "raging for 1 minute")
    assert asked["tone"] == "refused" and asked["suggestion"]["line"] == "new raging for 1 minute"
    enter(t, asked["suggestion"]["line"])
    assert line(t, "raging", "Mira")["text"] == "Mira: Raging for 1 minute, as last time."
    assert fields(t, "raging for 2 rounds", "Mira")["duration"] == "2 rounds"
    assert "duration" not in fields(t, "raging for good", "Mira")
    assert fields(t, "not raging")["value"] == 0


def test_who_holds_a_remembered_condition_is_asked_again(t):
    enter(t, "new blessed +1d4 by Bram", "Mira", "Bram")
    suggested = line(t, "blessed")["suggestion"]
    assert suggested == {"line": "blessed +1d4 to saves held by Mira", "selected": "Mira"}
    assert fields(t, suggested["line"])["held_by"] == "Mira"


@pytest.mark.parametrize("rules", ["standard", "pool", "pf2e", "dnd5e", "dnd5e_2014"])
def test_the_usual_phrases_work_in_every_game(rules):
    t = Table(rules)
    t.add("Mira", 40)
    t.add("Bram", 60)
    t.do("start_fight", order=["Mira", "Bram"])
    phrases = ["new raging for 1 minute", "stunned until end of Mira's next turn", "new blessed +1d4 by Mira"]
    for typed in (*phrases, "concentrating on hold person", "+10 temp for 1 minute"):
        assert line(t, typed)["tone"] == "understood", line(t, typed)
        enter(t, typed)
    assert t["Bram"].temp_health == 10


def test_a_blow_from_a_foe_carries_its_venom(t):
    for typed in ("-8 spider", "-8 from the giant spider", "8 by Spider"):
        assert fields(t, typed) == {"do": "damage", "amount": 8, "by": "Giant Spider"}
    assert "carrying Spider Venom" in line(t, "-8 spider")["text"]
    assert fields(t, "-8 spider's bite, no venom") | {"venom": False, "cause": "bite"} == fields(
        t, "-8 spider bite dry"
    )
    assert fields(t, "-8 slashing ghoul 2")["by"] == "Ghoul 2"


def test_a_fireball_asks_once_for_the_saves_that_foes_lack(t):
    rows = ("Bram", "Ghoul 1", "Ghoul 2")
    assert line(t, "-8d6 fire dc 15 dex", *rows)["suggestion"]["line"] == "-8d6 fire dc 15 dex, Ghoul +0"
    assert "The save of Ghoul is +0. Type over it" in line(t, "-8d6 fire dc 15 dex, Ghoul +0", *rows)["text"]
    assert fields(t, "-1d6 fire dc 15 dex save for half, ghouls +2", *rows) == {
        "do": "damage",
        "roll": "1d6",
        "type": "fire",
        "save": {"dc": 15, "save": "dexterity"},
        "foe_saves": {"Ghoul": 2},
    }
    enter(t, "-1d6 fire dc 15 dex, Ghoul +2", *rows)
    assert line(t, "-4 con 12, Ghoul +1", *rows)["tone"] == "understood"
    assert "only with a save" in line(t, "-4, Ghoul +1", *rows)["text"]
    assert fields(t, "-4 dex 12", *rows)["save"] == {"dc": 12, "save": "dexterity"}
    assert fields(t, "-4 (Reflex DC 12 negates)", *rows)["save"] == {
        "dc": 12,
        "save": "dexterity",
        "on_success": "none",
    }


def test_names_are_completed(t):
    def completed(typed):
        return [offer["line"] for offer in line(t, typed)["completions"]]

    assert "-8 Giant Spider" in completed("-8 spi")
    assert completed("paraly") == ["paralyzed"]
    assert completed("stunned until end of mi") == ["stunned until end of Mira"]
    assert completed("-8 fire") == completed("-8") == []


def test_a_potion_is_any_healing_drink_that_someone_has():
    t = Table()
    t.add("Bram", 60, hurt=20)
    assert "Nobody has" in line(t, "potion")["text"]
    t.do("give_remedy", character="Bram", remedy="Healing Draught", count=1)
    for typed in ("potion", "healing potion", "drinks a potion", "elixir"):
        assert fields(t, typed)["remedy"] == "Healing Draught"
    assert fields(t, "-1 potion") == {"do": "change_stock", "stock": "Healing Draught", "by": -1}


def test_injuries():
    t = Table()
    t.add("Bram", 60)
    t.do("add_injury", name="Cleft Chin", part="head", grave=True)
    assert fields(t, "injury") == {"do": "injure"}
    assert fields(t, "injury fire") == fields(t, "a fire injury") == {"do": "injure", "type": "fire"}
    assert fields(t, "cleft chin") == fields(t, "injury cleft ch") == {"do": "injure", "injury": "Cleft Chin"}
    assert fields(t, "no cleft chin") == {"do": "end_injury", "injury": "Cleft Chin"}


def test_any_words_in_any_order_get_a_line(t):
    pieces = "-8 +1d4 15 0 stunned raging new for 1 minute until end of mira's next turn dc wis save ends by held"
    pieces += " ghoul spider , ( ) negates no venom injury fire concentrating on temp from +2 to saves potion"
    chance = random.Random(1)
    for _ in range(600):
        typed = " ".join(chance.choices(pieces.split(), k=chance.randint(1, 6)))
        assert line(t, typed, *chance.choice([["Bram"], ["Ghoul 1", "Mira"]]))["tone"], typed


@pytest.mark.parametrize("typed", ["drop concentration", "End concentration", "loses concentration"])
def test_ending_concentration_frees_whoever_was_held(t, typed):
    t.do("set_condition", patient="Ghoul 1", condition="paralyzed", held_by="Mira")
    t.play(read(typed, t.game, t["Mira"], []).fields)
    assert (t.conditions("Mira"), t.conditions("Ghoul 1")) == ({}, {})
