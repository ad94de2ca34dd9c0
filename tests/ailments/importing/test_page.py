import json
from html import unescape
from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import strip_tags

from patients import engine
from tests.ailments.importers.files import ASH_LUNG, EEL_VENOM, ROSTER, affliction, creature, pathbuilder


class Page(HTMLParser):
    """The import page, which posts its fields as a browser would."""

    def __init__(self, client, campaign):
        super().__init__()
        self.client, self.url, self.values = client, f"/c/{campaign.pk}/import/", {}

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self.select = given["name"]
        elif tag == "option" and "selected" in given:
            self.values[self.select] = given["value"]
        elif tag == "input" and (given["type"] in ("text", "hidden") or "checked" in given):
            self.values[given["name"]] = given.get("value", "on" if "checked" in given else "")

    def post(self, path, typed, keep=False, **headers):
        response = self.client.post(self.url + path, self.values | typed, headers={"HX-Request": "true", **headers})
        self.status, self.text = response.status_code, response.content.decode()
        self.values = self.values if keep else {}
        self.feed(self.text)

    def read(self, text):
        self.post("", {"text": text})

    def correct(self, place):
        self.post(f"entries/{place}/", {}, keep=True)

    def save(self, typed=None):
        self.post("save/", typed or {})


@pytest.fixture
def page(gm_client, campaign):
    return Page(gm_client, campaign)


def test_files_and_text_add_up_and_nothing_is_saved_before_import(page, held):
    before = held()
    files = [SimpleUploadedFile("f", json.dumps(file).encode()) for file in (pathbuilder(), creature(affliction()))]
    page.post("", {"files": files})
    page.read(EEL_VENOM)
    assert "2 characters and 2 ailments" in page.text
    assert "As text:</span> <i>the victim can&#x27;t swim" in page.text
    assert held() == before
    page.save()
    assert held().keys() - before.keys() == {"Mira", "Widow's Dram", "Reed Eel Venom"}


@pytest.mark.parametrize("text", [EEL_VENOM, ASH_LUNG, ROSTER, json.dumps(pathbuilder())])
def test_opening_every_field_changes_nothing(gm_client, user, text):
    saved = []
    for opened in (False, True):
        campaign = engine.create(user, "Twin", "standard")
        page = Page(gm_client, campaign)
        page.read(text)
        if opened:
            page.correct(0)
        page.save()
        assert "Imported" in page.text
        game = engine.load(campaign)
        saved.append((game.library, list(game.cast.everyone())))
    assert saved[0] == saved[1]


def test_corrections_are_saved(page, held):
    page.read(EEL_VENOM)
    page.correct(0)
    typed = {"name": "Eel Spit", "dc": "21", "onset": "", "virulent": "on", "stages.0.damage": ""}
    typed |= {"stages.0.conditions": "Sickened 2, prone", "stages.0.persistent": "bleed 1d4+1"}
    page.save({f"entry0-{path}": value for path, value in typed.items()})
    venom = held()["Eel Spit"]
    assert (venom.dc, venom.onset, venom.virulent, venom.stages[0].damage) == (21, None, True, None)
    assert (venom.stages[0].conditions, venom.stages[0].persistent) == ({"sickened": 2, "prone": 1}, {"bleed": "1d4+1"})


@pytest.mark.parametrize(
    ("path", "typed"),
    [("dc", "high"), ("stages.1.duration", "soon"), ("stages.0.conditions", "slowed 1d4"), ("name", ""), ("save", "")],
)
def test_a_bad_correction_is_marked_and_kept(page, held, path, typed):
    page.read(EEL_VENOM)
    page.correct(0)
    page.save({f"entry0-{path}": typed, "entry0-max_duration": "9 rounds"})
    assert (page.status, page.values[f"entry0-{path}"], page.values["entry0-max_duration"]) == (422, typed, "9 rounds")
    assert f'id="id_entry0-{path}_error"' in page.text
    assert "Reed Eel Venom" not in held()


