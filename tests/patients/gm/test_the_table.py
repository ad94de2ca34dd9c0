"""What the table offers and tells, and when."""

import html
import json
import re

import pytest
from django.utils.html import strip_tags

from patients.table import alerts, labels
from tests.patients.stored import Stored

GHOULS = [{"name": "Ghoul", "count": 3, "health": 9}]


@pytest.fixture
def t(user, gm_client):
    return Stored(user, gm_client).party()


def part(t, id, until):
    """The words of one part of the board."""
    page = t.get("board").partition(f'id="{id}"')[2].partition(">")[2].partition(until)[0]
    return " ".join(html.unescape(strip_tags(page)).split())


def chips(t, name):
    return {chip.text: chip for chip in labels.chips(t.id, t.game, t[name])}


def test_next_event_stops_at_the_cooldown_that_heads_due_next(t):
    t.do("treat_wounds", healer="Mira", patient="Bram", dice={"Mira:check": [10]})
    assert part(t, "due", "</dd>") == "Due next in 50 min Bram: treatable again"
    assert t.do("next_event").game.time == 3600


def test_a_remedy_on_the_strip_only_starts_in_a_fight(t):
    t.do("add_remedy", name="Salts", stabilizes=True, takes="1 round")
    t.do("give_remedy", character="Mira", remedy="Salts", count=1)
    t.do("start_fight", order=["Mira", "Bram", "orcs"])
    t.do("damage", patient="Bram", amount=20)
    (button,) = [button for button in alerts.needs(t.id, t.game, t["Bram"]).buttons if "Salts" in button.text]
    t.post("do", **json.loads(button.values))
    assert (t.game.time, t.game.underway.fight.current.name, bool(t["Mira"].treatment)) == (0, "Mira", True)


def test_roll_penalty_is_offered_for_the_last_blow_until_each_victim_has_had_it(t):
    def offered():
        return re.findall(r"Roll penalty for (\w+)", t.get("board"))

    t.do("damage", patients=["Mira", "Bram"], amount=2)
    assert offered() == ["Mira", "Bram"]
    t.do("roll_penalty", patient="Mira")
    assert offered() == ["Bram"]
    t.do("set_condition", patient="Mira", condition="prone", value=1)
    assert offered() == []


def test_due_next_leaves_out_a_weeks_healing_in_a_fight(t):
    assert "a week's healing" in part(t, "due", "</section>")
    t.do("start_fight", order=["Mira", "Bram"])
    assert "a week's healing" not in part(t, "due", "</section>")


def test_a_death_comes_first_in_the_turn_bar(t):
    t.do("start_fight", order=["Ghoul", "Mira"], foes=[{"name": "Ghoul", "count": 30, "health": 9}])
    t.do("damage", patient="Ghoul 30", amount=8)
    for number in range(1, 31):
        t.do("bleed", patient=f"Ghoul {number}", damage="1")
    t.do("next_turn")
    assert part(t, "turn", "</div>").startswith("Mira's turn Ghoul 30 dies.")


def test_shared_sup_is_the_partys(t):
    t.do("edit_character", name="Mira", sup=4)
    t.do("edit_character", name="Bram", sup=3)
    t.do("change_settings", settings={"shared_sup": True})
    assert re.findall(r"[0-9]+ SUP", part(t, "roster", "</section>")) == ["7 SUP"]


def test_each_giving_of_a_condition_says_what_ends_it_and_can_be_ended(t):
    t.do("set_condition", patient="Bram", condition="prone", value=1)
    t.do("set_condition", patient="Bram", condition="prone", value=1, save_ends={"dc": 15, "save": "will"})
    assert list(chips(t, "Bram")) == ["Prone", "Prone · DC 15 Will save ends"]
    for chip in chips(t, "Bram").values():
        t.post("do", **json.loads(chip.end))
    assert chips(t, "Bram") == {}


def test_an_injurys_chip_says_what_it_needs(t):
    t.do("add_injury", name="Split shin", part="leg", grave=True, mends_in="2 days")
    t.do("add_injury", name="Ruined knee", part="leg", grave=True, difficulty=2)
    for name in ("Split shin", "Ruined knee"):
        t.do("injure", patient="Bram", injury=name)
    assert list(chips(t, "Bram")) == ["Split shin, not dressed", "Ruined knee, not dressed"]
    for name in ("Ruined knee", "Split shin"):
        t.do("dress_injury", healer="Mira", patient="Bram", injury=name, dice={"Mira:check": [15]})
    assert list(chips(t, "Bram"))[:2] == ["Split shin, mends in 2 days", "Ruined knee, needs surgery"]


