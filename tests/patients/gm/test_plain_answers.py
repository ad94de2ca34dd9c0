"""Where a GM who doesn't know the way is led on, and what they are told afterwards."""

import html
import re

import pytest

from patients.wording.sentences import sentence
from patients.wording.summary import summary
from rules.events import Healed, StockChanged
from tests.patients.stored import Stored
from tests.rules.table import TOOLS, Table

GHOULS = [{"name": "Ghoul", "count": 2, "health": 9}]
COLD = {"name": "Cold Snap", "kind": "other", "dc": 10, "effect": {"damage": "2"}}


@pytest.fixture
def t(user, gm_client):
    return Stored(user, gm_client).party()


def command_in(question):
    return html.unescape(re.search(r'name="command"\s+value="(.*?)"', question)[1])


def asked_to_end_the_fight(t):
    revision = t.do("start_fight", order=["Mira", "Ghoul"], foes=GHOULS).campaign.revision
    return command_in(t.post("do", do="end_fight", revision=revision).text)


def test_a_stale_question_is_asked_again_as_things_are_now(t):
    first = asked_to_end_the_fight(t)
    t.do("join_fight", name="Rat", foe={"health": 2})
    question = t.post("do", command=first, keep=["Ghoul 2"]).text
    assert "The table changed while this was open" in question and t.game.underway.fight
    assert re.findall(r'name="keep"\s+value="(.*?)"', question) == ["Ghoul 1", "Ghoul 2", "Rat"]
    assert re.findall(r'value="([^"]*)"\s+checked', question) == ["Ghoul 2"]

    t.post("do", command=command_in(question))  # with the tick taken off
    assert t.game.underway.fight is None
    assert [character.name for character in t.game.cast.principals()] == ["Mira", "Bram"]


def test_a_question_is_asked_again_when_a_ticked_foe_has_gone(t):
    first = asked_to_end_the_fight(t)
    t.do("remove_character", patient="Ghoul 2")
    question = t.post("do", command=first, keep=["Ghoul 2"]).text
    assert re.findall(r'name="keep"\s+value="(.*?)"', question) == ["Ghoul 1"]


def test_a_question_that_no_longer_stands_is_refused_as_stale(t):
    first = asked_to_end_the_fight(t)
    t.do("end_fight")
    answer = t.post("do", command=first)
    assert (answer.status_code, answer["X-Refusal"]) == (409, "stale")


@pytest.mark.parametrize(("rules", "label"), [("dnd5e", "Short or long rest"), ("pf2e", "Rest")])
def test_rests_are_under_the_clocks_menu_and_its_field_says_so(user, gm_client, rules, label):
    t = Stored(user, gm_client, rules)
    t.do("add_character", name="Mira", max_health=9)
    menu = t.get("board").partition('id="halts"')[2].partition("</details>")[0]
    assert re.search(rf'id="party-rest"[^>]*>\s*{label} <kbd', menu)
    answer = t.post("do", do="advance", by="Short rest")
    assert (answer.status_code, answer.text) == (
        400,
        "This field takes a length of time. Rests are under ⋯, beside it.",
    )


def test_a_link_that_does_not_work_can_be_tried_again(t, client):
    page = client.get(f"/p/{'x' * 43}", follow=True)
    assert page.status_code == 404 and '<a class="button" href="">Try again</a>' in page.text


def test_a_summary_says_who_escaped_a_scheduled_hazard():
    t = Table("dnd5e")
    t.add("Ana")
    t.add("Cy")
    t.do("add_ailment", **COLD)
    expose = {"do": "expose", "patients": ["Ana", "Cy"], "ailment": "Cold Snap"}
    t.do("schedule", name="Dawn frost", command=expose, **{"in": "1 hour"})
    lines = dict(summary(t.do("advance", by="2 hours", dice={"Ana:save": [18], "Cy:save": [2]})))
    assert lines == {"Ana": "resisted Cold Snap", "Cy": "suffered Cold Snap, lost 2", "As scheduled": "Dawn frost"}


def test_just_now_tells_a_finding_however_much_else_happened(user, gm_client):
    t = Stored(user, gm_client, "pf2e").party()
    t.do("add_body", name="Old Tom", died="1 day", cause="a knife")
    t.do("bleed", patient="Bram", damage="1")
    t.do("forensics", healer="Mira", patient="Old Tom", dice={"Mira:check": [12]}, through=True)
    just_now = t.get("board").partition('id="latest"')[2].partition("</section>")[0]
    assert "used Forensics on Old Tom" in just_now and "Old Tom died of a knife" in just_now


def test_a_healers_own_health_never_follows_their_patients_name():
    t = Table("pf2e")
    t.do("add_character", name="Kyra", max_health=48, medicine_ranks=1, medicine_bonus=20, equipment=TOOLS)
    t.do("add_character", name="Zik", max_health=50)
    t.do("damage", patient="Kyra", amount=10)
    t.do("damage", patient="Zik", amount=50)
    lines = dict(summary(t.do("patch_up", until="safe", dice={"Kyra:check": [15]})))
    assert lines["Kyra"] == "now at 38 of 48 health, used Stabilize on Zik"
    assert lines["Zik"] == "now at 0 of 50 health, Stable, still Wounded"


@pytest.mark.parametrize(
    ("damage", "said"),
    [(1, "Hest spends 1 Hit Die, and has 5 left."), (30, "Hest spends 3 Hit Dice, and has 3 left.")],
)
def test_hit_dice_are_counted_once_and_then_have_a_line_each(damage, said):
    t = Table("dnd5e")
    t.do("add_character", name="Hest", max_health=40, hit_dice={"d8": 6})
    t.do("damage", patient="Hest", amount=damage)
    t.do("short_rest", characters=["Hest"], hit_dice={"Hest": 3})
    [spent] = t.events(StockChanged)
    assert sentence(spent) == said
    assert len(t.events(Healed)) == -spent.by
