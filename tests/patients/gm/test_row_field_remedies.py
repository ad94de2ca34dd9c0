"""The row field with remedies, stocks, defences, poisons and several rows."""

import random

import pytest

from patients.row_field.line import foretell
from patients.row_field.readings import read
from tests.patients.stored import Stored
from tests.rules.table import Table

MINOR, LESSER = "Healing Potion (Minor)", "Healing Potion (Lesser)"


@pytest.fixture
def t():
    t = Table("pf2e")
    slots = {"Rank 3 slots": {"left": 4, "refills": "long_rest"}, "Healing Font": {"left": 2}}
    spells = [{"remedy": "Heal", "rank": 3, "stock": "Rank 3 slots"}, {"remedy": "Heal (Burst)"}]
    t.add("Sister Kyra", 40, hurt=5, stocks=slots, remedies=spells)
    t.add("Bram", 60, hurt=20, resistances={"fire": 5}, stocks={"Rations": {"left": 3}})
    t.add("Ana", 30, hurt=5, immunities=["fire"])
    t.do("give_remedy", character="Bram", remedy=MINOR, count=2)
    t.do("give_remedy", character="Sister Kyra", remedy=LESSER, count=1)
    t.add_staged_ailment("Drake Poison")
    t.add_staged_ailment("Red Newt Venom")
    t.add_staged_ailment("Blue Newt Venom")
    return t


def line(t, typed, who="Bram", ticked=()):
    game = t.copy()
    return foretell(typed, game, game.cast.named(who), [game.cast.named(name) for name in ticked])["text"]


def enter(t, typed, who="Bram", ticked=()):
    t.play(read(typed, t.game, t[who], [t[name] for name in ticked]).fields)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("potion", f"Bram: Bram's {MINOR}: heals 1d8. 2 left."),
        ("lesser pot", f"Sister Kyra's {LESSER}"),
        ("potion by kyra", f"Sister Kyra's {LESSER}"),
        ("heal 3", "Bram: Sister Kyra's Heal, rank 3: heals 3d8+24. 4 left."),
        ("heal", "Sister Kyra's Heal, rank 3"),
        ("heal 5", "Nobody has Heal at rank 5. For points, type +5."),
        ("healed 5", "Health 40 → 45"),
        ("5 heal", "Health 40 → 45"),
        ("5 lay on hands", "Health 40 → 45"),
        ("soothe", "Nobody has Soothe."),
        ("soothe 2 by GM", "Bram: Soothe, rank 2: heals 2d10+8."),
        ("-1 rations", "Rations: 3 → 2"),
        ("ration -1", "Rations: 3 → 2"),
        ("=9 rations", "Rations: 3 → 9"),
        ("-4 rations", "only 3 left"),
        ("-5 rat", "Health 40 → 35"),
        ("+2 potion", f"{MINOR}: 2 → 4"),
        ("+1 lesser potion", f"{LESSER}: 0 → 1"),
        ("+8 from potion", "Health 40 → 48"),
        ("-12 fire", "12 fire, resists 5, takes 7. Health 40 → 33."),
        ("-8 slashing -7 fire", "8 slashing; 7 fire, resists 5; takes 10 in all"),
        ("8 slashing and 7 fire", "takes 10"),
        ("8 slashing + 7 fire", "takes 10"),
        ("-2d6 fire", "Bram: 2d6 fire damage. Resists fire 5."),
        ("-22 fire saved", "11 fire, resists 5, takes 6"),
        ("-99 nonlethal", "Becomes Stable"),
        ("-21 drake", "Bram: 21 damage, and exposed to Drake Poison. Health 40 → 19."),
        ("-21 piercing red newt", "exposed to Red Newt Venom"),
        ("-21 from a drake", "Bram: 21 damage, with no exposure, from “a drake”."),
        ("-21 newt", "Which one: Red Newt Venom or Blue Newt Venom?"),
        ("fast healing 2", "Fast healing 2 for 1 minute"),
    ],
)
def test_the_line(t, typed, told):
    assert told in line(t, typed)


def test_what_is_ambiguous_names_the_choices(t):
    assert line(t, "potion", "Ana") == f"Which one: {LESSER} or {MINOR}?"
    t.do("give_remedy", character="Sister Kyra", remedy=MINOR, count=1)
    assert "Sister Kyra or Bram?" in line(t, "minor", "Ana")
    enter(t, "minor by bram", "Ana")
    assert t["Bram"].stocks[MINOR].left == 1 and t["Ana"].health > 25


