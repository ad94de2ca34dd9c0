import random

import pytest

from patients.fight.lineup import lineup
from patients.fight.plurals import singular
from patients.fight.typed_order import Typed, read, written
from rules.library.creatures import Creature
from tests.rules.table import Table

KNOWN = ["Mira", "Bram", "Guard 1", "Sister Ilse", "Ulf, the Red", "R2-D2", "Pip (familiar)", "St. Just", "D'Arcy"]


def pairs(line):
    order = read(line, KNOWN)
    assert order.problems == []
    return [(one.name, one.initiative) for one in order.entries]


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
        ("goblin 1, goblin 2", [("goblin 1", None), ("goblin 2", None)]),
        ("goblin 12, goblin 11", [("goblin", 12), ("goblin", 11)]),
        ("Bram –1, Mira −2, ogre (-3)", [("Bram", -1), ("Mira", -2), ("ogre", -3)]),
        ("Mira 18 (+3), Bram 4 (-1), ogre 15 (12+3)", [("Mira", 18), ("Bram", 4), ("ogre", 15)]),
        ("a spider 11, An ogre 8, A Team 3", [("spider", 11), ("ogre", 8), ("A Team", 3)]),
        ("Mira init 18", [("Mira", 18)]),
        ("15 goblins, 9 ogre", [("goblins", 15), ("ogre", 9)]),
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


@pytest.mark.parametrize("name", [*KNOWN, "goblin 2", "3 goblins", "now and then", "a/b", "7", "imp x2", "hp 3"])
@pytest.mark.parametrize("initiative", [None, -2, 12.5])
def test_what_the_dialog_writes_back_reads_the_same(name, initiative):
    assert pairs(f"{written(Typed(name, initiative))}, Zed 1") == [(name, initiative), ("Zed", 1)]


@pytest.fixture
def game():
    t = Table()
    for name in ("Sister Ilse", "Sister Oda", "Bram"):
        t.add(name)
    t.add("Goblin Boss", npc=True)
    return t.game


def order(game, line, sent=None, without=(), by_number=True):
    return [one.name for one in lineup(game, line, sent or {}, without, by_number).entrants]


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
    found = lineup(game, "goblin 9, goblin 8, Bran 7, Oda 1", {}, (), True).entrants
    assert [(one.name, one.meant) for one in found[:3]] == [
        ("goblin", "Goblin Boss"),
        ("goblin 2", "Goblin Boss"),
        ("Bran", "Bram"),
    ]


def test_a_heros_name_with_more_words_is_not_left_as_a_bare_name_unasked(game):
    first, *_ = lineup(game, "bram rolled 20", {}, (), True).entrants
    assert first.if_meant == "Bram 20"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Bram 3, 7", "Whose initiative is 7"),
        ("Bram 1815", "the most is 999"),
        ("Bram 3, bram 4", "Bram is in the order already"),
        ("sister 3", "Sister Ilse or Sister Oda"),
        ("Bram (+3)", "that is a bonus"),
        ("Bram 9 hp20", "Bram has a sheet"),
        ("ogre 15-1", "one initiative"),
        ("Bram 9, 12 ogre hp59", "ogre x12 for so many"),
        ("ghouls (4) 15 hp20", "ghouls x4 for so many"),
        ("ogre 9 AC 11", "armour class"),
        ("Bram 9, ? 3", "not a name"),
        ("150 rats hp1, 51 bats hp1", "at most 200 foes"),
        ("a, " * 201, "at most 200"),
        ("a" * 9000, "at most 8,000"),
    ],
)
def test_a_line_that_is_unclear_says_why(game, line, message):
    assert message in " ".join(lineup(game, line, {}, (), True).problems)


@pytest.mark.parametrize(
    "line",
    [
        *(
            "4 ghouls 15 hp20",
            "4 Ghouls 15 20hp",
            "ghoul x4 15 (20 hp)",
            "4x ghoul, 15, hp: 20",
            "ghouls ×4 hp 20 init 15",
        ),
        *(
            "4 ghouls (20 HP) 15",
            "4 ghouls 15 hp 20 each",
            "15 ghoul x4 20hp",
            "4 x ghoul 20hp 15",
            "4 ghouls 15 hp 20 (5d8)",
        ),
    ],
)
def test_foes_as_people_type_them(game, line):
    for whole in (line, f"Bram 9, {line}"):
        found = lineup(game, whole, {}, (), True)
        ghouls = found.entrants[0]
        assert (found.problems, ghouls.name, ghouls.initiative) == ([], "Ghoul", 15)
        assert ghouls.foes.fields == {"count": 4, "health": "20"}
        assert lineup(game, ghouls.in_the_line, {}, (), True).entrants[0].foes == ghouls.foes


def test_a_line_needs_no_commas_and_takes_dice(game):
    found = lineup(game, "Bram 18 4 ghouls 15 2d8+2 ogre 8 59hp 2 wolves 3 hp11", {}, (), True).entrants
    assert [(one.name, one.foes.count, one.foes.fields["health"]) for one in found[1:]] == [
        ("Ghoul", 4, "2d8+2"),
        ("Ogre", 1, "59"),
        ("Wolf", 2, "11"),
    ]


def test_a_creature_goes_by_its_name_or_plural_and_rolls_its_initiative(game):
    game.library.creatures[1] = Creature(name="Dire Wolf", health=30)
    found = lineup(game, "Bram 9, 3 dire wolves, dire wolf 12", {}, (), True).entrants
    assert [(one.name, one.foes and one.foes.fields) for one in found] == [
        ("Dire Wolf (2)", {"count": 1}),
        ("Bram", None),
        ("Dire Wolf", {"count": 3, "roll_initiative": True}),
    ]
    assert "how many" in lineup(game, "dire wolves 9", {}, (), True).problems[0]


def test_an_unreadable_part_is_named_and_the_rest_kept(game):
    found = lineup(game, "Bram 9, ogre 59 hp 8, imp 3", {}, (), True)
    assert [one.name for one in found.entrants] == ["Bram", "imp"] and "“59 hp 8”" in found.problems[0]


def test_accents_need_not_be_typed_and_a_bonus_breaks_a_tie():
    t = Table()
    t.add("Zoë")
    t.add("Éowyn Hale")
    assert order(t.game, "Zoe 9 (+1), eowyn 9 (+3)") == ["Éowyn Hale", "Zoë"]


def test_plurals():
    many = "wolves zombies harpies witches bosses watchmen mice horses shamans knives octopuses cyclops succubus"
    one = "wolf zombie harpy witch boss watchman mouse horse shaman knife octopus cyclops succubus"
    assert [singular(name) for name in many.split()] == one.split()
    assert singular("Swarms of Rats") == "Swarm of Rats"


def test_any_line_is_read_or_queried(game):
    pieces = [
        *'+-–()",. x×*0@',
        " ",
        " ",
        "4",
        "15",
        "999999999999",
        "hp",
        "2d6",
        "ghouls",
        "Bram",
        " and ",
        "dex+2",
        "hidden",
        "٣",
    ]
    chance = random.Random(1)
    for _ in range(3000):
        found = lineup(game, "".join(chance.choices(pieces, k=chance.randint(1, 8))), {}, (), True)
        assert found.problems or all(one.name and one.in_the_line for one in found.entrants)


def test_a_count_may_be_spelt_out():
    ghouls, thief = read("four ghouls 15 hp20, Three Fingers 9", []).entries
    assert (ghouls.name, ghouls.count, ghouls.initiative) == ("ghouls", 4, 15) and thief.name == "Three Fingers"
