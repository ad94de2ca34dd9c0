import re

import pytest

from patients.models import PlayerRequest
from patients.player import asking
from patients.player.offers import A_HEALER, Offer
from tests.patients.player.table import BLIGHT, VENOM, words

DISEASE, POISON = BLIGHT["name"], VENOM["name"]


@pytest.fixture
def allowed(table):
    table.do("change_settings", settings={"player_actions": "allow"})


def test_a_request_is_no_step_to_undo_and_one_click_grants_it(table, mira):
    revision = mira.state["revision"]
    mira.ask("Treat Wounds", "Bram")
    mira.ask("Treat Wounds", "Bram")
    assert (table.requests(), mira.state["revision"]) == (["Treat Wounds for Bram"], revision)
    (grant,) = table.grants().values()
    assert grant().status_code == 204
    assert (table.requests(), table.game.time) == ([], 0)
    assert "Busy until 08:10: Treat Wounds" in mira.screen
    assert grant().text == "That request has been withdrawn, or already answered."


def test_a_declined_request_says_so_until_dismissed(table, mira, bram):
    mira.ask("Treat Wounds", "Bram")
    path = f"requests/{PlayerRequest.objects.get().pk}"
    table.gm.post(f"{table.url}players/{path}/decline")
    bram.post(f"{path}/withdraw")
    assert "Treat Wounds for Bram Declined" in mira.screen
    assert table.grants() == {}
    mira.post(f"{path}/withdraw")
    assert table.requests() == []


def test_the_gm_picks_a_case_that_the_player_does_not_know(table, mira, allowed):
    for ailment in (DISEASE, POISON, "Food Poisoning"):
        table.do("infect", patient="Bram", ailment=ailment)
    mira.ask("Treat Poison", "Bram")
    grants = table.grants()
    assert list(grants) == [
        f"Grant Treat Poison for Bram: {POISON} · 30%",
        "Grant Treat Poison for Bram: Food Poisoning · 35%",
    ]
    list(grants.values())[1]()
    bram = table.character("Bram")
    assert [held.case for held in bram.cooldowns] == [bram.cases[2].number]


def test_a_request_with_nothing_to_treat_tells_only_the_gm(table, mira, allowed):
    mira.ask("Treat Poison", "Bram")
    assert "Treat Poison for Bram Waiting" in mira.screen
    assert "There is nothing that this would treat now." in words(table.gm.get(f"{table.url}board"))


def test_an_allowed_treatment_runs_at_once_without_moving_the_clock(table, mira, allowed):
    table.do("infect", patient="Bram", ailment=POISON)
    table.diagnose("Mira", "Bram", POISON)
    mira.ask(f"Treat Poison: {POISON}", "Bram")
    mira.ask("Treat Wounds", "Bram")
    healer = table.character("Mira")
    assert (healer.sup, healer.treatment.action, table.game.time, table.requests()) == (4, "treat_wounds", 0, [])


def test_what_the_rules_refuse_for_a_secret_reason_goes_to_the_gm(table, mira, allowed):
    table.do("heal", patient="Bram", amount=10)
    table.do("damage", patient="Bram", amount=5, kind="ailment")
    assert "wound damage" not in str(mira.ask("Treat Wounds", "Bram").headers) + mira.screen
    assert "Bram has no wound damage." in words(table.gm.get(f"{table.url}board"))


def test_a_command_that_waits_for_dice_is_never_displaced(table, mira, bram, allowed):
    for name in ("Mira", "Bram"):
        table.do("edit_character", name=name, own_dice=True)
    table.do("bleed", patient="Bram", damage="1")
    table.do("expose", patient="Bram", ailment=POISON)
    mira.ask("Stop Bleeding", "Bram")
    (grant,) = table.grants().values()
    assert "still waits for real dice" in grant().text
    assert bram.roll_id
    assert table.requests() == ["Stop Bleeding for Bram"]


def test_asking_for_a_healer_offers_the_gm_the_best(table, bram):
    bram.post("ask", patient="Bram", offer=A_HEALER.key)
    text, grant = next(iter(table.grants().items()))
    assert text.startswith("Grant A healer for Bram: Mira's Treat Wounds · DC 15 · 40%")
    grant()
    assert table.character("Mira").treatment.action == "treat_wounds"


