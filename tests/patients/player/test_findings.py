"""A finding gives no hidden NPC away, garbles no clue, and never changes (J3)."""

import msgspec
import pytest

from campaigns import tokens
from patients.upgrades.findings import FindingsUpgrade
from patients.wording.findings import for_its_player, worded
from rules.findings import Finding
from rules.past import mentions
from tests.patients.player.table import BLIGHT, VENOM, words


def study(table, patient, cause):
    table.do("damage", patient=patient, amount=1, cause=cause, type="piercing")
    table.do("forensics", healer="Mira", patient=patient, dice={"Mira:check": [15]})


@pytest.mark.parametrize(
    "npc, text, is_named",
    [
        ("Lord Varn", "varn's dagger", True),
        ("Lord Varn", "VARN\u2019S dagger", True),
        ("Lord Varn", "one of the Varns", True),
        ("Lord Varn", "varnish", False),
        ("Ash Wolf", "two wolves", True),
        ("Harpy 2", "harpies", True),
        ("Harpy 2", "a fall of 2 yards", False),
        ("The Witches", "a witch", True),
        ("The Witches", "the axe", False),
        ("Bowman", "bowmen", True),
        ("Zoë", "zoe's knife", True),
        ("O'Dree", "O\u2019Dree", True),
        ("Bo", "Bo's club", True),
        ("X", "x", True),
        ("Bram's Ghost", "a wolf's bite", False),
        ("曹操", "曹操的剑", True),
    ],
)
def test_what_counts_as_a_word_of_a_name(npc, text, is_named):
    assert bool(mentions.names_in(text, [npc])) == is_named


def test_a_blows_cause_is_withheld_and_the_gm_rewords_it(table, mira):
    study(table, "Mira", "quillon's dagger")
    assert mira.sheet("Mira")["findings"] == ["Mira was hurt by piercing damage."]
    assert "Mira learns: Mira was hurt by piercing damage." in mira.journal
    assert "Mira was not told that Mira was hurt by “quillon's dagger”" in words(table.gm.get(table.url))

    answer = {"do": "pass_on_cause", "character": "Mira", "cause": "quillon's dagger", "text": "A thin blade"}
    table.gm.post(f"{table.url}do", answer)
    assert mira.sheet("Mira")["findings"] == ["Mira was hurt by piercing damage.", "On Mira: A thin blade."]
    assert "was not told" not in words(table.gm.get(table.url))


def test_the_gm_can_keep_it_back(table, mira):
    study(table, "Mira", "Quillon")
    table.do("pass_on_cause", character="Mira", cause="Quillon")
    assert (len(mira.sheet("Mira")["findings"]), table.character("Mira").withheld_causes) == (1, [])
    assert "Quillon" not in mira.journal


@pytest.mark.parametrize(
    "command, fields",
    [
        ("edit_character", {"name": "Quillon", "new_name": "Zed", "shown": True}),
        ("remove_character", {"patient": "Quillon"}),
        ("add_character", {"name": "Bell", "max_health": 9, "npc": True}),
    ],
)
def test_no_finding_changes(table, mira, command, fields):
    table.do("damage", patient="Quillon", amount=20, cause="a falling bell")
    table.do("forensics", healer="Mira", patient="Quillon", dice={"Mira:check": [15]})
    table.do(command, **fields)
    assert mira.sheet("Mira")["findings"] == ["Someone died of a falling bell."]


def test_a_bodys_clues_and_cause_are_told_as_typed(table, mira):
    clues = [{"dc": 1, "text": "Quillon's ring."}, {"dc": 2, "text": "Why no boots?"}]
    table.do("add_body", name="Hob", died="1 day", cause="Quillon's knife", clues=clues, shown=True)
    table.do("forensics", healer="Mira", patient="Hob", dice={"Mira:check": [15]})
    assert mira.sheet("Mira")["findings"] == ["Hob died of Quillon's knife. On Hob: Quillon's ring. Why no boots?"]


