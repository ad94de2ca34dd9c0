"""C1 to C5, C7 and C8."""

import pytest

from rules.clock import turns
from rules.events import Healed, Hurt, MortalityRolled, RestChanged, Treated, TreatmentDropped
from rules.time import calendar
from rules.time.durations import DAY, HOUR, WEEK, YEAR
from tests.rules.table import COLD, FOOD, PLAGUE, TOOLS, Table, pool


@pytest.mark.parametrize(
    "by, seconds",
    [("1 second", 1), ("3 rounds", 18), ("59 minutes", 3540), ("1 month", 30 * DAY), ("100 years", 100 * YEAR)],
)
def test_an_advance_moves_the_clock(t, by, seconds):
    assert (t.advance(by).remaining, t.time) == (0, seconds)


@pytest.mark.parametrize("by", ["0 seconds", "-1 hour", "soon", "", "101 years", "1d4 hours", "0.5 rounds", 6, None])
def test_an_advance_takes_a_fixed_length_within_the_limit(t, by):
    assert list(t.refused("invalid", "advance", by=by).fields) == ["by"]


def test_long_rounds_do_not_stretch_the_limit():
    Table(round_length=600).refused("invalid", "advance", by="6000000 rounds")


def test_the_campaign_starts_at_eight(t):
    moments = [calendar.moment(t.game.settings, time) for time in (0, 6, 16 * HOUR, 2 * DAY + 6 * HOUR + 1200)]
    assert moments == ["Day 1, 08:00", "Day 1, 08:00:06", "Day 2, 00:00", "Day 3, 14:20"]
    assert calendar.moment(t.game.settings, HOUR, now=0) == "09:00"


def test_events_are_stamped_with_the_time_they_fell_due(t):
    t.infect("Mira", FOOD)
    t.advance("30 minutes")
    t.infect("Bram", FOOD)
    t.advance("2 hours")
    rolled = [(event.who.name, event.time / HOUR) for event in t.events(MortalityRolled)]
    assert rolled == [("Mira", 1), ("Bram", 1.5), ("Mira", 2), ("Bram", 2.5)]


def test_the_order_of_one_instant():
    t = Table(round_length=600, wound_penalties="off")
    t.add("Nurse", medicine_ranks=1)
    t.add("Weekly", hurt=5)
    t.advance(f"{WEEK - 600} seconds")
    for name in ("Exposed", "Dying", "Sick", "Bleeding"):
        t.add(name, groups=[name])
    t.add("Healer", medicine_ranks=1, equipment=TOOLS, hurt=5)
    t.add_pool_ailment(interval="1 round", transmission=0, mortality=0)
    t.do("expose", patient="Exposed", ailment="Rot", ongoing=True)
    t.hurt("Dying", 30)
    t.infect("Sick", "Rot")
    t.do("add_order", {"Nurse:check": pool(0, 4)}, healer="Nurse", action="diagnose", group="Sick")
    t.do("bleed", patient="Bleeding", damage="1d4")
    t.do("treat_wounds", healer="Healer", patient="Healer", wait=False)
    t.advance("1 round", {"Healer:check": [10]})
    assert t.rolled == [
        *["Healer:check", "Bleeding:bleed", "Bleeding:flat", "Sick:mortality", "Sick:save", "Dying:recovery"],
        *["Rot:transmission", "Exposed:resist", "Nurse:check"],
    ]
    kinds = [event.kind for event in t.game.events]
    assert kinds[kinds.index("exposed") :][:3] == ["exposed", "healed", "treated"]


def test_within_a_step_the_oldest_character_and_then_the_oldest_case_come_first(t):
    t.add_pool_ailment()
    for name, ailment in [("Bram", "Rot"), ("Bram", PLAGUE), ("Mira", PLAGUE), ("Mira", "Rot")]:
        t.infect(name, ailment)
    t.advance("1 day")
    rolled = [(event.who.name, event.case.name) for event in t.events(MortalityRolled)]
    assert rolled == [("Mira", PLAGUE), ("Mira", "Rot"), ("Bram", "Rot"), ("Bram", PLAGUE)]


def test_treatments_finish_in_the_order_of_their_healers(t):
    t.add("Oda", medicine_ranks=1, equipment=TOOLS, hurt=1)
    t.treat("treat_wounds", healer="Oda", wait=False)
    t.treat("treat_wounds", patient="Oda", wait=False)
    t.advance("10 minutes")
    assert [event.who.name for event in t.events(Treated)] == ["Mira", "Oda"]


