import pytest

from patients.table import alerts
from patients.table.due import due_next
from tests.patients.stored import Stored


@pytest.fixture
def t(user, gm_client):
    t = Stored(user, gm_client, "pf2e")
    for name in ("Ana", "Bram", "Cy"):
        t.do("add_character", name=name, max_health=30)
    t.do("start_fight", order=["Ana", "goblins", "Bram", "Cy"])
    return t


def due(t):
    return [f"{one.text} {one.wait}" for one in due_next(t.game, [])]


def test_a_fight_counts_in_rounds_by_whose_turn_is_past(t):
    t.do("next_turn")
    t.do("bleed", patients=["Ana", "Cy"], damage="1", type="fire")
    t.do("damage", patient="Bram", amount=30)
    assert due(t) == [
        "Cy: persistent fire 1 this round",
        "Ana: persistent fire 1 next round",
        "Bram: recovery check next round",
    ]


def test_a_retch_comes_after_those_in_danger(t):
    t.do("set_condition", patient="Ana", condition="sickened", value=1)
    t.do("bleed", patient="Cy", damage="1")
    assert [one.name for one in alerts.urgent(t.id, t.game)] == ["Cy", "Ana"]


def test_someone_who_lies_stable_is_not_asked_to_retch(t):
    t.do("set_condition", patient="Ana", condition="sickened", value=1)
    t.do("damage", patient="Ana", amount=30, nonlethal=True)
    assert alerts.urgent(t.id, t.game) == []
