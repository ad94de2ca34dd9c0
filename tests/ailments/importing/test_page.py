import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from patients import engine
from tests.ailments.importers.files import ASH_LUNG, EEL_VENOM, ROSTER, actor, affliction, creature, pathbuilder
from tests.ailments.importers.test_creatures import PATHFINDER
from tests.ailments.importing.page import Page


def file(name, content):
    return SimpleUploadedFile(name, (content if isinstance(content, str) else json.dumps(content)).encode())


def test_files_and_text_add_up_and_nothing_is_saved_before_import(page, campaign, held):
    before = held()
    page.read(files=[file("a", pathbuilder()), file("b", creature(affliction()))])
    page.read(EEL_VENOM)
    assert "2 characters, 1 creature and 2 ailments" in page.text
    assert "It will remind you of Stage 3: the victim can't swim" in page.words
    assert held() == before
    page.save()
    assert held().keys() - before.keys() == {"Mira", "Widow's Dram", "Reed Eel Venom"}
    assert [entry.name for entry in engine.load(campaign).library.creatures.values()] == ["Reed Eel"]


def test_a_foundry_creature_can_be_an_npc_instead(page, campaign, held):
    page.read(json.dumps(creature()))
    assert page.values["chosen"] == ["1"]
    page.save({"chosen": "0"})
    assert held()["Reed Eel"].npc and not engine.load(campaign).library.creatures


def test_one_bad_file_keeps_the_good_ones(page):
    page.read(files=[file("a.csv", ROSTER), file("b.json", "{"), file("c.txt", EEL_VENOM)])
    assert page.status == 422 and "b.json: The JSON is damaged" in page.words
    assert "Read: Zoë, Bram and Reed Eel Venom" in page.words


def test_leaving_the_page_loses_nothing(page, gm_client, campaign, held):
    page.read(ROSTER)
    page.read(EEL_VENOM)
    page.post("choices/", page.values | {"chosen": ["1", "2"]})
    page.correct(1, {"max_health": "25"})
    page.open(2)
    page.press(2, {"dc": "21", "step": "preview"})

    later = Page(gm_client, campaign)
    later.visit()
    assert "correction not finished" in later.words
    later.save()
    assert ("Zoë" in held(), held()["Bram"].max_health, held()["Reed Eel Venom"].dc) == (False, 25, 21)
    later.visit()
    assert "Import ticked" not in later.words


def test_cancel_and_start_again(page):
    page.read(EEL_VENOM)
    page.open(0)
    page.press(0, {"dc": "21", "step": "preview"})
    page.press(0, {"step": "cancel"})
    page.open(0)
    assert page.dialog["dc"] == ["17"]
    page.post("discard/", {})
    page.visit()
    assert "Reed Eel Venom" not in page.text


def test_another_tab_imports_nothing_that_it_did_not_show(page, gm_client, campaign, held):
    page.read(ROSTER)
    Page(gm_client, campaign).read(EEL_VENOM)
    page.save()
    assert "changed in another tab" in page.words and "Bram" not in held()


@pytest.mark.parametrize(
    "text", [EEL_VENOM, ASH_LUNG, ROSTER, json.dumps(pathbuilder()), PATHFINDER, "1-2 Lamed. It hurts."], ids=range(6)
)
def test_opening_every_field_changes_nothing(gm_client, user, text):
    saved = []
    for opened in (False, True):
        campaign = engine.create(user, "Twin", "standard")
        page = Page(gm_client, campaign)
        page.read(text)
        if opened:
            page.correct(0)
            assert page.status == 200
        page.save()
        assert "Imported" in page.text
        game = engine.load(campaign)
        saved.append((game.library, list(game.cast.everyone())))
    assert saved[0] == saved[1]


def test_corrections_are_saved(page, held):
    page.read(EEL_VENOM)
    typed = {"name": "Eel Spit", "dc": "21", "onset": "", "virulent": "on", "stages.0.conditions": "Sickened 2, prone"}
    page.correct(0, typed | {"stages.0.damage": "1d6+1 acid and 1d4 fire damage"})
    page.save()
    venom = held()["Eel Spit"]
    assert (venom.dc, venom.onset, venom.virulent) == (21, None, True)
    assert venom.stages[0].conditions == {"sickened": 2, "prone": 1}
    assert venom.stages[0].parts == {"acid": "1d6+1", "fire": "1d4"}


def test_a_sheet_is_corrected_with_the_sheets_own_form(page, held):
    page.read("name,hp,feats,gear\nAna,9/20,Fleet,rope")
    page.correct(0, {"medicine_ranks": "2", "feats": ["ward-medic"], "tools": "on", "health": "11"})
    page.save()
    ana = held()["Ana"]
    assert (ana.medicine_ranks, ana.feats, ana.health) == (2, ["ward-medic", "fleet"], 11)
    assert ana.equipment == ["healers_tools", "rope"]


