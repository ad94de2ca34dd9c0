import pytest

from tests.rules.table import Table


def sheet(table, name):
    return table.game.cast.named(name)


@pytest.mark.parametrize("rules", ["standard", "pool", "pf2e"])
@pytest.mark.parametrize("status", ["dying", "stable"])
def test_a_higher_maximum_wakes_nobody(rules, status):
    table = Table(rules)
    table.do("add_character", name="Cy", max_health=30)
    table.do("set_status", patient="Cy", status=status)
    table.do("edit_character", name="Cy", max_health=40)
    table.do("import", characters=[{"name": "Cy", "max_health": 50}])
    assert (sheet(table, "Cy").status, sheet(table, "Cy").health, sheet(table, "Cy").max_health) == (status, 0, 50)
    table.do("edit_character", name="Cy", wound_damage=45)
    assert (sheet(table, "Cy").status, sheet(table, "Cy").health) == ("alive", 5)


def test_new_heroes_of_an_import_join_the_party():
    table = Table()
    table.do("add_character", name="Old", max_health=9)
    people = [{"name": "Old"}, {"name": "New"}, {"name": "Rat", "npc": True}, {"name": "Tar", "groups": ["Crew"]}]
    table.do("import", characters=[one | {"max_health": 10} for one in people])
    assert [one.groups for one in table.game.cast.everyone()] == [[], ["Party"], [], ["Crew"]]


def test_someone_imported_hurt_heals_by_the_week():
    table = Table()
    table.do("import", characters=[{"name": "Bram", "max_health": 45, "health": 32}])
    table.do("advance", by="1 week")
    assert sheet(table, "Bram").health == 33


@pytest.mark.parametrize(
    "written", ["expanded_healers_tools", "Expanded Healer’s Toolkit", "Healer's Tools (Expanded)"]
)
def test_an_expanded_toolkit_counts_as_healers_tools(written):
    table = Table("pf2e")
    table.do("add_character", name="Ana", max_health=30, medicine_ranks=1, equipment=[written])
    table.do("damage", patient="Ana", amount=20)
    table.do("treat_wounds", healer="Ana", patient="Ana", dice={"Ana:check": [15], "Ana:healing": [4, 4]})
    assert (sheet(table, "Ana").equipment, sheet(table, "Ana").health) == (["expanded_healers_tools"], 18)
