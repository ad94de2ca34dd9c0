"""A prognosis follows F6, F7 and F10."""

import pytest

from rules.odds.prognosis import prognosis
from tests.rules.table import Table
from tests.rules.test_life_and_death import fell, give


@pytest.fixture
def t():
    t = Table("pf2e")
    t.add("Bram", 60)
    return t


def chance_of_death(dying, dead_at, easier):
    """The recovery checks of F6, summed with none of the rules' own code."""
    chances = {dying: 1.0}
    for _ in range(200):
        after = dict.fromkeys(range(dead_at + 1), 0.0)
        for value, chance in chances.items():
            for face in range(1, 21):
                over = face - (10 + value - easier)
                degree = (over >= 10) + (over >= 0) + (over > -10) + (face == 20) - (face == 1)
                step = (2, 1, -1, -2)[min(3, max(0, degree))] if 0 < value < dead_at else 0
                after[min(dead_at, max(0, value + step))] += chance / 20
        chances = after
    return chances[dead_at]


@pytest.mark.parametrize(
    ("feats", "doomed", "dead_at", "easier"),
    [
        ([], 0, 4, 0),
        ([], 1, 3, 0),
        (["toughness", "diehard"], 2, 3, 1),
        (["toughness", "mountains-stoutness"], 0, 4, 4),
    ],
)
def test_a_prognosis_knows_doomed_and_the_feats(t, feats, doomed, dead_at, easier):
    t.edit("Bram", feats=feats)
    if doomed:
        give(t, "doomed", doomed)
    fell(t)
    assert prognosis(t.game, t["Bram"]).death == pytest.approx(chance_of_death(1, dead_at, easier), abs=1e-6)


def test_a_prognosis_counts_a_massive_blow(t):
    t.edit("Bram", max_health=5)
    t.add_staged_ailment(onset="1 round", stages=[{"damage": "1d12"}])
    t.infect("Bram", "Venom")
    assert prognosis(t.game, t["Bram"]).death == pytest.approx(3 / 12 + 5 / 12 * chance_of_death(1, 4, 0), abs=1e-6)


def test_a_prognosis_takes_two_persistent_damages_as_one_blow(t):
    give(t, "doomed", 1)
    fell(t)
    for type in ("fire", "acid"):
        t.do("bleed", patient="Bram", damage="1", type=type)
    first_round = next(moment for moment in prognosis(t.game, t["Bram"]).course if moment.time == 6)
    assert first_round.dead == pytest.approx(11 / 20)  # Dying 2, and then a failure at DC 12


def test_a_prognosis_has_the_stable_wake(t):
    fell(t, nonlethal=True)
    found = prognosis(t.game, t["Bram"])
    assert (found.death, found.course[-1].time, found.course[-1].mean) == (0, 3600, 1)