def test_a_question_must_be_answered(page, held):
    page.read("Rot (disease) Saving Throw Will; Onset 1 to 3 days; Stage 1 dead")
    page.save({"entry0-dc": "14"})
    assert page.status == 422
    assert 'id="id_entry0-onset_error"' in page.text
    page.save({"entry0-onset": "None"})
    assert (held()["Rot"].dc, held()["Rot"].onset) == (14, None)


@pytest.mark.parametrize(("renamed", "health"), [("false", {"Bram": 22}), ("true", {"Bram": 9, "Bram 2": 22})])
def test_a_name_that_exists_offers_update_or_rename(page, campaign, held, renamed, health):
    engine.run(campaign.pk, {"do": "add_character", "name": "Bram", "max_health": 9})
    page.read(ROSTER)
    page.save({"entry1-renamed": renamed})
    assert {name: one.max_health for name, one in held().items() if name.startswith("Bram")} == health


def test_a_name_taken_since_the_preview_is_not_updated_unasked(page, campaign, held):
    page.read(ROSTER)
    engine.run(campaign.pk, {"do": "add_character", "name": "bram", "max_health": 9})
    page.save()
    assert (page.status, held()["bram"].max_health, page.values["entry1-renamed"]) == (422, 9, "false")
    page.save()
    assert held()["bram"].max_health == 22


def test_two_entries_cannot_share_a_name(page):
    page.read(ROSTER)
    page.correct(1)
    page.save({"entry1-name": "zoë"})
    assert "Another entry of this import has this name." in page.text


def test_unreadable_text_is_kept_with_the_preview(page):
    page.read(ROSTER)
    page.read("Buy <b>rope</b>")
    assert (page.status, "entry1-draft" in page.values) == (422, True)
    assert "Buy &lt;b&gt;rope&lt;/b&gt;</textarea>" in page.text


def test_a_retried_import_acts_once(page, campaign):
    page.read(ROSTER)
    for _ in range(2):
        page.post("save/", {}, keep=True, **{"X-Command-Id": "once"})
        assert "Imported Zoë and Bram." in page.text
    campaign.refresh_from_db()
    assert campaign.revision == 1


def test_a_damaged_draft_is_refused(page):
    page.save({"entry0-draft": "nonsense"})
    assert page.status == 400


def words(page):
    return " ".join(unescape(strip_tags(page.text.replace("<", " <"))).split())


def test_an_update_shows_its_changes_and_keeps_what_the_gm_added(page, campaign, held):
    page.read(json.dumps(pathbuilder()))
    page.save()
    before = held()["Mira"]
    feats = [*before.feats, "ward-medic"]
    engine.run(campaign.pk, {"do": "edit_character", "name": "Mira", "feats": feats, "equipment": ["a relic"]})
    page.read(json.dumps(pathbuilder(level=4)))
    assert f"Level {before.level} → 4" in words(page)
    assert "Equipment a relic → a relic, healer's tools" in words(page)
    assert "Kept, though the file lacks them: a relic, ward medic." in words(page)
    page.save()
    assert (held()["Mira"].level, held()["Mira"].feats) == (4, feats)


def test_an_update_keeps_powers(gm_client, user):
    campaign = engine.create(user, "Pools", "pool")
    engine.run(campaign.pk, {"do": "add_character", "name": "Ada", "max_health": 9, "powers": ["Healing Touch"]})
    page = Page(gm_client, campaign)
    page.read("name,powers\nAda,healing touch")
    page.save()
    page.read("name,powers\nAda,Surgery")
    page.save()
    assert engine.load(campaign).cast.named("Ada").powers == ["Healing Touch", "Surgery"]


def test_an_ailments_update_shows_what_it_would_drop(page, campaign):
    page.read(EEL_VENOM)
    page.save()
    page.read(EEL_VENOM)
    assert "Updating changes nothing." in page.text
    page.save()
    engine.run(campaign.pk, {"do": "edit_ailment", "ailment": "Reed Eel Venom", "symptoms": ["gills"]})
    page.read(EEL_VENOM.replace("DC 17", "DC 21"))
    assert "Symptoms gills → none" in words(page) and "DC 17 → 21" in words(page)


