"""Each ready mystery is played through with seeded dice: once by a party that acts, and once by one that doesn't."""

from statistics import median

import pytest

from rules.cases import diagnosis
from rules.library import mysteries
from rules.odds import hindsight, outbreak
from rules.rule_sets import RULE_SETS
from tests.rules.table import TOOLS, Table

KEYS = list(mysteries.ready())


def begun(rules, key):
    t, mystery = Table(rules, seed=key), mysteries.ready()[key]
    t.add("Mira", medicine_ranks=3, equipment=TOOLS, **({"mental": 4} if t.game.rules.has("mental") else {}))
    t.do("add_mystery", mystery=key)
    town = mystery.town.model_dump()
    if "pool" not in t.game.rules.ailment_forms:
        del town["ago"], town["ongoing"]
    t.do("start_outbreak", ailment=mystery.disease["name"], **town)
    return t, mystery


def sick(t, mystery):
    return [member for member in t.game.cast.group(mystery.town.group) if member.cases]


def share_dead(t, mystery):
    return sum(member.dead for member in t.game.cast.group(mystery.town.group)) / mystery.town.people


def solve(t, mystery):
    """Mira sees three patients a day until she knows it. She then stops its spread, and brews and doses daily."""
    disease, group, specific = mystery.disease["name"], mystery.town.group, mystery.specific["name"]
    while not diagnosis.has_diagnosed(t.game, t["Mira"], t.game.library.ailment_number(disease)):
        for patient in sick(t, mystery)[:3]:
            t.treat("diagnose", patient=patient.name)
        t.advance("1 day")
    if mystery.town.ongoing:
        t.do("end_exposure", group=group, ailment=disease)
    else:
        t.do("take_measures", group=group, precautions=2)
    for _ in range(20):
        if not sick(t, mystery):
            return
        t.do("gather", healer="Mira", remedy=specific, batches=2)
        t.do("brew", healer="Mira", remedy=specific, batches=2)
        if sick(t, mystery) and specific in t["Mira"].stocks and t["Mira"].stocks[specific].left:
            t.do("use_remedy", healer="Mira", remedy=specific, group=group)
        t.advance("18 hours")


@pytest.mark.parametrize("rules", ["standard", "pool"])
@pytest.mark.parametrize("key", KEYS)
def test_it_can_be_won(rules, key):
    t, mystery = begun(rules, key)
    solve(t, mystery)
    assert not sick(t, mystery) and share_dead(t, mystery) <= 0.15 and t["Mira"].known_clues
    members = t.game.cast.group(mystery.town.group)
    over = hindsight.last_outbreak(members)
    unchecked = median(hindsight.share_who_would_die(t.game, members, over, run) for run in range(3))
    assert unchecked >= 0.3 and over.ended_by("cured") >= 5


@pytest.mark.parametrize("rules", ["standard", "pool"])
@pytest.mark.parametrize("key", KEYS)
def test_it_can_be_lost(rules, key):
    t, mystery = begun(rules, key)
    t.advance("30 days")
    assert 0.35 <= share_dead(t, mystery) <= 0.8


@pytest.mark.parametrize("rules", sorted(RULE_SETS))
@pytest.mark.parametrize("key", KEYS)
def test_it_fits_every_rule_set_and_its_specific_works(rules, key):
    t, mystery = begun(rules, key)
    t.refused("not_applicable", "add_mystery", mystery=key)
    assert sick(t, mystery) and t[mystery.body["name"]].dead
    t.do("use_remedy", remedy=mystery.specific["name"], group=mystery.town.group)
    assert not sick(t, mystery)


def test_doses_in_a_forecast_save_lives_while_they_last():
    t, mystery = begun("pool", "glass-cough")

    def dead(doses):
        runs = [outbreak.play(t.game, mystery.town.group, outbreak.Measures(doses=doses), 21, run) for run in range(3)]
        return median(run.days[-1][1] for run in runs)

    assert dead(1000) == 0 and dead(3) > 10 and dead(0) > 10
