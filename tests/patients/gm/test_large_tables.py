"""Pages and commands that have no need of a crowd leave it in the database, and long lists can be searched."""

import pytest

from patients.engine import documents
from rules.refusal import Refusal
from tests.patients.stored import Stored

CROWD = 30


@pytest.fixture
def t(user, gm_client):
    t = Stored(user, gm_client).party()
    t.do("add_crowd", name="Villager", count=CROWD, max_health=9)
    t.do("add_injury", name="Villager's Elbow", part="arm", grave=True, difficulty=2)
    return t


@pytest.fixture
def villagers_read(t, monkeypatch):
    """The names of those who are read from now on."""

    def character(document):
        if document["crowd"]:
            names.append(document["name"])
        return real(document)

    names, real = [], documents.character
    monkeypatch.setattr(documents, "character", character)
    return names


def test_an_editor_warns_of_a_crowds_name_without_reading_the_crowd(t, villagers_read):
    library = t.do("heal", patient="Bram", amount=1).game.library
    page = t.client.get(f"/c/{t.id}/library/{library.injury_number('Villager’s Elbow')}/edit/")
    assert "may give away Villager," in page.content.decode()
    assert villagers_read == []


def test_damage_lists_a_groups_living_without_reading_them(t, villagers_read):
    t.do("damage", patients=[f"Villager {number}" for number in range(1, 11)], amount=99)
    villagers_read.clear()
    page = t.get("selection", group="villager")
    assert 'value="Villager 11"' in page and 'value="Villager 10"' not in page
    assert villagers_read == []


def test_naming_many_heroes_and_undoing_it_reads_no_crowd(t, villagers_read):
    heroes = [f"Hero {number}" for number in range(25)]
    for name in heroes:
        t.do("add_character", name=name, max_health=9)
    t.do("damage", patients=heroes, amount=1)
    t.do("undo")
    assert villagers_read == []


def test_joining_a_group_reads_only_its_oldest_and_its_exposed(t, villagers_read):
    t.do("join_group", group="villager", patients=["Bram"])
    assert villagers_read == ["Villager 1"]
    t.do("expose", group="Villager", ailment="Common Cold", ongoing=True)
    t.do("join_group", group="villager", patients=["Mira"])
    assert t["Mira"].groups == ["Villager"] and t["Mira"].exposures


def test_a_second_crowd_reads_only_those_whose_names_it_would_take(t, villagers_read):
    t.do("add_crowd", name="Pilgrim", count=CROWD, max_health=9)
    assert villagers_read == []
    t.do("edit_character", name="Villager 7", new_name="Monk 25")
    with pytest.raises(Refusal, match="Monk 25"):
        t.do("add_crowd", name="Monk", count=CROWD, max_health=9)


@pytest.mark.parametrize(
    ("gift", "edit"),
    [
        (
            {"do": "injure", "patient": "Villager 7", "injury": "Villager's Elbow"},
            {"do": "edit_injury", "name": "Villager's Elbow", "difficulty": 3},
        ),
        (
            {"do": "infect", "patient": "Villager 7", "ailment": "Common Cold"},
            {"do": "edit_ailment", "name": "Common Cold", "difficulty": 3},
        ),
        (
            {"do": "edit_character", "name": "Villager 7", "powers": ["Trauma Care"]},
            {"do": "edit_power", "power": "Trauma Care", "name": "Stitching"},
        ),
        (
            {"do": "give_remedy", "character": "Villager 7", "remedy": "Salve", "count": 1},
            {"do": "edit_remedy", "remedy": "Salve", "name": "Balm"},
        ),
    ],
    ids=lambda command: command["do"],
)
def test_editing_an_entry_reads_only_those_who_have_it(t, villagers_read, gift, edit):
    t.do("add_remedy", name="Salve", heals="1d4")
    t.do(gift["do"], **gift)
    villagers_read.clear()
    t.do(edit["do"], **edit)
    assert villagers_read == ["Villager 7"]


def test_an_outbreak_searches_a_long_shelf(t):
    for number in range(60):
        t.do("add_ailment", name=f"Yaws {number}", kind="disease", dc=12, stages=[{"duration": "1 day"}])
    page = t.get("start-outbreak")
    assert "data-searches" in page and "Bubonic Plague" in page and "Yaws 59" not in page
    t.post("start-outbreak", ailment="Yaws 59", group="Villager", count=1)
    assert len(t.game.cast.sick_with(t.game.library.ailment_number("Yaws 59"))) == 1


@pytest.mark.parametrize("dialog", ["selection", "journey", "groups/join"])
def test_only_a_long_list_of_people_has_a_search_box(t, dialog):
    assert b"data-sifts" not in t.client.get(f"/c/{t.id}/{dialog}").content
    t.do("import", characters=[{"name": f"Guard {number}", "max_health": 9, "npc": True} for number in range(40)])
    assert b"data-sifts" in t.client.get(f"/c/{t.id}/{dialog}").content