@pytest.mark.parametrize(("rules", "offered"), [("pf2e", True), ("pool", False)])
def test_the_help_offers_the_formats_that_fit_the_rule_set(gm_client, user, rules, offered):
    shown = gm_client.get(f"/c/{engine.create(user, 'Other', rules).pk}/import/").text
    assert ("Export JSON" in shown, "hold no dice pools" in shown) == (offered, not offered)


def test_a_folder_of_files(page):
    page.post("", {"files": [SimpleUploadedFile(f"{n}.csv", b"name,hp\nAna %d,9" % n) for n in range(101)]})
    assert "Read: 101 characters" in page.text


def test_what_is_left_over_stays_on_the_page(page):
    page.read("name,hp,class\nAna,,bard")
    page.read(EEL_VENOM)
    page.save()
    assert (page.status, words(page).count("doesn't read: “class”.")) == (422, 1)


def test_health_is_for_someone_new_and_an_update_keeps_damage(page, held):
    page.read("name,hp\nBram,32/45")
    assert "Health 32 Max health 45 Groups Party" in words(page)
    page.save()
    page.read("name,hp\nBram,49/50")
    assert "Left over: the file has them at 49." in page.text
    page.save()
    assert (held()["Bram"].health, held()["Bram"].groups) == (37, ["Party"])


@pytest.mark.parametrize(
    ("name", "typed", "saved"),
    [
        ("damage", "1d4 acid", "1d4"),
        ("damage", "2d6 poison damage, and 1d4 acid", "2d6+1d4"),
        ("persistent", "1d4 acid and bleed 2", {"acid": "1d4", "bleed": "2"}),
        ("conditions", "Sickened2 and flat footed; blind", {"sickened": 2, "off-guard": 1, "blinded": 1}),
        ("conditions", "none", {}),
    ],
)
def test_a_stage_is_corrected_as_stat_blocks_word_it(page, held, name, typed, saved):
    page.read(EEL_VENOM)
    page.correct(0)
    page.save({f"entry0-stages.0.{name}": typed})
    assert getattr(held()["Reed Eel Venom"].stages[0], name) == saved


@pytest.mark.parametrize(
    ("name", "typed"),
    [("damage", "1d4 persistent acid"), ("damage", "acid"), ("persistent", "acid"), ("conditions", "2 slowed")],
)
def test_a_correction_that_cannot_be_read_is_never_saved(page, name, typed):
    page.read(EEL_VENOM)
    page.correct(0)
    page.save({f"entry0-stages.0.{name}": typed})
    page.save()
    assert (page.status, page.values[f"entry0-stages.0.{name}"]) == (422, typed)


def test_a_mistyped_condition_is_queried_once(page, held):
    page.read(EEL_VENOM)
    page.correct(0)
    page.save({"entry0-stages.0.conditions": "sikened 2"})
    assert (page.status, "Did you mean “sickened”?" in page.text) == (422, True)
    page.save()
    assert held()["Reed Eel Venom"].stages[0].conditions == {"sikened": 2}


def test_stages_are_added_and_removed(page, held):
    page.read(EEL_VENOM)
    page.correct(0)
    page.post("entries/0/", {"add_stage": "1", "entry0-stages.1.persistent": "acid"})
    page.post("entries/0/", {"remove_stage": "1", "entry0-stages.3.kills": "on"})
    assert page.values["entry0-stages.0.persistent"] == "acid"
    assert "number the stages as they were read" in page.text
    page.save({"entry0-stages.0.persistent": ""})
    stages = held()["Reed Eel Venom"].stages
    assert [(stage.damage, stage.kills) for stage in stages] == [("2d6", False), ("2d6", False), (None, True)]


def test_the_preview_says_whether_it_spreads(gm_client, user):
    page = Page(gm_client, engine.create(user, "Pools", "pool"))
    page.read(ASH_LUNG)
    assert "Spreads between people (airborne)." in page.text
    page.correct(0)
    page.post("entries/0/", {"entry0-vectors": "vermin"})
    assert "Doesn't spread between people" in words(page)


def test_too_many_files_are_called_that(page):
    page.post("", {"files": [SimpleUploadedFile("f.csv", b"name,hp\nAna,9") for _ in range(1001)]})
    assert (page.status, "1,000 files" in page.text) == (400, True)
