"""The tray, Change a roll, and what else a GM may press while dice are waited for."""

import html
import random

import pytest

from patients.acting.in_short import in_short
from patients.engine import real_dice
from patients.table import typed_rolls
from tests.patients.stored import Stored

TREAT = {"do": "treat_wounds", "healer": "Mira", "patient": "Bram", "dc": 20}


@pytest.fixture
def t(user, gm_client):
    return Stored(user, gm_client).party(own_dice=True)


def asked(t):
    pending = real_dice.pending(t.id)
    return [typed_rolls.dice(need) for need in pending.needs] if pending else []


def enter(t, text):
    return t.post("tray", **{typed_rolls.field_name(real_dice.pending(t.id).needs[0]): text})


def retype(t, number, faces):
    t.campaign.refresh_from_db()
    return t.post("rolls", roll=number, revision=t.campaign.revision, faces=faces)


def insist(t, **fields):
    return t.client.post(t.url("do"), fields, headers={"X-Insist": "yes"})


def treated(t, healing="4 5"):
    t.post("do", **TREAT)
    enter(t, "14")
    enter(t, healing)
    assert t["Bram"].health == 39


@pytest.mark.parametrize("first", ["4 5", "9"])
@pytest.mark.parametrize("again", ["1 2 3 4", "10", "=20"])
def test_a_changed_check_asks_for_all_of_its_new_dice(t, first, again):
    treated(t, first)
    retype(t, 0, "20")
    assert asked(t) == ["4d8+10"]
    enter(t, again)
    assert (asked(t), t["Bram"].health) == ([], 40)


@pytest.mark.parametrize("first", ["4 5", "9"])
def test_a_changed_check_keeps_dice_that_still_fit(t, first):
    treated(t, first)
    retype(t, 0, "15")
    assert (asked(t), t["Bram"].health) == ([], 39)


def test_cancelling_a_changed_roll_brings_the_command_back(t):
    treated(t)
    before = t.state
    retype(t, 0, "20")
    t.post("tray", then="give_up")
    assert (asked(t), t.state) == ([], before)


def test_a_roll_of_several_groups_is_retyped_whole(t):
    t.do("heal", patient="Bram", roll="2d8+1d4+3")
    for typed, health in [("8 8 4", 43), ("3", 26), ("=10", 30)]:
        retype(t, 0, typed)
        assert t["Bram"].health == health
    assert [retype(t, 0, typed).status_code for typed in ("8 8 8", "8 8", "=24")] == [400] * 3


@pytest.mark.parametrize("command", [{"do": "advance", "by": "1 round"}, {"do": "undo"}, TREAT | {"dc": 15}])
def test_a_page_asks_before_it_cancels_a_roll(t, command):
    t.post("do", **TREAT)
    enter(t, "14")
    before = t.state
    assert "“Treat Wounds on Bram” still waits for real dice" in t.post("do", **command).text
    assert (asked(t), t.state) == (["2d8+10"], before)
    insist(t, **command)
    assert asked(t) == (["1d20+7, DC 15"] if "dc" in command else [])


def test_change_a_roll_asks_too(t):
    t.do("heal", patient="Bram", roll="1d4", dice={"Bram:healing": [1]})
    t.post("do", **TREAT)
    assert "still waits for real dice" in retype(t, 0, "4").text
    assert (asked(t), t["Bram"].health) == (["1d20+7, DC 20"], 21)


def test_dice_typed_for_a_roll_that_was_made_meanwhile_are_said_to_be_unused(t):
    t.post("do", **TREAT)
    field = typed_rolls.field_name(real_dice.pending(t.id).needs[0])
    enter(t, "14")
    assert "made meanwhile" in t.post("tray", **{field: "3"}).text


def test_two_gms_who_press_together_act_once(t):
    revision = t.do("heal", patient="Bram", amount=1).campaign.revision
    first, second = (t.post("do", do="undo", revision=revision) for _ in range(2))
    assert (first["X-Revision"], second.status_code, t["Bram"].health) == (str(revision + 1), 409, 20)


@pytest.mark.parametrize(("more", "said"), [({}, "still stops"), ({"through": "on"}, "runs on")])
def test_the_confirmation_says_whether_the_clock_will_stop(t, more, said):
    t.do("bleed", patient="Bram", damage="1")
    assert f"The clock {said}" in t.post("do", do="advance", by="1 hour", **more).text


