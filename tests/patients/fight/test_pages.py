import html
import json
import re

import pytest

from patients.engine import real_dice
from rules.rule_sets import RULE_SETS
from tests.patients.stored import Stored


@pytest.fixture
def t(user, gm_client):
    t = Stored(user, gm_client).party()
    t.post("start-fight", order="Bram 9, goblins 15, mira 18", by_number="on")
    return t


def order(t):
    fight = t.game.underway.fight
    return [f"{place.name}{'*' if place is fight.current else ''}" for place in fight.order]


def shown(t):
    """The fields of Next, as an open page holds them."""
    return dict(re.findall(r'name="(revision|turn)"\s+value="([^"]*)"', t.get("board")))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_rows_stand_in_turn_order(user, gm_client, rules):
    t = Stored(user, gm_client, rules)
    for name in ("Bram", "Mira", "Pip"):
        t.do("add_character", name=name, max_health=20)
    page = t.post("start-fight", order="Bram 9, <b orcs 15, mira 18", by_number="on").text
    assert re.findall(r'data-place="([^"]*)"\s*(aria-current)?', page) == [
        ("Mira", "aria-current"),
        ("&lt;b orcs", ""),
        ("Bram", ""),
    ]
    assert (
        "Round 1" in page and "Pip joins the fight" in page and len(re.findall(r"<li\b", page)) == page.count("</li>")
    )


def test_a_refused_line_is_kept(user, gm_client):
    response = Stored(user, gm_client).party().post("start-fight", order="Bram 9, bram 3")
    assert response.status_code == 422 and ">Bram 9, bram 3</textarea>" in response.text
    assert "in the order already" in response.text


def test_next_says_what_happened_and_what_ails_the_next(t):
    t.do("bleed", patient="Mira", damage="2")
    t.do("bleed", patient="Bram", damage="1d6")
    assert (
        "Mira takes 2 damage" in t.post("next-turn", **shown(t)).text.partition('id="turn"')[2].partition("</div>")[0]
    )
    line = html.unescape(t.post("next-turn", **shown(t)).text).partition('id="turn"')[2].partition("</div>")[0]
    assert "Bram's turn" in line and "Bleeding 1d6" in line


def test_two_gms_who_press_next_together_advance_one_turn(t):
    fields = shown(t)
    answers = [t.post("next-turn", **fields) for _ in range(2)]
    assert [one.status_code for one in answers] == [200, 200] and order(t) == ["Mira", "goblins*", "Bram"]
    assert "toast" not in json.loads(answers[1]["HX-Trigger"]) and "X-Revision" not in answers[1]


def test_nor_does_the_second_get_a_question_when_a_roll_is_due(t):
    t.do("edit_character", name="Mira", own_dice=True)
    t.do("bleed", patient="Mira", damage="2")
    fields = shown(t)
    assert [t.post("next-turn", **fields, command_id=who)["HX-Retarget"] for who in "ab"] == ["#board"] * 2
    assert len(real_dice.pending(t.id).needs) == 1


def test_next_counts_although_something_else_has_changed(t):
    fields = shown(t)
    t.do("heal", patient="Bram", amount=1)
    t.post("next-turn", **fields)
    assert order(t) == ["Mira", "goblins*", "Bram"]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"order": "ogre 12"}, ["Mira*", "goblins", "ogre", "Bram"]),
        ({"order": "goblins"}, ["Mira*", "goblins", "Bram", "goblins 2"]),
        ({"order": "ogre 12, bats 20"}, ["bats", "Mira*", "goblins", "ogre", "Bram"]),
        ({"name": "Guard 1"}, ["Mira*", "goblins", "Bram", "Guard 1"]),
    ],
)
def test_joining_late(t, fields, expected):
    t.do("add_character", name="Guard 1", max_health=9, npc=True)
    t.post("join-fight", **fields)
    assert order(t) == expected


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"name": "Bram", "step": "up"}, ["Mira*", "Bram", "goblins"]),
        ({"name": "Bram", "step": "down"}, ["Mira*", "goblins", "Bram"]),
        ({"name": "Bram", "to": "Mira"}, ["Bram", "Mira*", "goblins"]),
        ({"name": "Mira", "to": "Bram"}, ["goblins*", "Bram", "Mira"]),
        ({"name": "gone", "to": "Bram"}, ["Mira*", "goblins", "Bram"]),
    ],
)
def test_moving_a_row_and_delaying(t, fields, expected):
    t.post("move-in-fight", **fields)
    assert order(t) == expected