def test_the_editor_of_a_body_asks_once_about_a_hidden_name(table):
    typed = {"name": "Hob", "died": "1 day", "cause": "a knife", "dc-0": 10, "clue-0": "Quillon's ring"}
    asked = table.gm.post(f"{table.url}prepare/body", typed)
    assert "may give away Quillon" in words(asked) and not table.game.cast.find("Hob")
    table.gm.post(f"{table.url}prepare/body", typed | {"warned": asked.context["form"].warning})
    assert table.character("Hob").clues[0].text == "Quillon's ring"


def test_a_member_of_a_crowd_counts_as_hidden(table, mira):
    table.do("add_crowd", name="Guard", count=12, max_health=9)
    study(table, "Mira", "the guards")
    assert mira.sheet("Mira")["findings"] == ["Mira was hurt by piercing damage."]


def test_an_ailment_that_they_know_keeps_its_name(table, mira):
    table.do("add_character", name="Blight Rat", max_health=9, npc=True)
    table.do("infect", patient="Mira", ailment=BLIGHT["name"])
    table.diagnose("Mira", "Mira", BLIGHT["name"])
    study(table, "Mira", BLIGHT["name"])
    assert mira.sheet("Mira")["findings"] == ["Mira was hurt by Zyxwort Blight."]


BRAM, VARN = {"number": 1, "name": "Bram"}, {"number": 2, "name": "Lord Varn"}


@pytest.mark.parametrize(
    "stored, told, for_the_gm",
    [
        ("Bram was hurt by varn's axe (Day 1, 08:00).", "Bram was hurt by someone's axe (Day 1, 08:00).", "varn's axe"),
        ("Lord Varn bears no mark of a cause.", "Someone bears no mark of a cause.", "Lord Varn"),
        ("Varn Pox (disease): Mortality 3.", "Varn Pox (disease): Mortality 3.", "Varn Pox"),
        ({"body": {"who": BRAM, "hurt_by": [{"what": "varn's axe"}]}}, "Bram was hurt by a wound.", "varn's axe"),
        ({"body": {"who": VARN, "died_of": {"what": "Varn Pox"}}}, "Someone died of Varn Pox.", "Lord Varn died"),
        (
            {"body": {"who": BRAM, "clues": ["Lord Varn's ring"], "mentions": [VARN], "only_clues": True}},
            "On Bram: someone's ring.",
            "Lord Varn's ring",
        ),
        ({"body": {"who": BRAM, "clues": ["A lord's ring"], "only_clues": True}}, "On Bram: A lord's ring.", "ring"),
    ],
)
def test_an_old_finding_is_upgraded_with_nothing_leaked_or_lost(stored, told, for_the_gm):
    upgrade = FindingsUpgrade([BRAM, VARN | {"npc": True}], {"Varn Pox"})
    upgraded = upgrade.finding(stored)
    finding = msgspec.convert(upgraded, Finding)
    assert for_its_player(finding) == told
    assert for_the_gm in worded(finding)
    assert upgrade.finding(upgraded) == upgraded


def test_findings_are_text_in_the_api_and_survive_an_export(table, user, client):
    study(table, "Mira", "Quillon's dagger")
    for ailment in (BLIGHT, VENOM):
        table.do("lore", healer="Mira", ailment=ailment["name"], dice={"Mira:check": [20, 20, 20]})
    headers = {"Authorization": f"Bearer {tokens.issue(user, 'test')}"}
    export = client.get(f"/api/campaigns/{table.campaign.pk}/export", headers=headers).getvalue()
    copy = client.post("/api/restore", export, "application/json", headers=headers).json()["id"]
    assert client.get(f"/api/campaigns/{copy}", headers=headers).json()["characters"]["Mira"]["findings"] == [
        "Mira was hurt by piercing damage. Withheld from the player: “Quillon's dagger”.",
        "Zyxwort Blight (disease): Mortality 3; Transmission 4; Difficulty 2; every 1 day, 9 at most; curable; "
        "violet freckles.",
        "Wyxle Extract (venom): DC 17 Fortitude; 2 stages; blue lips.",
    ]
