"""A form's fields are used or refused, and an open one writes back nothing that the GM left alone."""

from html.parser import HTMLParser

import pytest

from tests.patients.stored import Stored


@pytest.fixture
def t(user, gm_client):
    return Stored(user, gm_client).party()


class Forms(HTMLParser):
    """What each form of a page would send, and the value of each of its buttons."""

    def __init__(self, page):
        super().__init__()
        self.sent, self.buttons = [], []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.sent.append({})
            self.buttons.append([])
        elif tag == "button" and self.sent:
            self.buttons[-1].append(given.get("value"))
        elif tag == "select":
            self.select = given["name"]
        elif tag == "option" and "selected" in given:
            self.sent[-1][self.select] = [given["value"]]
        elif tag == "input" and (given.get("type") not in ("checkbox", "radio") or "checked" in given):
            blank = "on" if given.get("type") == "checkbox" else ""
            self.sent[-1].setdefault(given["name"], []).append(given.get("value", blank))


def open_sheet(t, name):
    number = t[name].number
    opened = Forms(t.get("edit-character", number)).sent[0]
    return lambda shown=opened, **typed: t.post("edit-character", number, **shown | typed)


@pytest.mark.parametrize(
    ("rules", "had", "meanwhile"),
    [
        ("standard", {"powers": ["Surgery"]}, {"powers": [], "physical": 5, "precautions": {"airborne": 2}}),
        ("pf2e", {"feats": ["diehard"]}, {"feats": ["ward-medic"], "level": 7, "medicine_ranks": 3}),
    ],
)
def test_a_sheet_saves_only_what_the_gm_touched(user, gm_client, rules, had, meanwhile):
    t = Stored(user, gm_client, rules).party(**had)
    save = open_sheet(t, "Mira")
    meanwhile = meanwhile | {"max_health": 90, "groups": ["Ward"], "own_dice": True, "equipment": ["rope"]}
    t.do("edit_character", name="Mira", new_name="Mirabel", **meanwhile)
    assert save(fortitude=9).status_code == 200
    assert {name: getattr(t["Mirabel"], name) for name in meanwhile} == meanwhile
    assert t["Mirabel"].fortitude == 9


def test_unticking_the_tools_keeps_what_else_was_gained(t):
    save = open_sheet(t, "Mira")
    t.do("edit_character", name="Mira", equipment=["healers_tools", "trauma_kit", "expanded_healers_tools", "rope"])
    save(tools=[])
    assert t["Mira"].equipment == ["trauma_kit", "expanded_healers_tools", "rope"]


def test_a_sheet_asks_once_when_two_windows_change_one_field(t):
    save = open_sheet(t, "Bram")
    t.do("edit_character", name="Bram", max_health=90, will=4, powers=["Surgery"])
    asked = save(max_health=70)
    assert "Bram has changed since you opened this" in asked.text and t["Bram"].max_health == 90
    save(Forms(asked.text).sent[0])
    assert (t["Bram"].max_health, t["Bram"].will, t["Bram"].powers) == (70, 4, ["Surgery"])


def test_a_number_that_is_cleared_goes_back_to_its_default(t):
    t.do("edit_character", name="Mira", exhaustion=2, physical=5)
    open_sheet(t, "Mira")(exhaustion="", physical="", medicine_bonus="")
    assert (t["Mira"].exhaustion, t["Mira"].physical, t["Mira"].medicine_bonus) == (0, 3, None)


def test_enter_in_a_status_field_presses_its_own_button(t):
    t.do("set_status", patient="Bram", status="dying")
    page = Forms(t.get("character", t["Bram"].number, tab="sheet"))
    for field, status in (("dying", "dying"), ("health", "alive")):
        assert [buttons[0] for sent, buttons in zip(page.sent, page.buttons, strict=True) if field in sent] == [status]


def test_someone_who_is_infected_can_stay_exposed(t):
    t.post("afflict", patients="Bram", ailment="Common Cold", way="infect", ongoing="on", vector="blood")
    assert (len(t["Bram"].cases), [held.vector for held in t["Bram"].exposures]) == (1, ["body fluids"])


@pytest.mark.parametrize(
    ("rules", "tab", "form", "field"),
    [
        ("standard", "rest", {"way": "long", "healer": "Mira", "exhausted": "Bram"}, "exhausted"),
        ("standard", "ailment", {"way": "infect", "ailment": "Common Cold", "vector": "airborne"}, "vector"),
        ("standard", "ailment", {"way": "infect", "ailment": "Common Cold", "vector": "x", "ongoing": "on"}, "vector"),
        ("standard", "ailment", {"way": "infect", "ailment": "Sting", "ongoing": "on"}, "ongoing"),
        ("standard", "ailment", {"way": "expose", "ailment": "Sting", "vector": "vermin"}, "vector"),
        ("standard", "condition", {"condition": "blinded", "value": 0, "duration": "1 hour"}, "duration"),
        ("standard", "condition", {"condition": "Exhaustion", "value": 1, "duration": "1 hour"}, "duration"),
        ("pf2e", "damage", {"way": "heal", "amount": 3, "critical": "on"}, "critical"),
    ],
)
def test_a_field_that_would_do_nothing_is_refused(user, gm_client, rules, tab, form, field):
    t = Stored(user, gm_client, rules).party()
    t.do("edit_character", name="Bram", exhaustion=2)
    t.do("add_ailment", name="Sting", kind="venom", dc=15, stages=[{"duration": "1 round"}])
    before = t.state
    response = t.post("selection", query=f"?tab={tab}", patients=["Mira", "Bram"], **form)
    assert list(response.context["form"].errors) == [field] and t.state == before