@pytest.mark.parametrize(("path", "typed"), [("dc", "high"), ("stages.1.duration", "soon"), ("name", "")])
def test_a_bad_correction_is_marked_and_kept(page, held, path, typed):
    page.read(EEL_VENOM)
    page.correct(0, {path: typed, "max_duration": "9 rounds"})
    assert (page.status, page.dialog[path], page.dialog["max_duration"]) == (422, [typed], ["9 rounds"])
    assert f'id="id_{path}_error"' in page.text
    page.save()
    assert page.status == 422 and "Reed Eel Venom" not in held()


def test_a_question_must_be_answered(page, held):
    page.read("Rot (disease) Saving Throw Will; Onset 1 to 3 days; Stage 1 dead")
    page.open(0)
    page.press(0, {"dc": "14", "step": "preview"})
    page.save()
    assert page.status == 422 and "is not one length of time" in page.words
    page.correct(0)
    page.save()
    assert (held()["Rot"].dc, held()["Rot"].onset) == (14, None)


def test_stages_are_added_and_removed(page, held):
    page.read(EEL_VENOM)
    page.open(0)
    page.press(0, {"step": "add", "rows": "stages"})
    page.press(0, {"step": "remove", "rows": "stages", "row": "1", "stages.3.kills": "on"})
    page.press(0)
    page.save()
    stages = held()["Reed Eel Venom"].stages
    assert [(stage.damage, stage.kills) for stage in stages] == [("2d6", False), ("2d6", False), (None, True)]


@pytest.mark.parametrize(("choice", "venom"), [({"name": "Eel Spit"}, "Eel Spit"), (None, None)])
def test_a_creature_follows_its_venom(page, campaign, choice, venom):
    page.read(PATHFINDER)
    if choice:
        page.correct(1, choice)
    page.save(None if choice else {"chosen": "0"})
    assert [entry.venom for entry in engine.load(campaign).library.creatures.values()] == [venom]


@pytest.mark.parametrize(("renamed", "health"), [("false", {"Bram": 22}), ("true", {"Bram": 9, "Bram 2": 22})])
def test_a_name_that_exists_offers_update_or_rename(page, campaign, held, renamed, health):
    engine.run(campaign.pk, {"do": "add_character", "name": "Bram", "max_health": 9})
    page.read(ROSTER)
    page.save({"renamed-1": renamed})
    assert {name: hero.max_health for name, hero in held().items() if name.startswith("Bram")} == health


@pytest.mark.parametrize("has_a_namesake", [False, True])
def test_a_hero_who_was_renamed_is_offered_for_the_same_file(page, campaign, held, has_a_namesake):
    if has_a_namesake:
        engine.run(campaign.pk, {"do": "add_character", "name": "Mira", "max_health": 9})
    page.read(json.dumps(pathbuilder()))
    assert "same person" not in page.words
    page.correct(0, {"name": "Wren"})
    page.save()
    engine.run(campaign.pk, {"do": "damage", "patient": "Wren", "amount": 3})
    before = held()

    page.read(json.dumps(pathbuilder()))
    assert "Wren is already here with the same numbers" in page.words
    page.post("entries/0/same/", page.values)
    assert "Updating changes nothing" in page.words and "same person" not in page.words
    page.save()
    assert held() == before


def test_heroes_who_are_alike_are_not_taken_for_each_other(page):
    for _ in range(2):
        page.read("Name,HP\nAna,20\nBram,20")
        assert "same person" not in page.words
        page.save()
    page.read("Name,HP\nAna,20")
    assert "same person" not in page.words


def test_a_name_taken_since_the_preview_is_not_updated_unasked(page, campaign, held):
    page.read(ROSTER)
    engine.run(campaign.pk, {"do": "add_character", "name": "bram", "max_health": 9})
    page.save()
    assert (page.status, held()["bram"].max_health, page.values["renamed-1"]) == (422, 9, ["false"])
    page.save()
    assert held()["bram"].max_health == 22


def test_two_entries_cannot_share_a_name(page):
    page.read(ROSTER)
    page.correct(1, {"name": "zoë"})
    page.save()
    assert page.status == 422 and "Another entry of this import has this name." in page.text


def test_unreadable_text_is_kept_with_the_preview(page):
    page.read(ROSTER)
    page.read("Buy <b>rope</b>")
    assert (page.status, page.values["chosen"]) == (422, ["0", "1"])
    assert "Buy &lt;b&gt;rope&lt;/b&gt;</textarea>" in page.text


def test_a_retried_import_acts_once(page, campaign):
    page.read(ROSTER)
    values = page.values
    for _ in range(2):
        page.save(values, **{"X-Command-Id": "once"})
        assert "Imported" in page.text
    campaign.refresh_from_db()
    assert campaign.revision == 1


