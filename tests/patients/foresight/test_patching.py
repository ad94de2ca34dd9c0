"""The Patch up dialog: its plan, its ticks, and what it says afterwards."""

import html
import re
from collections import Counter

import pytest

from patients.foresight.sickbed_outlook import Outlook
from patients.models import Record
from rules.odds.patching import Estimate
from tests.patients.stored import Stored


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", page)).split())


@pytest.fixture
def start(user, gm_client):
    return lambda rules="standard", **mira: Stored(user, gm_client, rules).party(**mira)


def plan(t, **ticks):
    """The dialog's words with its trial runs in place, as it opens or with these ticks."""
    if ticks:
        ticks["chosen"] = 1
    page = t.get("patch-up", **ticks)
    return words(re.sub("<progress.*</progress>", lambda _: t.get("patch-up", trials=1, **ticks), page))


def goal(t):
    return re.search(r'name="until"\s+value="(\w+)"\s+checked', t.get("patch-up"))[1]


def test_it_opens_ready_to_press_before_any_trial_is_run(start, monkeypatch):
    monkeypatch.delattr("patients.foresight.patching.estimate")
    page = start().get("patch-up")
    assert "?trials=1" in page and "Patch up Cancel" in words(page)


def test_it_shows_who_treats_whom_or_says_why_not(start):
    t = start()
    shown = plan(t)
    assert re.search(r"Bram 40 to heal Who heals Mira .* about \d.* Mira Treat Wounds on Bram ×\d", shown)
    assert "Spends nothing Chance of a death none in" in shown and "Be bold" not in shown
    assert "Tick at least one healer" in plan(t, patients="Bram")
    t.do("edit_character", name="Mira", equipment=[])
    refused = plan(t, patients="Bram", healers="Mira", until="healed")
    assert refused == "Nobody on their feet can treat wounds, or has a remedy that may be used. Cancel"


def test_it_opens_on_the_goal_that_fits(start):
    t = start()
    assert goal(t) == "healed"
    t.do("bleed", patient="Bram", damage="1d4")
    assert goal(t) == "safe"
    t.do("undo")
    t.do("heal", patient="Bram", amount=38)
    t.do("damage", patient="Bram", amount=25, kind="ailment")
    assert goal(t) == "well"


def test_healing_wounds_sees_the_bleeding_out_of_danger_first(start):
    t = start()
    t.do("bleed", patient="Bram", damage="1d4")
    ticks = {"patients": "Bram", "healers": "Mira", "until": "healed"}
    assert "It first sees Bram out of danger." in plan(t, **ticks)
    t.post("patch-up", **ticks)
    assert (t["Bram"].bleeds, t["Bram"].wound_damage) == ([], 0)


def test_it_gives_the_chance_that_anyone_dies(start):
    t = start()
    t.do("edit_character", name="Mira", equipment=[], sup=0)
    t.do("bleed", patient="Bram", damage="3d6")
    shown = plan(t)
    assert re.search(r"Chance of a death about \d+% in \d+ trial runs: Bram", shown)
    assert re.search(r"In \d+ of \d+ trial runs, Bram falls Dying meanwhile, which stops the clock", shown)


@pytest.mark.parametrize(
    ("runs", "deaths", "said"),
    [
        (4, 0, "none in only 4 trial runs, too few to call it safe"),
        (4, 1, "Bram died in 1 of only 4 trial runs, too few to give a chance"),
        (100, 0, "none in 100 trial runs"),
        (100, 25, "about 25% in 100 trial runs: Bram"),
    ],
)
def test_a_few_runs_give_no_percentage(runs, deaths, said):
    found = Estimate(runs=runs, with_a_death=deaths, died=Counter(Bram=deaths))
    assert Outlook(None, None, found).deaths == said


def test_after_a_fall_it_goes_on_and_undoes_as_one(start):
    t = start(medicine_bonus=30)
    t.do("schedule", name="Rockfall", command={"do": "damage", "patient": "Bram", "amount": 20}, **{"in": "5 minutes"})
    board = t.post("patch-up", patients="Bram", healers="Mira", until="healed", within="9 hours").text
    assert t["Bram"].status == "dying" and "Patch up has halted, on its way to “Wounds healed”" in words(board)
    t.post("patch-up-go-on")
    assert t["Bram"].health == t["Bram"].max_health
    t.do("undo")
    assert t["Bram"].wound_damage == 40


def test_a_limit_that_cannot_be_read_is_named(start):
    assert "soonish" in plan(start(), patients="Bram", healers="Mira", within="soonish")


