"""Dress and Operate: their needs, results, odds and words, and the prognosis of an injury (W4, W5)."""

import pytest

from rules.care import advice, triage
from rules.care.odds import odds
from rules.commands import parse
from rules.odds.outlook import FOR_A_PAGE
from rules.odds.prognosis import prognosis
from rules.time.durations import HOUR, WEEK
from tests.rules.table import TOOLS, Table, pool

THEATRE = [*TOOLS, "surgeons_kit", "operating_place"]
SHIN = "Split Shin"


def ward(rules="standard", **mira):
    t = Table(rules)
    usual = {"medicine_ranks": 3, "equipment": THEATRE}
    if rules == "pool":
        usual["powers"] = ["Surgery"]
        t.add_pool_ailment(mortality=6)
    else:
        usual["medicine_bonus"] = 5
        t.do("add_ailment", name="Rot", kind="disease", dc=12, effect={"damage": "2d6", "lasts": "1 day"})
    t.add("Mira", **usual | mira)
    t.add("Bram")
    t.do(
        "add_injury", name=SHIN, part="leg", grave=True, mends_in="6 weeks", difficulty=3, festers="Rot", scar="a limp"
    )
    t.do("injure", patient="Bram", injury=SHIN)
    return t


def visit(t, command, **fields):
    return parse({"do": command, "healer": "Mira", "patient": "Bram", **fields}).visit(t.game)


@pytest.mark.parametrize(
    "face, scarless, health, ailments",
    [(16, True, 30, []), (15, False, 30, []), (7, False, 28, []), (6, False, 26, ["Rot"])],
)
def test_in_fifth_edition_5_over_or_under_is_critical(face, scarless, health, ailments):
    t = ward("dnd5e", medicine_ranks=0)
    dice = {"Mira:check": [face], "Bram:damage": [2, 1, 1], "Bram:save": [2]}
    t.play({"do": "operate", "healer": "Mira", "patient": "Bram", "injury": SHIN, "dice": dice})
    assert (t["Bram"].injuries[0].scarless, t["Bram"].health, t.ailments("Bram")) == (scarless, health, ailments)


def test_by_pool_two_spare_hits_leave_no_scar_and_no_hit_is_a_botch():
    t = ward("pool")
    chances = odds(visit(t, "operate", injury=SHIN)).chances
    assert chances["critical_failure"] == pytest.approx((2 / 3) ** 6)
    assert chances["critical_success"] == pytest.approx(13 / 3**6)
    t.treat("operate", {"Mira:check": pool(5, 6)}, injury=SHIN)
    assert (t["Bram"].injuries[0].scarless, t["Bram"].injuries[0].mends_at) == (True, 4 * HOUR + WEEK)


def test_the_odds_count_a_failures_damage():
    assert odds(visit(ward(), "operate", injury=SHIN)).expected_change == pytest.approx(-0.5 * 3.5)


def test_what_a_surgeon_lacks_is_given_by_one_command():
    t = ward("pool", powers=[], equipment=TOOLS)
    t.cannot("untrained", "operate", injury=SHIN)
    t.play(advice.equipping(visit(t, "operate", injury=SHIN)))
    assert advice.equipping(visit(t, "operate", injury=SHIN)) is None
    t.treat("operate", injury=SHIN)


def test_refusals():
    t = ward()
    t.edit("Bram", medicine_ranks=1, equipment=THEATRE)
    t.cannot("not_applicable", "operate", healer="Bram", injury=SHIN)
    t.cannot("not_applicable", "dress_injury", patient="Mira", injury=SHIN)
    t.cannot("invalid", "dress_injury", injury="Stubbed Toe")
    t.treat("dress_injury", {"Mira:check": [9]}, injury=SHIN)
    t.cannot("cooldown", "dress_injury", healer="Bram", injury=SHIN)
    t.treat("dress_injury", {"Mira:check": [10]}, injury=SHIN, override=True)
    t.cannot("not_applicable", "dress_injury", injury=SHIN)


def test_by_pool_a_trauma_kit_dresses_too_but_tools_do_not_stabilize():
    t = ward("pool", equipment=["trauma_kit"])
    t.treat("dress_injury", {"Mira:check": pool(2, 6)}, injury=SHIN)
    assert t["Bram"].injuries[0].dressed
    t.edit("Mira", equipment=["healer's tools"])
    t.hurt("Bram", 30)
    refusal = t.cannot("equipment", "first_aid", treat="stabilize")
    assert refusal.message == "Mira needs a trauma kit. Healer's tools are not enough for this."


def test_each_says_what_it_does_and_what_could_go_wrong():
    t = ward()
    dress, operate = (visit(t, command, injury=SHIN) for command in ("dress_injury", "operate"))
    assert dress.action.promise(dress) == "keeps it from festering and lets it mend in 6 weeks"
    assert operate.action.promise(operate) == "mends it in a week"
    assert operate.action.risk(operate) == "a failure deals 1d6 damage, and a botch risks Rot"


def test_the_best_thing_to_do_is_the_most_pressing():
    def best(t):
        game, bram = t.game, t["Bram"]
        options = [advice.best_healer(game, [t["Mira"]], bram, way) for way in advice.treatments_for(game, bram)]
        return triage.best(options).visit.action.name

    t = ward()
    assert best(t) == "dress_injury"
    t.hurt("Bram", 10)
    assert best(t) == "treat_wounds"
    t.do("bleed", patient="Bram", damage="1")
    assert best(t) == "stop_bleeding"
    t.hurt("Bram", 20)
    assert best(t) == "stabilize"


def test_a_prognosis_counts_festering_until_it_is_dressed():
    t = ward()
    assert prognosis(t.game, t["Bram"], FOR_A_PAGE).death > 0.2
    t.treat("dress_injury", {"Mira:check": [10]}, injury=SHIN)
    dressed = prognosis(t.game, t["Bram"], FOR_A_PAGE)
    assert (dressed.death, dressed.exact) == (0, True)


def test_a_remedy_that_mends_asks_which_injury():
    t = ward()
    t.do("injure", patient="Bram", type="fire")
    t.do("add_remedy", name="Knitbone", mends=True)
    assert "injury" in t.refused("invalid", "use_remedy", patient="Bram", remedy="Knitbone").fields
    t.do("use_remedy", patient="Bram", remedy="Knitbone", injury=SHIN)
    assert (len(t["Bram"].injuries), t["Bram"].scars) == (1, [])


@pytest.mark.parametrize(
    "status, warning",
    [("alive", "could drop Bram"), ("stable", "makes Bram Dying again"), ("dying", "could kill Bram")],
)
def test_the_risk_says_what_a_failure_means_for_someone_weak(status, warning):
    t = ward()
    t.hurt("Bram", 25)
    if status != "alive":
        t.do("set_status", patient="Bram", status=status)
    operate = visit(t, "operate", injury=SHIN)
    assert operate.action.risk(operate).startswith(f"a failure deals 1d6 damage, which {warning}")
