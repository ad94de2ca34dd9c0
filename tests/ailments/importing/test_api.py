import json

import pytest

from campaigns import tokens
from patients import engine
from tests.ailments.importers.files import EEL_VENOM, ROSTER, actor, affliction, creature, item, pathbuilder
from tests.ailments.importers.test_creatures import PATHFINDER
from tests.factories import UserFactory

NAMELESS = "Saving Throw DC 16 Fortitude; Stage 1 1d4 poison damage (1 round)"


@pytest.fixture
def upload(client, campaign, user):
    def post(source, sender=user, query="", **headers):
        return client.post(
            f"/api/campaigns/{campaign.pk}/import?filename=file.txt{query}",
            source if isinstance(source, str) else json.dumps(source),
            content_type="application/octet-stream",
            headers={"Authorization": f"Bearer {tokens.issue(sender, 'test')}", **headers},
        )

    return post


def test_an_import_is_one_command(upload, campaign, held):
    before = held()
    nothing = {name: [] for name in ("ailments", "creatures", "injuries", "remedies", "powers", "notes")}
    assert upload(ROSTER).json() == nothing | {"characters": ["Zoë", "Bram"]}
    assert (held()["Zoë"].max_health, held()["Zoë"].medicine_ranks) == (30, 2)
    engine.run(campaign.pk, {"do": "undo"})
    assert held() == before


def test_a_twin_of_a_renamed_hero_is_noted(upload, campaign):
    upload(ROSTER)
    engine.run(campaign.pk, {"do": "edit_character", "name": "Bram", "new_name": "Odo"})
    assert any(note.startswith("Bram: Odo has the same numbers.") for note in upload(ROSTER).json()["notes"])


def test_a_level_up_keeps_damage_cases_cooldowns_and_equipment(upload, campaign, held):
    upload(pathbuilder())
    upload("Rot (disease) Saving Throw DC 9 Will; Stage 1 fatigued (1 day)")
    for command in (
        {"do": "edit_character", "name": "Mira", "equipment": ["a relic"], "medicine_ranks": 1},
        {"do": "damage", "patient": "Mira", "amount": 20},
        {"do": "treat_wounds", "healer": "Mira", "patient": "Mira", "override": True, "dice": {"Mira:check": [2]}},
        {"do": "infect", "patient": "Mira", "ailment": "Rot"},
    ):
        engine.run(campaign.pk, command)
    assert upload(pathbuilder(level=4)).json()["notes"] == ["Mira: It existed, and was updated."]
    mira = held()["Mira"]
    assert (mira.level, mira.max_health, mira.wound_damage, len(mira.cases), len(mira.cooldowns)) == (4, 52, 20, 1, 1)
    assert mira.equipment == ["a relic", "healers_tools"]


def test_an_update_needs_no_health(upload, held):
    upload(ROSTER)
    assert upload("name,level\nBram,4").status_code == 200
    assert (held()["Bram"].level, held()["Bram"].max_health) == (4, 22)


def test_placeholders_and_namesakes_replace_nothing(upload):
    assert [upload(NAMELESS).json()["ailments"] for _ in range(2)] == [["Unnamed poison"], ["Unnamed poison 2"]]
    blocks = "\n\n".join([EEL_VENOM, EEL_VENOM, EEL_VENOM.replace("DC 17", "DC 21")])
    assert upload(blocks).json()["ailments"] == ["Reed Eel Venom", "Reed Eel Venom 2"]


@pytest.mark.parametrize(
    ("source", "characters", "ailments", "left_out"),
    [(creature(affliction()), [], ["Widow's Dram"], "Reed Eel"), (actor(affliction()), ["Odo"], [], "Widow's Dram")],
)
def test_what_only_came_along_is_left_out_and_named(upload, source, characters, ailments, left_out):
    answer = upload(source).json()
    assert (answer["characters"], answer["ailments"]) == (characters, ailments)
    assert [note.partition(":")[0] for note in answer["notes"]] == [left_out]


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("name,hp\nAna,30\nBo,lots", "file.txt: Row 3, column “hp”"),
        ("name,hp\nAna,30\nBo,0", "Bo (row 3): Max health: This must be 1 or more."),
        ("name,hp,ranks\nAna,30,1\nBo,9,7", "Bo (row 3): Medicine ranks: Proficiency runs from 0"),
        (item("familiar", "Moth", attributes={}), "Moth: Hit Points can't be worked out."),
        (f"{EEL_VENOM}\n\nRot (disease) Saving Throw Will; Stage 1 dead", "Rot: The saving throw has no DC."),
        (EEL_VENOM.replace("2d6", "200d6"), "Stage 2 damage: An expression can roll at most 100 dice."),
    ],
)
def test_one_fault_imports_nothing_and_is_named(upload, held, source, said):
    before, response = held(), upload(source)
    assert (response.status_code, response.json()["error"], held()) == (400, "invalid", before)
    assert said in response.json()["message"]