def test_it_takes_the_safest_dc_for_someone_down_unless_told_to_be_bold(start):
    t = start(medicine_bonus=5)
    t.do("set_status", patient="Bram", status="stable")
    assert "Be bold faster, though a botch could drop or kill Bram" in plan(t)
    ticks = {"patients": "Bram", "healers": "Mira"}

    def chance_of_a_fall(**more):
        said = re.search(r"In (\d+) of (\d+) trial", plan(t, **ticks, **more))
        return int(said[1]) / int(said[2]) if said else 0

    assert chance_of_a_fall() < chance_of_a_fall(bold="on")


def test_reopened_unchanged_it_plays_no_trial_again(start, monkeypatch):
    t = start()
    first = plan(t)
    with monkeypatch.context() as patch:
        patch.delattr("patients.foresight.patching.estimate")
        assert plan(t) == first
    t.do("heal", patient="Bram", amount=30)
    assert "Bram 10 to heal" in plan(t)


def test_risky_surgery_is_used_only_if_ticked(start):
    t = start("pf2e", medicine_bonus=9, medicine_ranks=1, feats=["risky-surgery"])
    assert "Allow Risky Surgery by Mira" in plan(t)
    for ticks in ({}, {"risky_surgery": "true"}):
        t.post("patch-up", patients="Bram", healers="Mira", **ticks)
        assert Record.objects.filter(events__contains="Risky Surgery").exists() == bool(ticks)
        t.do("undo")


def test_only_the_ticked_stock_is_spent_even_in_dice_pool(start):
    t = start("pool")
    t.do("add_remedy", name="Salve", heals="15")
    for holder in ("Mira", "Bram"):
        t.do("give_remedy", character=holder, remedy="Salve", count=5)
    assert re.search("Mira: Salve 5 left Bram: Salve 5 left .* Tick what may be spent", plan(t))
    ticks = {"patients": "Bram", "healers": ["Mira", "Bram"], "stocks": f"{t['Bram'].number}:Salve"}
    assert re.search("done at once. Spends Bram: about 3 × Salve .* Bram Salve on Bram ×3", plan(t, **ticks))
    after = words(t.post("patch-up", **ticks).text)
    assert "spent 3 × Salve" in after
    assert [t[name].stocks["Salve"].left for name in ("Mira", "Bram")] == [5, 2]


def test_fifth_edition_plans_a_short_rest_for_everyone(user, gm_client):
    t = Stored(user, gm_client, "dnd5e")
    t.do("add_character", name="Tor", max_health=60, hit_dice={"d10": 2})
    t.do("add_character", name="Lia", max_health=9, stocks={"Pact": {"left": 0, "max": 2, "refills": "short_rest"}})
    t.do("damage", patient="Tor", amount=50)
    assert re.search("Spends Tor: about 2 × Hit Dice .* A short rest Tor and Lia Still to heal Tor about", plan(t))
    assert "Treat Wounds" not in plan(t)
    assert "spent 2 Hit Dice" in words(t.post("patch-up", patients="Tor").text)
    assert t["Lia"].stocks["Pact"].left == 2


def test_it_repeats_what_a_stage_leaves_to_the_gm(start):
    t = start("pf2e")
    stages = [{"duration": "1 day", "text": "Regains half as much."}]
    t.do("add_ailment", name="Grave Chill", kind="disease", dc=15, stages=stages)
    t.do("infect", patient="Bram", ailment="Grave Chill")
    assert "Bram's Grave Chill: “Regains half as much.” If it limits healing, untick Bram." in plan(t)


def test_a_long_stay_offers_more_trial_runs(start):
    t = start()
    t.do("damage", patient="Bram", amount=15, kind="ailment")
    asked = {"chosen": 1, "trials": 1, "until": "well", "patients": "Bram", "healers": "Mira"}
    few, more = (words(t.get("patch-up", **asked, **extra)) for extra in ({}, {"thorough": 1}))
    runs = [int(re.search(r"Judged from (\d+)", shown)[1]) for shown in (few, more)]
    assert "Try more runs" in few and "Try more runs" not in more and runs[1] > 2 * runs[0]


def test_someone_already_dying_is_not_said_to_fall(start):
    t = start()
    t.do("edit_character", name="Mira", equipment=[], sup=0)
    t.do("damage", patient="Bram", amount=20)
    shown = plan(t)
    assert "Chance of a death about" in shown and "falls Dying" not in shown


def test_the_closing_lines_say_what_no_rest_ends(start):
    t = start(medicine_bonus=30)
    t.do("set_condition", patient="Mira", condition="frightened", value=2)
    board = words(t.post("patch-up", patients="Bram", healers="Mira", until="well").text)
    assert "still Frightened 2" in board and "nothing is left that rest or medicine can heal" in board