def test_an_older_characters_rest_finishes_before_a_younger_healers_botch(pf):
    pf.add("Oda", medicine_ranks=1, equipment=TOOLS)
    pf.hurt("Bram", 18)
    pf.do("long_rest", characters=["Bram"], wait=False)
    pf.advance("470 minutes")
    pf.treat("treat_wounds", {"Oda:check": [1], "Bram:damage": [4]}, healer="Oda")
    assert pf.sheet("Bram", "status", "health") == ("alive", 1)


@pytest.mark.parametrize("through, time, remaining, status", [(False, 12, 48, "dying"), (True, 60, 0, "dead")])
def test_an_advance_halts_when_a_player_character_starts_dying(t, through, time, remaining, status):
    t.do("bleed", patient="Bram", damage="5")
    game = t.play({"do": "advance", "by": "1 minute", "through": through, "dice": {"Bram:flat": [2] * 9}})
    assert (t.time, game.remaining, t["Bram"].status) == (time, remaining, status)


def test_a_halt_finishes_its_instant_and_comes_again_at_death(t):
    t.add("Cy")
    t.do("bleed", patients=["Bram", "Cy"], damage="10")
    t.advance("1 minute", {"Bram:flat": [2], "Cy:flat": [20]})
    assert (t.time, t["Cy"].health, t.game.halt) == (6, 20, "dying")
    assert (t.advance("1 minute", {"Bram:flat": [2, 2, 2]}).remaining, t["Bram"].status) == (42, "dead")


def test_an_npcs_death_halts_nothing(t):
    t.add("Guard", max_health=1, npc=True)
    t.do("bleed", patient="Guard", damage="1")
    assert (t.advance("1 minute").remaining, t["Guard"].status) == (0, "dead")


def test_an_advance_halts_after_the_instant_that_takes_it_past_20000_rolls(pools):
    pools.add_pool_ailment(interval="1 round", mortality=0, max_intervals=50_000)
    pools.do("infect", patients=["Mira", "Bram"], ailment="Rot")
    game = pools.advance("1 day", through=True)
    assert (len(game.dice.rolls), game.time, game.remaining, game.halt) == (20_004, 30_006, DAY - 30_006, "rolls")


def test_an_advance_of_endless_steps_with_no_dice_halts_too(pools, monkeypatch):
    monkeypatch.setattr("rules.clock.running.MOST_WORK", 10)
    pools.add_pool_ailment(interval="1 round", onset="1 year")
    pools.infect("Bram", "Rot")
    pools.do("expose", patient="Bram", ailment="Rot", ongoing=True)
    assert (pools.advance("1 day").halt, pools.time) == ("rolls", 66)


def test_an_advance_can_stop_at_new_symptoms_or_at_a_time(t):
    t.add_pool_ailment(onset="2 days", symptoms=["itch"])
    t.infect("Mira", "Rot")
    assert (t.advance("1 week", stop_at=DAY).remaining, t.game.halt) == (6 * DAY, "asked")
    assert (t.advance("1 week", stop_at_symptoms=True).halt, t.time) == ("symptoms", 2 * DAY)


def test_next_event_goes_to_what_is_due_first(t):
    t.infect("Mira", FOOD)
    assert t.do("next_event").time == HOUR
    Table().refused("not_applicable", "next_event")


def test_a_timed_treatment_is_rolled_and_paid_for_when_it_ends(t):
    t.infect("Bram", PLAGUE)
    t.treat("treat_disease", ailment=PLAGUE, wait=False)
    t.advance("479 minutes")
    assert (t.rolled, t["Mira"].sup) == ([], 5)
    t.edit("Mira", equipment=[])
    t.advance("1 minute", {"Mira:check": [12]})
    assert t.sheet("Mira", "sup", "treatment") == (4, None)


@pytest.mark.parametrize(
    "command, fields",
    [("treat_wounds", {}), ("diagnose", {}), ("first_aid", {"treat": "stabilize"}), ("battle_medicine", {})],
)
def test_a_busy_healer_can_take_no_other_action(t, command, fields):
    t.treat("treat_wounds", wait=False)
    assert t.cannot("busy", command, **fields).until == 600
    t.refused("busy", "lore", healer="Mira", dc=10)