@pytest.mark.parametrize("count", [6, 12])
def test_a_toast_names_everyone(t, count):
    names = [f"Hero {letter}" for letter in "ABCDEFGHIJKL"[:count]]
    for name in names:
        t.do("add_character", name=name, max_health=50)
    said = in_short(t.do("damage", patients=names, amount=1).game)
    assert [name for name in names if name not in said] == []


@pytest.mark.parametrize("rules", ["standard", "pool", "pf2e"])
@pytest.mark.parametrize("seed", range(2))
def test_after_anything_the_waiting_command_can_be_finished_or_cancelled(user, gm_client, rules, seed):
    t, chance = Stored(user, gm_client, rules, str(seed)).party(own_dice=True), random.Random(seed)
    t.do("edit_character", name="Bram", own_dice=True)
    if rules == "standard":
        t.do("change_settings", settings={"advantage": ["extra_d20", "highest_d6"][seed]})
    ailment = next(iter(t.game.library.ailments.values())).name
    treat = TREAT | {"override": "true"} | ({"advantage": 1} if rules == "standard" else {})
    commands = [
        *[treat] * 3,
        {"do": "expose", "patients": ["Mira", "Bram"], "ailment": ailment},
        {"do": "advance", "by": "1 day", "confirmed": "true"},
        {"do": "damage", "patient": "Bram", "roll": "2d4+1d6"},
        {"do": "heal", "patient": "Bram", "amount": 5},
        {"do": "undo"},
        {"do": "redo"},
    ]

    def good_roll(need):
        faces = [chance.randint(1, need.sides) for _ in range(need.count)]
        number = {"pool": chance.randint(0, need.count), "amount": sum(faces) + need.bonus}
        whole = number.get(need.kind, faces[0] + need.bonus)
        can_be_whole = need.kind != "check" or need.sides == 20
        return f"={whole}" if can_be_whole and chance.random() < 0.5 else " ".join(map(str, faces))

    def assert_in_the_journal(need):
        t.campaign.refresh_from_db()
        made = {(roll.key, dice) for roll in real_dice.last_rolls(t.campaign) for dice in roll.dice.split("+")}
        assert (need.key, f"{need.count}d{need.sides}") in made

    def finish():
        """Each answer is taken, and is never asked for again. Only the rules' own refusal leaves Cancel alone."""
        for _ in range(80):
            if not (pending := real_dice.pending(t.id)):
                return
            t.campaign.refresh_from_db()
            response = enter(t, good_roll(pending.needs[0]))
            if response.status_code != 200:
                assert pending.revision != t.do("heal", patient="Mira", amount=1).campaign.revision - 1, response.text
                return cancel()
            after = real_dice.pending(t.id)
            assert not after or after.revision != pending.revision or pending.needs[0] not in after.needs
            if not after and pending.revision == t.campaign.revision:
                assert_in_the_journal(pending.needs[0])
        raise AssertionError("the tray never stops asking")

    def cancel():
        assert t.post("tray", then="give_up").status_code == 200 and not asked(t)

    def type_something():
        if pending := real_dice.pending(t.id):
            enter(t, chance.choice([*[good_roll(pending.needs[0])] * 4, "=188", "1 1 1 1 1 1 1 1 1", "x"]))

    def treat_and_change_the_check():
        """Chance alone seldom gets this far."""
        cancel()
        t.do("edit_character", name="Bram", max_health=t["Bram"].max_health + 40)
        t.post("do", do="damage", patient="Bram", amount=10)
        finish()
        t.post("do", **treat | {"confirmed": "true"})
        for check in (chance.choice(["1", "20"]), "14", "20"):
            finish()
            retype(t, 0, check)

    def reload():
        page = html.unescape(t.get("board"))
        assert all(dice in page for dice in asked(t))

    steps = [
        *[lambda: t.post("do", **chance.choice(commands))] * 3,
        lambda: insist(t, **chance.choice(commands)),
        *[lambda: retype(t, chance.randrange(2), chance.choice(["20", "1", "14", "=21", ""]))] * 3,
        *[type_something] * 4,
        *[finish] * 2,
        *[treat_and_change_the_check] * 2,
        cancel,
        reload,
    ]
    for _ in range(30):
        chance.choice(steps)()
    finish()
