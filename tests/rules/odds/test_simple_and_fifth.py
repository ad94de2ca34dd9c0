"""The prognosis of death saves and of simple ailments, and how wards and house rules move it."""

import icepool
import pytest

from rules.library import read_ailment
from rules.odds.preview import try_on
from rules.odds.prognosis import prognosis
from tests.rules.table import Table

pytestmark = pytest.mark.once

ROT = {"name": "Rot", "kind": "poison", "dc": 11}


def death(t):
    found = prognosis(t.game, t["Bram"])
    assert found.exact
    return found.death


def death_save(marks, face):
    successes, failures = marks
    if successes >= 3 or failures >= 3:
        return marks
    if face == 20:
        return 3, failures
    return (successes + 1, failures) if face >= 10 else (successes, failures + (2 if face == 1 else 1))


@pytest.mark.parametrize("rules", ["dnd5e", "dnd5e_2014"])
@pytest.mark.parametrize("faces", [[], [10], [9], [1], [15, 15], [15, 15, 2, 2]])
def test_death_saves_against_icepool(rules, faces):
    t, marks = Table(rules), (0, 0)
    t.add("Bram")
    t.do("damage", patient="Bram", amount=30)
    for face in faces:
        t.advance("1 round", {"Bram:recovery": [face]})
        marks = death_save(marks, face)
    ends = icepool.Die([marks]).map(death_save, icepool.d20, star=False, repeat=5)
    assert death(t) == pytest.approx(float(ends.map(lambda end: end[1] >= 3, star=False).probability(True)))


def poisoned(rules="standard", **repeat):
    """Two failures before a success kill him."""
    t = Table(rules)
    t.do("add_ailment", **ROT, effect={}, repeat={"every": "1 hour", "damage": "5"} | repeat)
    t.add("Bram", max_health=10, npc=True)
    t.infect("Bram", "Rot")
    return t


@pytest.mark.parametrize("rules", ["standard", "pf2e", "dnd5e"])
def test_repeats_use_their_own_dc(rules):
    assert death(poisoned(rules)) == pytest.approx(0.5**2)
    assert death(poisoned(rules, dc=16)) == pytest.approx(0.75**2)


def test_a_ward_counts_for_as_long_as_it_lasts():
    t = poisoned()
    t.do("add_remedy", name="Tonic", ward={"against": ["poison"], "bonus": 4, "lasts": "90 minutes"})
    t.do("use_remedy", healer="Bram", patient="Bram", remedy="Tonic", override=True)
    assert death(t) == pytest.approx(0.3 * 0.5)


def test_repeats_that_change_nothing_are_not_followed_for_ever():
    assert death(poisoned(successes=None, damage=None)) == 0


def test_the_house_rule_of_when_they_die_counts():
    def dying(**settings):
        t = Table("pf2e", **settings)
        t.add("Bram")
        t.do("damage", patient="Bram", amount=30)
        return death(t)

    assert dying(dies_at=5) < dying() < dying(dies_at=3)


def test_a_preview_counts_the_first_blow_and_whoever_it_spares():
    t = Table()
    t.add("Bram", fortitude=2)
    t.add("Yeti", immunities=["cold"])
    cold = read_ailment(ROT | {"effect": {"damage": "7", "damage_type": "cold"}, "spares": "cold"})
    bram, yeti = (try_on(t.game, cold, t[name]) for name in ("Bram", "Yeti"))
    assert (bram.catches, bram.lowest, yeti.catches) == (pytest.approx(0.4), 23, 0)