@pytest.mark.parametrize(
    "command, why",
    [
        ({"do": "cancel", "character": "Mira"}, "cancelled"),
        ({"do": "damage", "patient": "Mira", "amount": 30}, "healer_down"),
        ({"do": "set_status", "patient": "Bram", "status": "dead"}, "patient_gone"),
        ({"do": "remove_character", "patient": "Bram"}, "patient_gone"),
        ({"do": "bench", "patient": "Bram"}, "patient_gone"),
        ({"do": "end_case", "patient": "Bram", "ailment": PLAGUE}, "case_ended"),
    ],
)
def test_a_dropped_treatment_spends_nothing(t, command, why):
    t.infect("Bram", PLAGUE)
    t.treat("treat_disease", ailment=PLAGUE, wait=False)
    t.play(command)
    assert [event.why for event in t.events(TreatmentDropped)] == [why]
    t.advance("8 hours", {"Mira:check": []}, through=True)
    assert t.sheet("Mira", "sup", "treatment") == (5, None)


def test_a_dropped_treatment_lifts_its_own_cooldown_and_no_earlier_one(t):
    t.treat("treat_wounds", {"Mira:check": [10]})
    t.treat("treat_wounds", override=True, wait=False)
    t.do("cancel", character="Mira")
    assert t.cannot("cooldown", "treat_wounds").until == HOUR
    t.refused("not_applicable", "cancel", character="Mira")


def test_a_treatment_outlasts_another_case_and_its_patients_fall(t):
    t.infect("Bram", PLAGUE)
    t.infect("Bram", COLD)
    t.treat("treat_disease", ailment=PLAGUE, wait=False)
    t.do("end_case", patient="Bram", ailment=COLD)
    t.hurt("Bram", 10)
    assert t["Mira"].treatment.ends == 8 * HOUR


def test_a_halt_leaves_a_treatment_running(t):
    t.do("bleed", patient="Bram", damage="10")
    assert t.treat("treat_wounds", {"Bram:flat": [20], "Mira:check": []}).remaining == 594
    assert t["Mira"].treatment.ends == 600


def test_forensics_outlasts_its_patients_death_but_not_their_removal(t):
    t.treat("forensics", wait=False)
    t.do("set_status", patient="Bram", status="dead")
    assert t["Mira"].treatment
    t.do("remove_character", patient="Bram")
    assert not t["Mira"].treatment


def test_resting_makes_nobody_busy(t):
    t.do("long_rest", characters=["Mira", "Bram"], wait=False)
    t.treat("treat_wounds", wait=False)
    t.do("cancel", character="Mira")
    assert (t["Mira"].treatment, t["Mira"].rest.kind, t.events(RestChanged)) == (None, "long", [])


@pytest.mark.parametrize(
    "command, danger",
    [
        ({"do": "damage", "amount": 10}, True),
        ({"do": "bleed", "damage": "1"}, True),
        ({"do": "infect", "ailment": "Venom"}, True),
        ({"do": "infect", "ailment": FOOD}, False),
        ({"do": "set_status", "status": "stable"}, False),
    ],
)
def test_who_is_in_danger_from_a_long_advance(t, command, danger):
    t.add_staged_ailment()
    game = t.play(command | {"patient": "Bram"})
    assert turns.in_danger(game, t["Bram"]) is danger


def test_a_turn_makes_the_rounds_rolls_now_and_the_round_passes_without_them(t):
    t.add_staged_ailment()
    t.do("bleed", patients=["Mira", "Bram"], damage="1d4")
    t.infect("Bram", "Venom")
    t.do("turn", {"Bram:bleed": [3], "Bram:flat": [2], "Bram:save": [10], "Mira:bleed": []}, character="Bram")
    assert (t.time, t["Bram"].health, t.stage(), t.events(Hurt)[0].time) == (0, 7, 2, 0)
    t.refused("not_applicable", "turn", character="Bram")
    t.advance("1 round")
    assert t.rolled == ["Mira:bleed", "Mira:flat"]
    t.advance("1 round", {"Bram:bleed": [1], "Bram:save": [10]})


def test_a_turn_makes_a_recovery_check_but_does_not_hasten_a_countdown(t, pools):
    t.hurt("Bram", 10)
    t.do("turn", {"Bram:recovery": [11]}, character="Bram")
    assert t["Bram"].status == "stable"
    pools.hurt("Bram", 10)
    pools.advance("55 seconds")
    pools.refused("not_applicable", "turn", character="Bram")


def test_a_turn_brings_fast_healing(pf):
    pf.do("add_effect", patient="Bram", effect="fast_healing", value=3, duration="1 minute")
    pf.do("turn", character="Bram")
    assert [event.amount for event in pf.events(Healed)] == [3]
