from tests.rules.table import Table


def test_lore_names_the_save_as_the_game_does():
    t = Table("dnd5e")
    t.add("Mira")
    t.add_staged_ailment(save="fortitude")
    t.do("lore", {"Mira:check": [19]}, healer="Mira", ailment="Venom")
    assert t["Mira"].findings[-1].recalled.stages.save == "constitution"
