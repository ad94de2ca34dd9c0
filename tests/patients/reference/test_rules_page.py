import re
from pathlib import Path

import pytest
from django.conf import settings
from django.urls import reverse

from patients.library.layouts import POOL, POWER, STAGED
from patients.reference.document import rules_document
from patients.settings.forms import GROUPS
from rules.rule_sets import RULE_SETS

pytestmark = pytest.mark.once

LAST = {"c": 9, "d": 5, "h": 7, "t": 8, "a": 10, "x": 6, "p": 3, "s": 9, "f": 10}
LAST |= {"g": 7, "z": 4, "r": 8, "e": 6, "j": 5, "k": 5, "o": 4}
HTML = rules_document().html
ANCHORS = re.findall(r'<h3 id="(\w+)"', HTML)


def test_every_rule_has_one_anchor():
    assert [f"{letter}{number}" for letter, last in LAST.items() for number in range(1, last + 1)] == ANCHORS


def test_every_rule_says_whose_it_is():
    assert all(re.search(r'class="chip[ a-z]*">(Book|Ruling|Setting)<', rule) for rule in HTML.split("<h3")[1:])


def test_every_link_to_a_rule_resolves():
    cited = {action.rule for rules in RULE_SETS.values() for action in rules.actions.values()}
    cited |= {part.rule for part in (*GROUPS, POOL, POOL.rows, STAGED, STAGED.rows, POWER)}
    for template in Path(settings.BASE_DIR, "templates").rglob("*.html"):
        cited |= set(re.findall(r"[}] ?#([a-z][0-9]+)\b", template.read_text(encoding="utf-8")))
    assert cited <= set(ANCHORS)


def test_anyone_can_read_it_and_mentions_are_links(client):
    page = client.get(reverse("rules")).text
    assert '<a href="#a7">A7</a>' in page and 'href="https://etherole.com"' in page
