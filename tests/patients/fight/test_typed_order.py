import pytest

from patients.fight.lineup import lineup
from patients.fight.typed_order import read, written
from rules.refusal import Refusal
from tests.rules.table import Table

KNOWN = ["Mira", "Bram", "Guard 1", "Sister Ilse", "Ulf, the Red", "R2-D2", "Pip (familiar)", "St. Just", "D'Arcy"]


def pairs(line):
    return [(one.name, one.initiative) for one in read(line, KNOWN)]


@pytest.mark.parametrize(
    "line",
    [
        "Mira 18, goblins 15, Bram 9",
        "Mira 18 goblins 15 Bram 9",
        " Mira:18; goblins = 15;Bram - 9. ",
        "Mira (18), goblins (15), and Bram (9),",
        "18 Mira, 15 goblins, 9 Bram",
        "18 Mira 15 goblins 9 Bram",
        "18: Mira / 15: goblins / 9: Bram",
        "18. Mira 15. goblins 9. Bram",
        "Mira18,goblins15,Bram9",
        "Mira-18, goblins–15, Bram—9",
        "Mira\t18\r\ngoblins\t15\r\nBram\t9\r\n",
        "Mira, 18, goblins, 15, Bram, 9",
        "1. Mira 18 2. goblins 15 3. Bram 9",
        "Mira 13+5 then goblins 15 -> 9 Bram",
        "Mira 18. goblins 15. Bram 9.",
        "- Mira 18 - goblins 15 - Bram 9",
    ],
)
def test_one_order_as_people_type_it(line):
    assert pairs(line) == [("Mira", 18), ("goblins", 15), ("Bram", 9)]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Mira > goblins > Bram", [("Mira", None), ("goblins", None), ("Bram", None)]),
        ("Bram Mira", [("Bram", None), ("Mira", None)]),
        ("Mira and Bram 12", [("Mira", 12), ("Bram", 12)]),
        ("cat and mouse 3", [("cat and mouse", 3)]),
        ("Mira's wolf -1", [("Mira's wolf", -1)]),
        ("Mira 18 3 goblins 15", [("Mira", 18), ("3 goblins", 15)]),
        ("goblin 1 12, goblin 2 9", [("goblin 1", 12), ("goblin 2", 9)]),
        ("guard 1, Guard 2", [("guard 1", None), ("Guard", 2)]),
        ("Ulf, the Red 4, R2-D2 3", [("Ulf, the Red", 4), ("R2-D2", 3)]),
        ("Pip (familiar) 7 St. Just 6", [("Pip (familiar)", 7), ("St. Just", 6)]),
        ("ogre (big) 7, half-orc 12.5, 2nd wave 1", [("ogre (big)", 7), ("half-orc", 12.5), ("2nd wave", 1)]),
        ("", []),
    ],
)
def test_names_and_numbers_are_told_apart(line, expected):
    assert pairs(line) == expected


@pytest.mark.parametrize("name", [*KNOWN, "goblin 2", "3 goblins", "now and then", "a/b", "7"])
@pytest.mark.parametrize("initiative", [None, -2, 12.5])
def test_what_the_dialog_writes_back_reads_the_same(name, initiative):
    assert pairs(f"{written(name, initiative)}, Zed 1") == [(name, initiative), ("Zed", 1)]


@pytest.fixture
def game():
    t = Table()
    for name in ("Sister Ilse", "Sister Oda", "Bram"):
        t.add(name)
    t.add("Goblin Boss", npc=True)
    return t.game


def order(game, line, sent=None, without=(), by_number=True):
    return [one.name for one in lineup(game, line, sent or {}, without, by_number)]


def test_the_highest_goes_first_and_ties_stay_as_typed(game):
    assert order(game, "rats, bram 9, ilse 9, ogre 9.5") == ["ogre", "Bram", "Sister Ilse", "rats"]
    assert order(game, "bram 1, ogre 9", by_number=False) == ["Bram", "ogre"]


def test_a_line_without_heroes_means_all_of_them(game):
    assert order(game, "ogre 9", without=["Sister Oda"]) == ["ogre", "Sister Ilse", "Bram"]


def test_a_sent_initiative_counts_unless_the_gm_types_another(game):
    sent = {game.cast.named("Bram").number: 20}
    assert order(game, "Ilse 5, ogre 9", sent) == ["Bram", "ogre", "Sister Ilse"]
    assert order(game, "Bram 5, ogre 9", sent) == ["ogre", "Bram"]


def test_a_bare_name_may_repeat_and_is_never_taken_for_an_npc(game):
    found = lineup(game, "goblin 9, goblin 8, Bran 7, Oda 1", {}, (), True)
    assert [(one.name, one.meant) for one in found[:3]] == [
        ("goblin", "Goblin Boss"),
        ("goblin 2", "Goblin Boss"),
        ("Bran", "Bram"),
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Bram 3, 7", "Whose initiative is 7"),
        ("Bram 1815", "the most is 999"),
        ("Bram 3, bram 4", "Bram is in the order already"),
        ("sister 3", "Sister Ilse or Sister Oda"),
        ("a, " * 201, "at most 200"),
        ("a" * 9000, "at most 8,000"),
    ],
)
def test_a_line_that_is_unclear_says_why(game, line, message):
    with pytest.raises(Refusal, match=message):
        order(game, line)
