"""Every page about a character opens for every sort of character, in each rule set."""

import html
import re

import pytest

from rules.rule_sets import RULE_SETS
from tests.patients.stored import Stored
from tests.routes import routes

pytestmark = pytest.mark.once

ABOUT_SOMEONE = re.compile(r"c/<int:campaign_id>/(characters|prognosis|players|prepare/body)/<int:\w+>[^<]*")
SORTS = ["Hero", "Benched", "Villager 1", "Body", "Prisoner", "Ghoul 1", "Ghoul 2", "Lurker"]


@pytest.fixture(params=[name for name, rules in RULE_SETS.items() if rules.demo])
def t(request, user, gm_client):
    """Has one of each sort. All but the body are hurt, and Ghoul 2 is dead."""
    t = Stored(user, gm_client, request.param)
    t.do("add_character", name="Hero", max_health=20)
    t.do("add_character", name="Benched", max_health=20)
    t.do("add_crowd", name="Villager", count=2, max_health=20)
    t.do("add_body", name="Body", died="1 day", cause="a fall")
    t.do("start_fight", order=["Hero", "Prisoner"], foes=[{"name": "Prisoner", "health": 20}])
    t.do("end_fight", keep=["Prisoner"])
    foes = [{"name": "Ghoul", "count": 2, "health": "2d4+10"}, {"name": "Lurker", "health": 20, "hidden": True}]
    t.do("start_fight", order=["Hero", "Ghoul", "Lurker"], foes=foes)
    t.do("damage", patients=[name for name in SORTS if name != "Body"], amount=3)
    t.do("set_status", patient="Ghoul 2", status="dead")
    t.do("bench", patient="Benched")
    return t


def test_each_page_and_what_it_leads_to_opens(t, gm_client):
    gm_client.raise_request_exception = False
    pages = [f"/{route}".replace("<int:campaign_id>", str(t.id)) for route in filter(ABOUT_SOMEONE.fullmatch, routes())]
    statuses = {}

    def leads_to(address):
        if address in statuses:
            return []
        response = gm_client.get(address, headers={"HX-Request": "true"})
        statuses[address] = response.status_code
        return re.findall(r'hx-get="(/[^"]+)"', response.text)

    for name in SORTS:
        number = str(t[name].number)
        for page in pages:
            for further in leads_to(re.sub(r"<int:\w+>", number, page)):
                leads_to(html.unescape(further))
        assert statuses[t.url("prognosis", number)] == 200
    assert [address for address, status in statuses.items() if status >= 500] == []
