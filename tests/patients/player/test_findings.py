"""No finding names an NPC whom the GM has not shown (J3)."""

import pytest

from campaigns import tokens
from patients.player import findings
from patients.player.knowledge import Knowledge
from tests.patients.player.table import BLIGHT, VENOM, words


def study(table, patient, cause):
    table.do("damage", patient=patient, amount=1, cause=cause)
    table.do("forensics", healer="Mira", patient=patient, dice={"Mira:check": [15]})


def test_a_body_is_named_once_it_is_shown_and_by_its_present_name(table, mira):
    table.do("damage", patient="Quillon", amount=20, cause="a falling bell")
    table.do("forensics", healer="Mira", patient="Quillon", dice={"Mira:check": [15]})
    assert mira.sheet("Mira")["findings"] == ["Someone died of a falling bell."]
    table.do("edit_character", name="Quillon", new_name="A stranger", shown=True)
    assert mira.sheet("Mira")["findings"] == ["A stranger died of a falling bell."]


def test_a_bodys_name_is_not_taken_for_part_of_the_sentence(table, mira):
    table.do("add_character", name="Bram died of shame", max_health=9, npc=True)
    study(table, "Bram died of shame", "a fall")
    assert mira.sheet("Mira")["findings"] == ["Someone was hurt by a fall."]


@pytest.mark.parametrize(
    "npc, cause, told",
    [
        ("Lord Varn", "Lord Varn's dagger", "someone's dagger"),
        ("Lord Varn", "Varn\u2019s dagger", "someone\u2019s dagger"),
        ("Lord Varn", "lord  varn", "someone"),
        ("Lord Varn", "varnish", "varnish"),
        ("Ash Wolf", "a bite from the Ash Wolf", "a bite from someone"),
        ("Ash Wolf", "hot ash", "hot ash"),
        ("O'Dree", "O\u2019Dree and Quillon", "someone and someone"),
        ("Bram's Ghost", "Bram's axe", "Bram's axe"),
        ("Bram's Ghost", "Bram's ghost", "someone"),
    ],
)
def test_a_cause_does_not_name_a_hidden_npc(table, mira, npc, cause, told):
    table.do("add_character", name=npc, max_health=9, npc=True)
    study(table, "Mira", cause)
    assert mira.sheet("Mira")["findings"] == [f"Mira was hurt by {told}."]
    assert f"Mira learns: Mira was hurt by {told}." in mira.journal


@pytest.mark.parametrize(
    "command, fields, told",
    [
        ("edit_character", {"name": "Quillon", "new_name": "Zed"}, "someone"),
        ("remove_character", {"patient": "Quillon"}, "someone"),
        ("edit_character", {"name": "Quillon", "shown": True}, "Quillon"),
        ("edit_character", {"name": "Quillon", "shown": True, "new_name": "Zed"}, "Zed"),
    ],
)
def test_a_cause_follows_what_becomes_of_the_npc(table, mira, command, fields, told):
    study(table, "Mira", "Quillon's dagger")
    table.do(command, **fields)
    assert mira.sheet("Mira")["findings"] == [f"Mira was hurt by {told}'s dagger."]
    dialog = table.gm.get(f"{table.url}characters/{mira.character}")
    assert "Mira was hurt by Quillon's dagger." in words(dialog)


def test_a_member_of_a_crowd_and_an_npc_added_later_are_not_named(table, mira):
    table.do("add_crowd", name="Guard", count=12, max_health=9)
    study(table, "Mira", "Guard 12 and Varn")
    table.do("add_character", name="Varn", max_health=9, npc=True)
    assert mira.sheet("Mira")["findings"] == ["Mira was hurt by someone and someone."]


def test_an_ailment_that_they_know_keeps_its_name(table, mira):
    table.do("add_character", name="Blight Rat", max_health=9, npc=True)
    table.do("infect", patient="Mira", ailment=BLIGHT["name"])
    table.diagnose("Mira", "Mira", BLIGHT["name"])
    study(table, "Mira", BLIGHT["name"])
    assert mira.sheet("Mira")["findings"] == ["Mira was hurt by Zyxwort Blight."]


@pytest.mark.parametrize(
    "stored, told",
    [
        ("Bram was hurt by Quillon's dagger (Day 1, 08:00).", "Bram was hurt by someone's dagger (Day 1, 08:00)."),
        ("One long gone died of Guard 2.", "Someone died of someone."),
        ("Quillon bears no mark of a cause.", "Someone bears no mark of a cause."),
        ("Knew the answer to a question of lore.",) * 2,
    ],
)
def test_a_stored_sentence_still_reads_and_is_safe(table, stored, told):
    table.do("add_crowd", name="Guard", count=3, max_health=9)
    game = table.game
    assert findings.told(Knowledge(game, game.cast.named("Mira")), stored) == told


def test_findings_are_text_in_the_api_and_survive_an_export(table, user, client):
    study(table, "Mira", "Quillon's dagger")
    for ailment in (BLIGHT, VENOM):
        table.do("lore", healer="Mira", ailment=ailment["name"], dice={"Mira:check": [20, 20, 20]})
    headers = {"Authorization": f"Bearer {tokens.issue(user, 'test')}"}
    export = client.get(f"/api/campaigns/{table.campaign.pk}/export", headers=headers).getvalue()
    copy = client.post("/api/restore", export, "application/json", headers=headers).json()["id"]
    assert client.get(f"/api/campaigns/{copy}", headers=headers).json()["characters"]["Mira"]["findings"] == [
        "Mira was hurt by Quillon's dagger.",
        "Zyxwort Blight (disease): Mortality 3; Transmission 4; Difficulty 2; every 1 day, 9 at most; curable; "
        "violet freckles.",
        "Wyxle Extract (venom): DC 17 Fortitude; 2 stages; blue lips.",
    ]