def test_someone_else_helps_a_patient_who_is_down_or_has_run_out(t):
    t.hurt("Bram", 40)
    assert "Sister Kyra's" in line(t, "potion")
    assert f"Bram's {MINOR}, given by Sister Kyra" in line(t, "minor")
    assert f"Bram's {MINOR}, given by Ana" in line(t, "minor by ana")
    enter(t, "heal 3")
    enter(t, "=0 potions")
    assert "Sister Kyra's" in line(t, "potion")


def test_a_stock_takes_no_word_of_the_game(t):
    assert "Health 35 → 38" in line(t, "+3 healing", "Sister Kyra")
    assert "Rank 3 slots: 4 → 3" in line(t, "-1 rank 3", "Sister Kyra")


def test_point_for_point():
    t = Table("dnd5e")
    pool = {"stocks": {"Lay on Hands": {"left": 10}}, "remedies": [{"remedy": "Lay on Hands", "stock": "Lay on Hands"}]}
    t.add("Bram", 30, hurt=20, **pool)
    for typed in ("lay 3", "2 lay on hands"):
        enter(t, typed)
    assert (t["Bram"].health, t["Bram"].stocks["Lay on Hands"].left) == (15, 5)


@pytest.mark.parametrize("saves", [", kyra saves", " Sister Kyra and Ana save", " half ky an", ", saved: Kyra"])
def test_ticked_rows_share_a_blow_and_some_save(t, saves):
    enter(t, f"-20 fire{saves}", ticked=["Sister Kyra", "Bram", "Ana"])
    assert [t[name].health for name in ("Sister Kyra", "Bram", "Ana")] == [25, 25, 25]


def test_ticked_rows_share_one_roll_but_an_unticked_row_stands_alone(t):
    enter(t, "-2d6 cold", ticked=["Bram", "Ana"])
    assert len(t.rolled) == 1 and 40 - t["Bram"].health == 25 - t["Ana"].health
    assert line(t, "-1", "Sister Kyra", ["Bram", "Ana"]).startswith("Sister Kyra: 1 damage")
    assert "Heal (Burst)" in line(t, "burst", ticked=["Bram", "Ana"])
    assert "one at a time" in line(t, "dead", ticked=["Bram", "Ana"])


@pytest.mark.parametrize("typed", ["-20 fire, kyra saves", "-20 fire kyra saves", "-20 fire half kyra"])
def test_a_saver_who_is_not_ticked_is_queried(t, typed):
    assert "those who take it: Bram and Ana" in line(t, typed, ticked=["Bram", "Ana"])


def test_any_text_gets_a_line(t):
    words = "-7 +2 =0 0 99999 3 d6 fire heal potion by gm bram saves half , no drake rations from dying ( bleed"
    pieces = words.split()
    chance = random.Random(2)
    for _ in range(1000):
        typed = " ".join(chance.choices(pieces, k=chance.randint(1, 5)))
        assert line(t, typed, ticked=chance.choice([(), ("Bram", "Ana")])), typed


def test_a_poisoned_blow_for_ticked_rows_is_one_entry(user, gm_client):
    t = Stored(user, gm_client, "pf2e").party()
    t.do("add_ailment", name="Drake Poison", kind="poison", dc=60, stages=[{"duration": "1 round"}] * 2)
    before = t.state
    t.post("adjust", t["Bram"].number, change="-5 drake", patients=["Mira", "Bram"])
    assert [(t[name].health, len(t[name].cases)) for name in ("Mira", "Bram")] == [(15, 1), (15, 1)]
    t.do("undo")
    assert t.state == before


def test_fifth_edition_has_words_of_its_own():
    t = Table("dnd5e")
    t.add("Bram")
    for typed in ("poisoned", "concentrating"):
        enter(t, typed)
    enter(t, "not poisoned")
    assert t.conditions("Bram") == {"concentrating": 1}
    assert "has no value" in line(t, "poisoned 2")
    assert "under Rest" in line(t, "-1 hit die")
    assert "to heal, type +7 from potion of healing" in line(t, "+7 potion of healing")


def test_one_wound_penalty_is_in_the_singular():
    t = Table()
    t.add("Bram")
    assert line(t, "+1 penalty") == "Bram: Add 1 wound penalty."
    assert line(t, "+2 penalties") == "Bram: Add 2 wound penalties."