def test_an_update_shows_its_changes_and_keeps_what_the_gm_added(page, campaign, held):
    page.read(json.dumps(pathbuilder()))
    page.save()
    feats = [*held()["Mira"].feats, "ward-medic"]
    engine.run(campaign.pk, {"do": "edit_character", "name": "Mira", "feats": feats, "equipment": ["a relic"]})
    page.read(json.dumps(pathbuilder(level=4)))
    assert "Level 3 → 4" in page.words and "Equipment a relic → a relic, healer's tools" in page.words
    page.save()
    assert (held()["Mira"].level, held()["Mira"].feats) == (4, feats)


def test_the_preview_shows_what_taking_current_values_does_to_the_dying(page, campaign, held):
    odo = json.dumps(actor(attributes={"hp": {"value": 65}}))
    page.read(odo)
    page.save()
    engine.run(campaign.pk, {"do": "damage", "patient": "Odo", "amount": 65})
    page.read(odo)
    assert "Updating changes nothing." in page.words
    page.post("choices/", page.values | {"take_current": "on"})
    assert "Status dying → alive" in page.words and "0 → 65" in page.words
    assert held()["Odo"].status == "dying"


def test_an_update_keeps_powers(gm_client, user):
    campaign = engine.create(user, "Pools", "pool")
    engine.run(campaign.pk, {"do": "add_character", "name": "Ada", "max_health": 9, "powers": ["Healing Touch"]})
    page = Page(gm_client, campaign)
    for power in ("healing touch", "Surgery"):
        page.read(f"name,powers\nAda,{power}")
        page.save()
    assert engine.load(campaign).cast.named("Ada").powers == ["Healing Touch", "Surgery"]


def test_an_ailments_update_keeps_what_the_file_is_silent_on(page, campaign, held):
    page.read(EEL_VENOM)
    page.save()
    added = {"symptoms": ["gills"], "clues": [{"depth": 1, "text": "wet"}], "description": "Mine."}
    engine.run(campaign.pk, {"do": "edit_ailment", "ailment": "Reed Eel Venom"} | added)
    page.read(EEL_VENOM)
    assert "Updating changes nothing." in page.text
    page.post("discard/", {})
    page.read(EEL_VENOM.replace("DC 17", "DC 21"))
    assert "DC 17 → 21" in page.words and page.words.count("→") == 1
    page.save()
    venom = held()["Reed Eel Venom"]
    assert (venom.dc, venom.symptoms, len(venom.clues), venom.description) == (21, ["gills"], 1, "Mine.")


@pytest.mark.parametrize(("rules", "offered"), [("pf2e", True), ("pool", False)])
def test_the_help_offers_the_formats_that_fit_the_rule_set(gm_client, user, rules, offered):
    shown = gm_client.get(f"/c/{engine.create(user, 'Other', rules).pk}/import/").text
    assert ("Export JSON" in shown, "hold no dice pools" in shown) == (offered, not offered)


def test_a_folder_of_files(page):
    page.read(files=[file(f"{number}.csv", f"name,hp\nAna {number},9") for number in range(101)])
    assert "Read: 101 characters" in page.words


def test_what_is_left_over_stays_on_the_page(page):
    page.read("name,hp,class\nAna,,bard")
    page.read(EEL_VENOM)
    page.save()
    assert (page.status, page.words.count("doesn't read: “class”.")) == (422, 1)


def test_health_is_for_someone_new_and_an_update_keeps_damage(page, held):
    page.read("name,hp\nBram,32/45")
    assert "Health 32 Max health 45 Groups Party" in page.words
    page.save()
    page.read("name,hp\nBram,49/50")
    assert "Left over: the file has them at 49." in page.text
    page.save()
    assert (held()["Bram"].health, held()["Bram"].groups) == (37, ["Party"])


def test_too_many_files_are_called_that(page):
    page.read(files=[file("f.csv", "name,hp\nAna,9") for _ in range(1001)])
    assert (page.status, "1,000 files" in page.text) == (400, True)


def test_the_preview_says_whether_it_spreads(gm_client, user):
    page = Page(gm_client, engine.create(user, "Pools", "pool"))
    page.read(ASH_LUNG)
    assert "Spreads between people (airborne)." in page.words
    page.correct(0, {"vectors": "vermin"})
    assert "Doesn't spread between people" in page.words


def test_an_ailment_of_another_form_is_added_beside_its_namesake(page, campaign, held):
    simple = {"name": "Reed Eel Venom", "kind": "poison", "dc": 12, "effect": {"damage": "1d6"}}
    engine.run(campaign.pk, {"do": "add_ailment", **simple})
    page.read(EEL_VENOM)
    page.save()
    assert [held()[name].form for name in ("Reed Eel Venom", "Reed Eel Venom 2")] == ["simple", "staged"]