def foes(t):
    return {one.name: one.max_health for one in t.game.cast.everyone() if one.foe}


def test_reinforcements_are_the_same_line(t):
    assert "takes the place of “goblins”" in json.loads(t.get("join-fight", order="2 goblins hp7"))["text"]
    t.post("join-fight", order="2 goblins hp7, ogre 12 59hp fort+4")
    t.post("join-fight", order="goblin")
    assert order(t) == ["Mira*", "Goblin", "Ogre", "Bram"] and t["Ogre"].fortitude == 4
    assert foes(t) == {"Goblin 1": 7, "Goblin 2": 7, "Goblin 3": 7, "Ogre": 59}
    assert 'value="Ogre"' in t.get("start-fight", creature="Ogre")


def test_a_counted_bare_name_keeps_its_count_when_it_is_given_health(t):
    t.post("join-fight", order="3 wolves 12")
    t.post("join-fight", order="wolves hp11")
    assert order(t) == ["Mira*", "goblins", "Wolf", "Bram"] and len(foes(t)) == 3


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_fight_is_prepared_edited_and_started_in_one_click(user, gm_client, rules):
    t = Stored(user, gm_client, rules)
    t.do("add_character", name="Mira", max_health=20)
    t.do("add_creature", name="Imp", health=9)
    venom = next(iter(t.game.library.ailments.values())).name
    details = {"detailed": "Ghoul", "foe-ghoul-venom": venom, "foe-ghoul-immunities": "fire", "foe-ghoul-hidden": "on"}
    assert t.post("prepare-fight", name="Crypt", order="Mira 9, 2 ghouls hp20").status_code == 422
    t.post("prepare-fight", name="Crypt", order="2 ghouls 15 hp20, ghoul 3 hp8, imp", **details)
    (number, before), *_ = t.game.library.fights.items()

    page = t.client.get(t.url("prepare-fight", number))
    t.post("prepare-fight", number, **page.context["given"].dict() | {"name": "The crypt"})
    assert t.game.library.fights[number] == before.model_copy(update={"name": "The crypt"})
    assert "The crypt" in t.get("prepare") and "Ghoul x2 15 hp20" in t.get("start-fight", prepared=number)

    assert t.post("start-prepared", number)["HX-Redirect"] == t.url("dashboard")
    assert foes(t) == {"Ghoul 1": 20, "Ghoul 2": 20, "Ghoul 3": 8, "Imp": 9}
    assert (t["Ghoul 1"].immunities, t["Ghoul 1"].shown, t["Ghoul 3"].shown) == (["fire"], False, True)


def test_the_end_offers_patch_up_once(t):
    assert "Patch up the party <kbd" in t.post("do", do="end_fight").text
    assert "fight-over" not in t.post("do", do="heal", patient="Bram", amount=1).text


@pytest.mark.parametrize(
    ("command", "fields", "said"),
    [
        ("join_fight", {"name": "ogre", "initiative": 12}, "The order now has ogre between goblins and Bram."),
        ("join_fight", {"name": "ogre", "initiative": 30}, "The order now has ogre first."),
        ("join_fight", {"name": "ogre"}, "The order now has ogre last."),
        ("leave_fight", {"name": "goblins"}, "Out of the fight: goblins."),
        ("delay", {}, "The order now has Mira between goblins and Bram."),
        ("damage", {"patient": "Bram", "amount": 61}, "The order now has Bram first."),
        ("damage", {"patients": ["Bram", "Mira"], "amount": 8, "saved": ["Mira"]}, "Mira (saved, for half) takes 4"),
    ],
)
def test_the_table_says_just_what_changed(t, command, fields, said):
    t.do(command, **fields)
    assert said in t.get("board")


def test_a_new_order_is_told_whole(t):
    t.do("edit_fight", order=["Bram", "goblins", "Mira"])
    assert "The order is now Bram, goblins, Mira." in t.get("board")


def test_the_end_of_a_round_tells_its_rolls_and_not_each_turn(t):
    t.do("edit_fight", order=["Mira", *(f"Wolf {number}" for number in range(9)), "Bram"])
    t.do("bleed", patient="Bram", damage="2")
    t.do("advance", by="1 round")
    just_now = re.search(r"Just now(.*?)Due next", t.get("board"), re.S | re.I)[1]
    assert "Bram takes 2" in just_now and "Wolf" not in just_now