def test_a_reminder_is_shown_as_a_case_begins_and_after_a_long_advance(t):
    course = {"mortality": 1, "transmission": 1, "difficulty": 1, "interval": "1 day", "max_intervals": 9}
    t.do("add_ailment", name="Moon Fever", kind="disease", reminder="They howl at night.", **course)
    t.do("infect", patient="Mira", ailment="Moon Fever")
    assert part(t, "latest", "</section>").count("They howl at night") == 1
    t.do("advance", by="8 days")
    assert part(t, "latest", "</section>").count("They howl at night") == 1


def test_a_treatments_outcome_is_told_however_much_else_happened(t):
    t.do("infect", patients=["Mira", "Bram"], ailment="Fen Viper Bite")
    t.do("treat_wounds", healer="Mira", patient="Bram", through=True, dice={"Mira:check": [1], "Mira:save": [20]})
    assert re.search(r"Mira treats Bram's wounds: .* critical failure", part(t, "latest", "</section>"))


@pytest.mark.parametrize("command", [{"do": "end_fight"}, {"do": "advance", "by": "1 hour"}, {"do": "camp"}])
def test_whatever_ends_a_fight_offers_to_keep_its_foes(t, command):
    t.do("start_fight", order=["Mira", "Ghoul"], foes=GHOULS)
    t.do("damage", patient="Ghoul 2", amount=9)
    question = t.post("do", **command).text
    assert re.findall(r'name="keep"\s+value="(.*?)"', question) == ["Ghoul 1", "Ghoul 2", "Ghoul 3"]

    confirmed = html.unescape(re.search(r'name="command"\s+value="(.*?)"', question)[1])
    t.post("do", command=confirmed, keep=["Ghoul 2", "Ghoul 3"], command_id="a-click")
    assert [npc.name for npc in t.game.cast.principals() if npc.npc] == ["Ghoul 2", "Ghoul 3"]
    assert t.game.underway.fight is None

    t.do("undo")
    assert t.game.underway.fight
    assert [npc.foe.kept for npc in t.game.cast.principals() if npc.npc] == [False, False, False]


@pytest.mark.parametrize("rules", ["standard", "pool", "pf2e", "dnd5e", "dnd5e_2014"])
def test_each_demo_opens_with_three_things_to_try(gm_client, rules):
    page = gm_client.post("/campaigns/demo", {"rules": rules}, follow=True).text
    assert page.partition('id="things-to-try"')[2].partition("</form>")[0].count("<li>") == 3


def test_an_open_table_is_sent_only_the_rows_that_changed(t):
    t.do("start_fight", order=["Mira", "Ghoul", "Bram"], foes=GHOULS)
    shown = " ".join(re.findall(r'data-version="(\w+)"', t.get("board")))
    t.do("damage", patient="Ghoul 2", amount=1)
    board = t.client.get(t.url("board"), headers={"X-Shown": shown}).text
    assert re.findall(r'aria-label="Select (.*?)"', board) == ["Ghoul 2"]
    assert f'<li id="row-{t["Ghoul 1"].number}" data-same=' in board


def test_the_real_dice_of_a_save_by_many_are_asked_for_together(t):
    for name in ("Mira", "Bram"):
        t.do("edit_character", name=name, own_dice=True)
    blow = {"do": "damage", "patients": ["Mira", "Bram"], "amount": 8, "save": {"dc": 15, "save": "reflex"}}
    t.post("do", command=json.dumps(blow))
    fields = re.findall(r'<label for="(roll-\w+)"', t.get("board"))
    t.post("tray", **dict(zip(fields, ["16", "9"], strict=True)))
    assert "DC 15 Reflex saves" in part(t, "latest", "</section>")
    assert part(t, "latest", "</table>").endswith("Mira 16 saves −4 Bram 9 fails −8")


@pytest.mark.parametrize("count", [1, 3])
def test_a_venomous_foe_says_what_it_carries_and_on_its_turn_what_to_type(t, count):
    spiders = {"name": "Giant spider", "count": count, "health": 9, "venom": "Fen Viper Bite"}
    t.do("start_fight", order=["Giant spider", "Mira"], foes=[spiders])
    assert part(t, "order", "</ol>").count("Carries Fen Viper Bite") == 1
    assert "type “-5 giant spider” in its victim's row" in part(t, "turn", "</div>")
    t.post("adjust", t["Mira"].number, change="-5 giant spider")
    assert "Fen Viper Bite" in part(t, "latest", "</section>")
