import re
from pathlib import Path

import pytest
from django.conf import settings
from django.urls import reverse
from django.utils.html import strip_tags

from ailments.library.layouts import LAYOUTS, layouts_in
from patients import engine
from patients.reference.document import RULE_NUMBER, rules_document
from patients.settings.forms import GROUPS
from rules.rule_sets import RULE_SETS

pytestmark = pytest.mark.once

LAST = {"c": 9, "d": 5, "h": 7, "t": 8, "a": 10, "x": 6, "p": 3, "s": 9, "f": 10}
LAST |= {"g": 9, "z": 7, "r": 8, "w": 6, "m": 7, "e": 10, "j": 5, "k": 6, "o": 5}
HTML = "".join(one.heading + one.text for one in rules_document().passages)
ANCHORS = re.findall(r'<h3 id="(\w+)"', HTML)


def test_every_rule_has_one_anchor():
    assert [f"{letter}{number}" for letter, last in LAST.items() for number in range(1, last + 1)] == ANCHORS


def test_every_rule_says_whose_it_is():
    assert all(re.search(r'class="chip[ a-z]*">(Book|Ruling|Setting)<', rule) for rule in HTML.split("<h3")[1:])


def test_every_link_to_a_rule_resolves():
    cited = {action.rule for rules in RULE_SETS.values() for action in rules.actions.values()}
    cited |= {
        part.rule for part in (*GROUPS, *LAYOUTS.values(), *LAYOUTS["pool"].all_rows, *LAYOUTS["staged"].all_rows)
    }
    for template in Path(settings.BASE_DIR, "templates").rglob("*.html"):
        cited |= set(re.findall(r"[}] ?#([a-z][0-9]+)\b", template.read_text(encoding="utf-8")))
    assert cited <= set(ANCHORS)


def test_anyone_can_read_it_and_mentions_are_links(client):
    page = client.get(reverse("rules")).text
    assert '<a href="#a7">A7</a>' in page and 'href="https://etherole.com"' in page


def text_of(rules):
    return " ".join(strip_tags("".join(one.heading + one.text for one in rules_document(rules).passages)).split())


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_rule_set_has_the_rules_of_its_actions_and_editors(rules):
    cited = {action.rule for action in rules.actions.values()} | {one.rule for one in layouts_in(rules).values()}
    assert cited <= {passage.anchor for passage in rules_document(rules).passages}
    assert "!--" not in text_of(rules)


@pytest.mark.parametrize(("name", "own", "other"), [("dnd5e", "5.2", "5.1"), ("dnd5e_2014", "5.1", "5.2")])
def test_fifth_edition_credits_its_srd_and_names_no_other_game(name, own, other):
    text = text_of(RULE_SETS[name])
    assert f"SRD {own} is licensed under the Creative Commons Attribution 4.0" in text and f"SRD {other}" not in text
    assert not re.findall(r".{0,40}(?:SUP|Rank|Treat Wounds|Pathfinder|Standard|Dice pool|Etherole).{0,40}", text)


OTHER_GAMES = {
    "standard": r"Dice pool|Pathfinder|[Ff]ifth.edition|Hit Dice|death save|2014|2024",
    "pool": r"Standard|Pathfinder|[Ff]ifth.edition|d20|\bDC\b|SUP|[Bb]leeding|Exhaustion|Forensics|stage",
    "pf2e": r"Standard|[Pp]ool|[Ff]ifth.edition|SUP|Advantage|\bhits\b|Mortality|Transmission|wound penalt|death save",
    "dnd5e": r"Standard|[Pp]ool|Pathfinder|2014|\bhits\b|Mortality|Transmission|wound penalt",
    "dnd5e_2014": r"Standard|[Pp]ool|Pathfinder|2024|\bhits\b|Mortality|Transmission|wound penalt",
}


@pytest.mark.parametrize(("name", "foreign"), OTHER_GAMES.items())
def test_a_games_page_states_that_game_alone_and_whole(name, foreign):
    rules = RULE_SETS[name]
    text = text_of(rules)
    assert not re.findall(rf".{{0,40}}(?:{foreign}).{{0,40}}", text)
    stated = {passage.anchor for passage in rules_document(rules).passages}
    assert {number.lower() for number in RULE_NUMBER.findall(text)} <= stated
    assert {"z6", "z7", "w1", "w5", "m1", "m7", "e7", "e9", "k6", "o5"} <= stated


def test_the_games_that_lean_on_others_rules_state_them():
    assert "DC 10 + Dying" in text_of(RULE_SETS["pf2e"]) and "until an hour after it began" in text_of(
        RULE_SETS["pf2e"]
    )
    assert "death comes after one minute" in text_of(RULE_SETS["pool"]) and "Dying 1" not in text_of(RULE_SETS["pool"])


def test_a_campaigns_page_has_its_own_numbers(gm_client, user):
    campaign = engine.create(user, "A", "pf2e")
    url = reverse("campaign-rules", args=[campaign.pk])
    assert "In this campaign" not in gm_client.get(url).text
    house = {"treat_wounds_cooldown": "10 min", "stabilize_dc": 15, "actions_off": ["first_aid"]}
    engine.run(campaign.pk, {"do": "change_settings", "settings": house})
    passages = gm_client.get(url).context["passages"]
    own = {one.anchor: [(it.value, it.usual) for it in found] for one, found in passages if found and one.anchor}
    assert own["f1"] == [("10 minutes", "1 hour")] and own["f4"] == [("switched off", "")] * 2
    assert "t6" not in {one.anchor for one, _ in passages}
