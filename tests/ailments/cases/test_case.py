import pytest

from ailments.cases import course
from patients import engine
from patients.models import Record
from tests.patients.open_form import OpenForm

PLAGUE = "Bubonic Plague"
VENOM = {
    **{"name": "Fen Venom", "kind": "venom", "dc": 18, "max_duration": "6 rounds", "virulent": True},
    "stages": [{"duration": "1 round", "conditions": {"clumsy": 1}}, {"duration": "1 round"}, {}],
}


@pytest.fixture
def infect(campaign, do):
    """Gives Bram a case, and gives the address of its page."""

    def address(ailment=PLAGUE):
        bram = do("infect", patient="Bram", ailment=ailment).cast.named("Bram")
        return f"/c/{campaign.pk}/characters/{bram.number}/cases/{bram.cases[-1].number}"

    return address


def bram(campaign):
    campaign.refresh_from_db()
    return engine.load(campaign).cast.named("Bram")


def treat(do, action, hits):
    do(action, healer="Mira", patient="Bram", ailment=PLAGUE, dice={"Mira:check": [{"hits": hits}]})


def test_a_pool_case_shows_where_it_stands(read, do, infect):
    page = infect()
    do("advance", by="30 hours", dice={"Bram:mortality": [{"hits": 3}], "Bram:save": [{"hits": 1}]})
    for action, hits in [("diagnose", 2), ("cure", 3), ("treat_symptoms", 2)]:
        treat(do, action, hits)
    text = read(page)
    for expected in [
        "Interval 2 of 14",
        "Health 58 / 60",
        "Next roll In 18 h (Day 3, 08:00): Mortality 5 against 5 dice of Physical",
        "Held for the next save Advantage 2",
        "Cure 3 of 10 hits",
        "Diagnosed by Mira",
        "Day 2, 08:00 Bram takes 2 ailment damage from Bubonic Plague.",
        "Mira works on a cure for Bram's Bubonic Plague: 3 hits",
    ]:
        assert expected in text
    assert "earlier part" not in text


@pytest.mark.parametrize("rules", ["pf2e"])
def test_a_staged_case_shows_its_save_and_no_cure(read, do, infect):
    do("add_ailment", **VENOM)
    page = infect("Fen Venom")
    do("advance", by="1 round", dice={"Bram:save": [18]})
    do("treat_poison", healer="Mira", patient="Bram", ailment="Fen Venom", dice={"Mira:check": [{"total": 18}]})
    text = read(page)
    assert "Next roll In 6 s (08:00:12): Fortitude +2 against DC 18 Ends In 30 s" in text
    assert "Held for the next save +2 Virulent One success" in text and "Conditions Clumsy 1" in text
    assert "Cure" not in text
    do("edit_case", patient="Bram", ailment="Fen Venom", stage=3)
    assert "Next roll None is due." in read(page)


def test_a_benched_patients_timer_stands_still(read, do, infect):
    page = infect()
    do("bench", patient="Bram")
    do("advance", by="3 days")
    assert "Next roll 1 day after leaving the bench" in read(page)


def test_each_bout_has_its_own_course(read, do, infect):
    first = infect()
    do("edit_case", patient="Bram", ailment=PLAGUE, notes="From the rats")
    do("end_case", patient="Bram", ailment=PLAGUE)
    second = infect()
    do("edit_case", patient="Bram", ailment=PLAGUE, intervals=4)
    infect("Common Cold")
    do("edit_case", patient="Bram", ailment=PLAGUE, intervals=9)
    do("undo")
    ended, running = (read(page).partition("The course so far")[2] for page in (first, second))
    assert "The GM ends Bram's Bubonic Plague." in ended and "From the rats" in ended and "4 intervals" not in ended
    assert "4 intervals" in running and "Other cases Common Cold Interval 1 of 3 Bubonic Plague Ended by" in running
    assert not any(text in running for text in ("The GM ends", "9 intervals", "Bram has Common Cold"))


def test_a_long_course_shows_its_latest_part(read, do, infect, monkeypatch):
    monkeypatch.setattr(course, "MOST_LINES", 4)
    page = infect()
    do("advance", by="8 days")
    text = read(page)
    assert "interval 8:" in text and "interval 1:" not in text and "The journal has the earlier part." in text