def test_a_cooldown_that_began_meanwhile_can_be_overridden(table, mira):
    mira.ask("Treat Wounds", "Bram")
    table.do("treat_wounds", healer="Quillon", patient="Bram", wait=False)
    table.grants()["Override Treat Wounds for Bram: Treat Wounds opens again for Bram at 09:00."]()
    assert table.character("Mira").treatment.action == "treat_wounds"


def test_offers_follow_training_and_show_odds_only_for_what_is_known(table, mira, bram):
    table.do("infect", patient="Bram", ailment=POISON)
    assert list(bram.offers("Mira")) == ["Examine", "Lore"]
    page = words(mira.get("treatments", patient="Bram"))
    assert "Treat Wounds 40% at DC 15 · 15% at DC 20" in page
    assert "Treat Poison Ask" in page
    table.diagnose("Mira", "Bram", POISON)
    assert f"Treat Poison: {POISON} 30% to succeed" in words(mira.get("treatments", patient="Bram"))


def test_a_hidden_npc_and_an_unknown_case_are_refused_as_what_does_not_exist(table, mira):
    table.do("infect", patient="Bram", ailment=POISON)
    number = table.character("Bram").cases[0].ailment
    for real, made_up in [
        ({"patient": "Quillon", "offer": "examine-0"}, {"patient": "Zed"}),
        ({"patient": "Bram", "offer": f"treat_poison-{number}"}, {"offer": "treat_poison-9999"}),
    ]:
        answer = mira.post("ask", **real)
        assert (answer.status_code, answer.text) == (409, mira.post("ask", **real | made_up).text)


def test_requests_are_limited(table, mira, monkeypatch):
    monkeypatch.setattr(asking, "MOST_REQUESTS", 2)
    answers = [mira.ask(label, "Bram") for label in ("Examine", "Forensics", "Examine", "Treat Wounds")]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 409]


def test_a_request_follows_its_patients_name_except_during_a_hold(table, mira):
    mira.ask("Treat Wounds", "Bram")
    table.hold()
    table.do("edit_character", name="Bram", new_name="Brand")
    assert "Treat Wounds for Bram Waiting" in mira.screen
    table.hold(False)
    assert "Treat Wounds for Brand Waiting" in mira.screen
    assert "Mira: Treat Wounds for Brand" in words(table.gm.get(f"{table.url}board"))


def test_telling_the_party_keeps_the_gms_redo(table, mira):
    table.do("infect", patient="Bram", ailment=POISON)
    table.diagnose("Mira", "Bram", POISON)
    table.do("damage", patient="Mira", amount=4)
    table.do("undo")
    assert mira.post("share", patient="Bram", ailment=POISON).status_code == 200
    table.do("redo")
    assert (table.character("Mira").health, mira.sheet("Bram")["unshared"]) == (20, [])


def test_a_hidden_cases_condition_is_no_obstacle_on_the_phone(table, mira, allowed):
    table.do("edit_ailment", ailment=DISEASE, conditions={"paralyzed": 1})
    table.do("infect", patient="Mira", ailment=DISEASE, hidden=True)
    sent = [mira.get("treatments", patient="Bram"), mira.ask("Treat Wounds", "Bram")]
    assert not any("paralyzed" in answer.text.lower() for answer in sent)
    assert table.requests() == ["Treat Wounds for Bram"]


@pytest.mark.parametrize("offer", [A_HEALER, Offer("treat_exhaustion", "Treat Exhaustion")])
def test_an_exhausted_player_can_be_granted_care_in_a_short_rest(table, bram, allowed, offer):
    assert "Treat Exhaustion" not in bram.offers("Bram")
    table.do("edit_character", name="Bram", exhaustion=2)
    bram.post("ask", patient="Bram", offer=offer.key)
    (grant,) = (click for text, click in table.grants().items() if "Mira's Treat Exhaustion" in text)
    assert grant().status_code == 204
    assert (table.character("Mira").treatment.action, table.character("Bram").rest.kind) == (
        "treat_exhaustion",
        "short",
    )
    assert (table.game.time, table.requests()) == (0, [])


def test_a_request_leads_to_the_treat_dialog_and_can_be_closed(table, bram):
    bram.post("ask", patient="Bram", offer=A_HEALER.key)
    board = table.gm.get(f"{table.url}board").text
    dialog = words(table.gm.get(re.search(r'hx-get="([^"]*)"[^>]*>\s*Treat <span.*another way', board)[1]))
    assert "Bram" in dialog and "Treat Wounds" in dialog
    table.gm.post(re.search(r'hx-post="([^"]*/close)"', board)[1])
    assert "You asked the GM" not in bram.screen
