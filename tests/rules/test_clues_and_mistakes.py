"""Clues, mistaken diagnoses, references between entries, and outbreaks in the past (M)."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.cases import diagnosis, towns
from rules.events import Diagnosed, Learned, Treated, TreatedInVain
from rules.odds.clues import chance_to_reach
from rules.refusal import Refusal
from rules.time.durations import DAY, HOUR
from tests.rules.table import COLD, FOOD, PLAGUE, TOOLS, Table

CLUES = [{"depth": 1, "text": "The east well"}, {"depth": 3, "text": "Marsh lily"}]


def mystery(rules="standard", **fields):
    t = Table(rules, wound_penalties="off")
    t.add("Mira", medicine_ranks=3, equipment=TOOLS, **({"sup": 5} if rules == "standard" else {}))
    t.add("Bram", max_health=90)
    t.add_pool_ailment(**{"clues": CLUES, "mistaken_for": PLAGUE, "symptoms": ["chills"]} | fields)
    t.infect("Bram", "Rot")
    return t


def roll(t, command, hits, **fields):
    return t.treat(command, {"Mira:check": [{"hits": hits}]}, **fields)


def clues_of(t, name):
    return [clue.text for clue in t[name].known_clues]


def belief(t, name="Mira", ailment="Rot"):
    number = t.case("Bram", ailment).believed_by(t[name].number)
    return number and t.game.library.ailments[number].name


@pytest.mark.parametrize("rules", ["standard", "pool"])
@pytest.mark.parametrize(
    "hits, believed, found", [(0, PLAGUE, 0), (2, PLAGUE, 1), (3, None, 2), (4, "Rot", 2)], ids=str
)
def test_a_roll_finds_its_clues_and_misleads_if_it_falls_two_short(rules, hits, believed, found):
    t = mystery(rules)
    roll(t, "diagnose", hits)
    assert (belief(t), len(clues_of(t, "Mira"))) == (believed, found)


def test_no_hit_misleads_even_when_one_would_have_done():
    t = mystery(difficulty=1)
    roll(t, "diagnose", 0)
    assert belief(t) == PLAGUE


@pytest.mark.parametrize("total, believed, found", [(9, "Ague", 0), (10, "Ague", 1), (11, None, 1), (20, "Rot", 2)])
@pytest.mark.parametrize("rules", ["pf2e", "dnd5e"])
def test_a_d20_misleads_by_five_and_reaches_clues_by_its_total(rules, total, believed, found):
    t = Table(rules)
    t.add("Mira")
    t.add("Bram")
    t.add_staged_ailment("Ague")
    t.add_staged_ailment("Rot", clues=CLUES, mistaken_for="ague")
    t.infect("Bram", "Rot")
    t.treat("diagnose", {"Mira:check": [{"total": total}]})
    assert (belief(t), len(clues_of(t, "Mira"))) == (believed, found)


@pytest.mark.parametrize("hidden, onset", [(True, None), (False, "1 day")])
def test_a_failure_on_a_case_that_does_not_show_tells_nothing(hidden, onset):
    t = mystery(onset=onset)
    t.do("edit_case", patient="Bram", ailment="Rot", hidden=hidden)
    roll(t, "diagnose", 2)
    assert (belief(t), clues_of(t, "Mira"), [event.finding for event in t.events(Learned)]) == (None, [], [None])


def test_examining_a_known_case_finds_clues_once_a_day():
    t = mystery(difficulty=1, max_intervals=9)
    roll(t, "diagnose", 1)
    t.advance("23 hours")
    roll(t, "diagnose", 3)
    assert clues_of(t, "Mira") == ["The east well"]
    t.advance("1 hour")
    roll(t, "diagnose", 3)
    assert clues_of(t, "Mira") == ["The east well", "Marsh lily"]


def test_a_second_bad_examination_reads_as_it_would_after_a_true_diagnosis():
    told = []
    for first in (0, 4):
        t = mystery(clues=[])
        roll(t, "diagnose", first)
        t.advance("1 day")
        told.append([event.kind for event in roll(t, "diagnose", 0).events])
    assert told[0] == told[1]


def test_every_diagnosis_is_secret_while_anything_can_be_mistaken():
    t = mystery()
    t.edit("Mira", own_dice=True)
    t.treat("diagnose", patient="Mira")
    assert t.events(Treated)[0].secret
    t.do("edit_ailment", name="Rot", mistaken_for=None)
    t.cannot("needs_roll", "diagnose")


def test_a_mistake_is_passed_on_and_only_the_truth_replaces_it():
    t = mystery()
    t.add("Cy", medicine_ranks=3)
    t.treat("diagnose", {"Cy:check": [{"hits": 4}]}, healer="Cy")
    roll(t, "diagnose", 0)
    t.treat("share_diagnosis", ailment=PLAGUE)
    assert [belief(t, name) for name in ("Mira", "Bram", "Cy")] == [PLAGUE, PLAGUE, "Rot"]
    assert not diagnosis.has_diagnosed(t.game, t["Bram"], t.game.library.ailment_number(PLAGUE))
    t.treat("share_diagnosis", healer="Cy", ailment="Rot")
    assert [belief(t, name) for name in ("Mira", "Bram", "Cy")] == ["Rot"] * 3
    t.advance("1 day")
    roll(t, "diagnose", 0)
    assert (belief(t), t.case("Bram", "Rot").mistakes, t.events(Diagnosed)) == ("Rot", [], [])


def test_a_mistaken_cure_is_offered_by_the_false_entry_and_counts_for_nothing():
    t = mystery(curable=False, needs="saffron")
    roll(t, "diagnose", 0)
    roll(t, "cure", 6, ailment=PLAGUE)
    assert t.game.dice.rolls[0].target == 10
    t.advance("1 day")
    roll(t, "cure", 6, ailment="Rot")
    assert (t.ailments("Bram"), t.case("Bram", "Rot").cure_hits) == (["Rot"], 0)


@pytest.mark.parametrize("kind, needs, helps", [("toxin", None, 1), ("disease", None, 0), ("toxin", "saffron", 0)])
def test_a_mistaken_treatment_is_paid_for_at_the_false_dc_and_works_only_if_it_fits(kind, needs, helps):
    t = mystery(kind=kind, needs=needs, dc=30, mistaken_for=FOOD)
    roll(t, "diagnose", 0)
    t.treat("treat_poison", {"Mira:check": [{"total": 16}]}, ailment="Rot")
    assert (t.game.dice.rolls[0].target, t["Mira"].sup, t.case("Bram", "Rot").help) == (16, 4, helps)
    assert len(t.events(TreatedInVain)) == 1 - helps


def test_a_mistaken_healer_has_the_false_ailments_timers():
    t = mystery(interval="5 hours", max_intervals=50, mortality=0)
    t.advance("27 hours")
    roll(t, "diagnose", 0)
    believed = diagnosis.as_believed(t.game, t["Bram"], t.case("Bram", "Rot"), t["Mira"].number)
    assert (believed.intervals, believed.due, believed.diagnosed_by) == (1, 2 * DAY, [t["Mira"].number])
    roll(t, "cure", 1, ailment="Rot")
    t.advance("20 hours")
    assert t.cannot("cooldown", "cure", ailment="Rot").until == 2 * DAY
    t.advance("1 hour")
    roll(t, "cure", 1, ailment="Rot")


def test_nobody_is_told_that_a_patient_has_one_ailment_twice():
    t = mystery()
    t.infect("Bram", PLAGUE)
    roll(t, "diagnose", 0)
    assert belief(t) is None


def test_clues_are_told_by_the_gm_and_by_each_other():
    t = mystery()
    t.do("tell_clue", ailment="rot", clue=2, to=["Mira"])
    t.do("share_clue", healer="Mira", clue=1)
    t.do("tell_clue", ailment="Rot", clue=2)
    assert clues_of(t, "Mira") == clues_of(t, "Bram") == ["Marsh lily"]
    t.refused("invalid", "tell_clue", ailment="Rot", clue=3)
    t.refused("invalid", "share_clue", healer="Bram", clue=2)


def test_the_chance_of_a_clue_is_that_of_the_heros_best_roll():
    t = mystery("pool")
    rot = t.game.ailment(t.case("Bram", "Rot"))
    assert chance_to_reach(t.game, t["Mira"], rot, 1) == pytest.approx(1 - (2 / 3) ** 6)
    t = mystery()
    t.edit("Bram", lore_bonus=9)
    assert chance_to_reach(t.game, t["Bram"], rot, 3) == pytest.approx(0.5)


def test_one_healer_can_be_let_know_it_in_a_group():
    t = mystery()
    t.do("add_crowd", name="Town", count=3, max_health=9)
    t.infect("Town 1", "Rot")
    roll(t, "diagnose", 0, patient="Town 1")
    t.refused("undiagnosed", "know_in_group", healer="Mira", ailment="Rot", group="town")
    roll(t, "diagnose", 4)
    t.do("know_in_group", healer="Mira", ailment="Rot", group="town")
    t.infect("Town 2", "Rot")
    for name in ("Town 1", "Town 2"):
        assert (t.case(name, "Rot").diagnosed_by, t.case(name, "Rot").mistakes) == ([t["Mira"].number], [])


@pytest.mark.parametrize("name", ["Nothing Such", "Venom", "Rot"])
def test_a_false_lead_that_is_missing_of_another_form_or_itself_is_refused_by_name(name):
    t = mystery()
    t.add_staged_ailment()
    assert name in t.refused("invalid", "edit_ailment", name="Rot", mistaken_for=name).fields["mistaken_for"]


def test_a_false_lead_cannot_change_its_form():
    t = mystery()
    refusal = t.refused("invalid", "edit_ailment", name=PLAGUE, kind="disease", dc=9, stages=[{}])
    assert "Rot" in refusal.message


def test_whatever_names_an_ailment_follows_its_new_name():
    t = mystery()
    t.refused("invalid", "add_remedy", name="Posy", cures=["Nothing Such"])
    ward = {"ailments": ["bubonic plague"], "bonus": 2, "lasts": "1 day"}
    t.do("add_remedy", name="Posy", cures=["bubonic plague", COLD], ward=ward)
    t.do("use_remedy", patient="Mira", remedy="Posy")
    t.do("add_creature", name="Rat", health=3, venom=PLAGUE)
    t.do("prepare_fight", name="Cellar", foes=[{"name": "Rat", "venom": PLAGUE}])
    t.do("edit_ailment", name=PLAGUE, new_name="Black Death")
    library, posy = t.game.library, t.game.remedy(t.game.remedy_number("Posy"))
    assert (posy.cures, posy.ward.ailments) == (["Black Death", COLD], ["Black Death"])
    assert t["Mira"].effects[0].ward.ailments == ["Black Death"]
    assert t.game.ailment(t.case("Bram", "Rot")).mistaken_for == "Black Death"
    assert library.creatures[library.creature_number("Rat")].venom == "Black Death"
    assert [fight.foes[0].venom for fight in library.fights.values()] == ["Black Death"]


def town(count=4, **fields):
    t = Table("pool")
    t.add_pool_ailment(**{"mortality": 0, "symptoms": ["chills"], "vectors": ["airborne"]} | fields)
    t.do("add_crowd", name="Town", count=count, max_health=9)
    return t


def test_an_outbreak_in_the_past_counts_its_onset_and_spreads_to_nobody():
    t = town(5, onset="30 hours", transmission=12)
    t.do("infect", group="Town", count=4, ago="8 days", ailment="Rot")
    assert [case.how for case in t["Town 1"].past_cases] == ["ran_its_course"]
    cases = [t.case(f"Town {number}", "Rot") for number in (2, 3, 4)]
    assert [(case.intervals, case.due) for case in cases] == [(4, 6 * HOUR), (2, 6 * HOUR), (0, 6 * HOUR)]
    assert (t.time, t.ailments("Town 5")) == (0, [])


def test_an_outbreak_in_the_past_tells_what_is_left_of_each_onset():
    t = town(4, onset="30 hours")
    t.do("infect", group="Town", count=4, ago="40 hours", ailment="Rot")
    foretold = [event.onset_ends for event in t.game.events if event.kind == "case_began"]
    assert foretold == [None, None, 10 * HOUR, 20 * HOUR]


@pytest.mark.parametrize(("ago", "hours_left"), [("2 days", 48), ("3 days", 24), ("4 days", 0), ("9 days", 0)])
def test_immunity_counts_from_when_a_past_case_ended(ago, hours_left):
    t = town(1, interval="1 day", max_intervals=2, transmission=12)
    t.do("infect", group="Town", count=1, ago=ago, ailment="Rot")
    assert sum(t["Town 1"].immune_until.values()) == hours_left * HOUR
    t.do("expose", patients=["Town 1"], ailment="Rot")
    assert bool(t.ailments("Town 1")) == (hours_left == 0)


def test_an_outbreak_passes_over_the_dead_and_those_who_have_it():
    t = town()
    t.do("damage", patient="Town 1", amount=9)
    t.infect("Town 2", "Rot")
    t.do("infect", group="Town", count=1, ailment="Rot")
    assert [bool(t.ailments(f"Town {number}")) for number in (1, 2, 3, 4)] == [False, True, True, False]


def test_only_a_pool_ailment_in_a_group_begins_in_the_past_and_not_without_limit():
    t = mystery()
    t.add_staged_ailment()
    t.add_pool_ailment("Tic", interval="1 round", max_intervals=1_000_000, mortality=0)
    t.do("add_crowd", name="Town", count=2, max_health=9)
    t.refused("invalid", "infect", patient="Mira", ailment="Rot", ago="1 day")
    t.refused("invalid", "infect", group="Town", ailment="Venom", ago="1 day")
    t.refused("invalid", "infect", group="Town", ailment="Tic", ago="1 year")


def test_a_shown_town_counts_only_what_can_be_seen():
    t = town(onset="1 day")
    t.infect("Town 1", "Rot")
    t.infect("Town 2", "Rot", hidden=True)
    t.do("show_group", group="town")
    assert towns.shown(t.game) == [towns.Town("Town", 4, 0, 0)]
    t.advance("1 day")
    t.do("damage", patient="Town 4", amount=9)
    assert towns.shown(t.game) == [towns.Town("Town", 4, 1, 1)]
    assert towns.history(t.game, "Town") == [towns.Count(DAY, 1, 1)]
    t.do("remove_crowd", name="Town")
    assert t.game.underway.shown_groups == []


STEPS = st.one_of(
    st.tuples(st.sampled_from(["diagnose", "cure", "share_diagnosis"]), st.sampled_from(["Mira", "Bram"])),
    st.just(("advance", "")),
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(STEPS, max_size=12))
def test_nobody_unlearns_the_truth_or_has_a_clue_twice(steps):
    t = mystery(difficulty=2, mortality=12, max_intervals=50)
    t.edit("Bram", max_health=900)
    knew = set()
    for command, healer in steps:
        try:
            if command == "advance":
                t.advance("1 day")
            else:
                t.treat(command, healer=healer, ailment="Rot")
        except Refusal:
            continue
        case = t.case("Bram", "Rot")
        knows = {name for name in ("Mira", "Bram") if belief(t, name) == "Rot"}
        assert knows >= knew and not any(case.known_to(mistake.who) for mistake in case.mistakes)
        assert len(set(clues_of(t, "Mira"))) == len(clues_of(t, "Mira"))
        assert knows or not case.cure_hits
        knew = knows
