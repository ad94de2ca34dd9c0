import pytest

from tests.ailments.importers.files import actor, character, creature, item, pathbuilder, picked


@pytest.mark.parametrize(
    ("written", "name"),
    [
        *((f"Amiri {tag}", "Amiri") for tag in ("(Level 5)", "[lvl 12]", "- Level 3")),
        *((name, name) for name in ("Amiri (the Bold)", "Level 5", "Guard 2")),
    ],
)
def test_a_name_loses_its_level(written, name):
    assert character(actor() | {"name": written}).name == character(pathbuilder(name=written)).name == name


def test_an_expanded_toolkit():
    for source in (
        actor(item("equipment", "Healer's Toolkit (Expanded)")),
        pathbuilder(equipment=[["Healer's Tools (Expanded)", 1]]),
    ):
        assert character(source).fields["equipment"] == ["expanded_healers_tools"]


@pytest.mark.parametrize("as_an_item", [False, True])
def test_a_creature_with_medicine_is_trained(as_an_item):
    surgeon = creature(item("action", "Battle Medicine"), item("equipment", "Healer's Toolkit"))
    if as_an_item:
        surgeon["items"].append(item("lore", "Medicine", mod={"value": 12}))
    else:
        surgeon["system"]["skills"] = {"medicine": {"base": 12}}
    read = picked(character(surgeon), "medicine_ranks", "medicine_bonus", "feats", "equipment")
    assert read == (1, 12, ["battle-medicine"], ["healers_tools"])


def test_a_creature_keeps_a_level_below_1():
    rat = creature()
    rat["system"]["details"]["level"]["value"] = -1
    assert picked(character(rat), "level", "medicine_ranks") == (-1, None)
