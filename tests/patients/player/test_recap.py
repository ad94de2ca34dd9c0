"""Long commands in few lines, and the lines that every player may read."""

from patients.player import journal
from tests.patients.player.table import BLIGHT, VENOM, Table


def recap(table, first=1):
    table.campaign.refresh_from_db()
    return [line for entry in journal.for_everyone(table.campaign, table.game, first, 10**6) for line in entry["lines"]]


def test_a_patch_up_is_a_count_and_a_total(table, bram):
    table.do("edit_character", name="Mira", medicine_ranks=1)
    table.do("patch_up", dice={"Mira:check": [{"total": 15}] * 3, "Bram:healing": [2, 3] * 3})
    assert "Mira treats Bram's wounds twice. Bram regains 10 health. Day 1" in bram.journal


def test_a_journey_is_summed(table, bram):
    table.do("set_stock", character="Bram", stock="Rations", left=9)
    table.do("journey", days=4, characters=["Bram"], cost={"Rations": 1})
    assert "Bram spends 4 × Rations, and has 5 left." in bram.journal
    assert "Bram finishes a long rest 4 times." in bram.journal
    assert recap(table) == ["Bram arrives after 4 days."]


def test_the_next_rest_is_told_to_the_minute(user):
    table = Table(user, "pf2e")
    table.do("add_character", name="Bram", max_health=9)
    bram = table.phone("Bram")
    table.do("advance", by="1 round")
    table.do("long_rest", characters=["Bram"])
    assert "Next rest on Day 2, 08:00 " in bram.screen


def test_a_case_is_named_only_once_the_whole_party_knows_it(table):
    table.do("infect", patients=["Bram", "Quillon"], ailment=BLIGHT["name"])
    table.do("infect", patient="Mira", ailment=VENOM["name"], hidden=True)
    table.diagnose("Mira", "Bram", BLIGHT["name"])
    assert recap(table) == ["Bram shows violet freckles."]
    table.do("share_diagnosis", healer="Mira", patient="Bram", ailment=BLIGHT["name"])
    assert recap(table) == ["Bram shows violet freckles.", "Mira finds that Bram has Zyxwort Blight."]


def test_it_tells_of_health_as_much_as_players_see_of_each_other(table):
    first = table.do("start_fight", order=["Quillon", "Bram"]).campaign.head
    table.do("damage", patient="Bram", amount=20, cause="Quillon")
    assert recap(table, first) == ["A fight begins.", "Bram is Dying."]
    table.do("change_settings", settings={"party_health": "numbers"})
    assert recap(table, first) == ["A fight begins.", "Bram loses 20 health.", "Bram is Dying."]
    table.do("change_settings", settings={"party_health": "nothing"})
    assert recap(table, first) == ["A fight begins."]


def test_the_examiners_phone_keeps_the_clues_that_they_found(table, mira, bram):
    clues = [{"dc": 5, "text": "Quillon's ring is in his fist"}, {"dc": 30, "text": "Nebbish ink"}]
    table.do("add_body", name="Old Frobnic", died="2 hours", cause="a fall", clues=clues, false_clue="Gruntwort")
    table.do("forensics", healer="Mira", patient="Old Frobnic", dice={"Mira:check": [{"total": 16}]})
    assert mira.sheet("Mira")["findings"] == ["Someone died of a fall. On the body: Quillon's ring is in his fist."]
    assert "ring is" not in bram.screen + bram.api().text + " ".join(recap(table))


def test_symptoms_that_came_are_seen_to_go(table):
    table.do("infect", patient="Bram", ailment=BLIGHT["name"])
    table.do("infect", patient="Mira", ailment=BLIGHT["name"], hidden=True)
    for name in ("Bram", "Mira"):
        table.do("end_case", patient=name, ailment=BLIGHT["name"])
    assert recap(table) == ["Bram shows violet freckles.", "Bram no longer shows violet freckles."]


def test_a_body_is_examined_and_not_treated(table, mira):
    table.do("add_body", name="Ashby", died="2 hours", cause="a fall", shown=True)
    assert "Examine Ashby" in mira.screen
    assert "Examine Ashby" in mira.get("treatments", patient="Ashby").text
    table.do("change_settings", settings={"party_health": "nothing"})
    assert "Examine Ashby" not in mira.get().text + mira.get("treatments", patient="Ashby").text