def test_another_gm_finds_no_campaign(upload):
    assert upload(ROSTER, UserFactory()).status_code == 404


def test_a_repeated_request_acts_once(upload, campaign):
    for _ in range(2):
        assert upload(ROSTER, **{"X-Command-Id": "once"}).status_code == 200
    campaign.refresh_from_db()
    assert campaign.revision == 1


def test_an_update_takes_away_nothing_that_the_gm_gave(upload, campaign, held):
    hero = pathbuilder(resistances=["cold 2"], immunities=[], equipment=[["Healing Potion (Minor)", 1]])
    upload(hero)
    given = {"resistances": {"cold": 4, "fire": 5}, "immunities": ["poison"], "groups": ["Ward"]}
    engine.run(
        campaign.pk, {"do": "edit_character", "name": "Mira", "wards": [{"against": ["curse"], "bonus": 1}]} | given
    )
    engine.run(campaign.pk, {"do": "give_remedy", "character": "Mira", "remedy": "Healing Potion (Minor)", "cost": 0})
    before = held()["Mira"]
    upload(hero)
    assert held()["Mira"] == before


def test_a_foundry_heros_present_state_comes_along(upload, held):
    def odo(health, **conditions):
        items = [item("condition", name, value={"value": value}) for name, value in conditions.items()]
        return actor(*items, attributes={"hp": {"value": health, "temp": 4}})

    notes = upload(odo(40, Wounded=1, Drained=2, Prone=None)).json()["notes"]
    hero = held()["Odo"]
    assert (hero.health, hero.temp_health, hero.conditions) == (40, 4, {"wounded": 1, "drained": 2})
    assert notes == ["Odo: They have these in the file, and you can give them at the table: prone."]
    upload(odo(65))
    assert held()["Odo"] == hero
    upload(odo(65), query="&take_current=true")
    assert (held()["Odo"].health, held()["Odo"].conditions) == (65, {})


def test_a_creature_follows_its_numbered_venom(upload, campaign):
    other = PATHFINDER.replace("Reed Eel", "Bog Eel").replace("DC 17", "DC 21")
    answer = upload(f"{PATHFINDER}\n{other}").json()
    assert (answer["creatures"], answer["ailments"]) == (["Reed Eel", "Bog Eel"], ["Eel Venom", "Eel Venom 2"])
    assert [eel.venom for eel in engine.load(campaign).library.creatures.values()] == ["Eel Venom", "Eel Venom 2"]


def test_a_table_of_injuries(upload, campaign):
    assert upload("1-2 Clouded eye\n3-4 Lamed").json()["injuries"] == ["Clouded eye", "Lamed"]
    assert [injury.part for injury in engine.load(campaign).library.injuries.values()][-2:] == ["head", "leg"]


def test_a_packs_misfits_are_named_and_the_rest_comes_in(upload):
    fever = {"name": "Grey Fever", "kind": "disease", "mortality": 2, "transmission": 3, "difficulty": 4}
    pack = {
        "format": "leechbook-pack", "version": 1, "rules": "standard",
        "ailments": [fever | {"interval": "1 day", "max_intervals": 9}, {"name": "Torn", "stages": 3}],
        "remedies": [{"name": "Lily Water", "cures": ["Grey Fever"]}, {"name": "Kingsfoil", "heals": "1d6"}],
    }  # fmt: skip
    answer = upload(pack).json()
    assert (answer["ailments"], answer["remedies"]) == ([], ["Kingsfoil"])
    for name, note in zip(("Torn", "Grey Fever", "Lily Water"), answer["notes"], strict=True):
        assert note.startswith(f"Left out: {name}")