def test_the_buttons_reveal_hide_share_note_and_end(campaign, do, press, infect):
    page = infect()
    for sight, flags in [("hidden", (True, False)), ("revealed", (False, True)), ("symptoms", (False, False))]:
        press(page, f'id="sight-{sight}"')
        assert (bram(campaign).cases[0].hidden, bram(campaign).cases[0].revealed) == flags
    for notes in ("From the rats", ""):
        press(page, 'id="notes"', notes=notes)
        assert bram(campaign).cases[0].notes == notes
    treat(do, "diagnose", 2)
    for to, told in [([], []), (["Bram"], [bram(campaign).number])]:
        press(page, 'id="share"', healer="Mira", to=to)
        assert bram(campaign).cases[0].told == told
    press(page, 'id="end-case"')
    assert bram(campaign).past_cases[0].how == "ended"


def test_a_correction_has_its_error_beside_the_field(gm_client, campaign, infect):
    dialog = f"{infect()}/correct"
    refused = gm_client.post(dialog, {"intervals": 14, "cure_hits": 0, "next_in": "2 hours"})
    assert refused.status_code == 422 and 'id="id_intervals_error">At most 13' in refused.text
    gm_client.post(dialog, {"intervals": 3, "cure_hits": 6, "next_in": "2 hours"})
    case = bram(campaign).cases[0]
    assert (case.intervals, case.cure_hits, case.due) == (3, 6, 7200)


def test_an_undone_case_leaves_an_open_page_with_redo(gm_client, campaign, read, do, infect):
    page = infect()
    do("undo")
    assert "No such case" in read(page)
    for address in (page, f"{page}/correct", f"/c/{campaign.pk}/characters/{10**30}/cases/1"):
        assert gm_client.get(address).status_code == 404


def test_a_stage_lists_the_conditions_that_outlast_it_too(read, do, infect):
    do("add_ailment", **VENOM | {"stages": [{"duration": "1 day", "conditions": {"slowed": 1, "sickened": 1}}]})
    assert "Conditions Slowed 1 and Sickened 1 (outlasts the stage)" in read(infect(VENOM["name"]))


def test_a_course_outlives_renaming_its_ailment(read, do, infect):
    page = infect()
    do("edit_case", patient="Bram", ailment=PLAGUE, intervals=4)
    do("treat_disease", healer="Mira", patient="Bram", ailment=PLAGUE, wait=False)
    do("edit_ailment", ailment=PLAGUE, name="Black Death")
    told = read(page).partition("The course so far")[2]
    assert "4 intervals passed" in told and "Mira starts Treat Disease" in told


def test_a_correction_stored_as_a_sentence_outlives_renaming_too(campaign, read, do, infect):
    page = infect()
    do("edit_character", name="Bram", level=2)
    record = Record.objects.get(events__contains="level from 1 to 2")
    record.events = record.events.replace("level from 1 to 2", f"{PLAGUE}: intervals 4")
    record.events = record.events.replace('"subject":""', f'"subject":"{PLAGUE}"')
    record.save()
    do("edit_ailment", ailment=PLAGUE, name="Black Death")
    assert f"{PLAGUE}: intervals 4" in read(page)


def test_notes_can_be_kept_after_the_case_has_ended(campaign, do, press, infect):
    page = infect()
    do("end_case", patient="Bram", ailment=PLAGUE)
    infect()
    press(page, 'id="notes"', notes="From the rats")
    assert press(page, 'id="notes"', notes="From the rats").status_code == 409
    assert (bram(campaign).past_cases[0].notes, bram(campaign).cases[0].notes) == ("From the rats", "")


def test_an_open_correction_leaves_alone_what_was_not_touched(gm_client, campaign, do, infect):
    infect()
    form = OpenForm(gm_client, "correct-case", campaign.pk, bram(campaign).number, bram(campaign).cases[0].number)
    do("advance", by="2 days")
    form.send(cure_hits=1)
    assert (bram(campaign).cases[0].intervals, bram(campaign).cases[0].cure_hits) == (2, 1)


def test_a_page_shows_no_raw_value(gm_client, read, do, infect):
    page = infect()
    do("edit_case", patient="Bram", ailment=PLAGUE, cure_hits=50, next_in="4 days 61 seconds")
    assert "Cure 50 hits, with 10 needed: the next try cures it" in read(page)
    assert 'name="by" value="4 days 1 minute 1 second"' in " ".join(gm_client.get(page).text.split())
