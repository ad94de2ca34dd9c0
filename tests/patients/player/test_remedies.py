"""Stocks and remedies on a phone, and the choices that go with a treatment."""

import pytest

from tests.patients.player.table import TOOLS, VENOM, Table, words

POTION = "Healing Potion (Minor)"
ROT = {"name": "Jorvath Rot", "kind": "curse", "dc": 12, "effect": {"lasts": "1 day"}, "blocks_healing": True}


@pytest.fixture
def table(user):
    """Pathfinder. Mira is an expert, and Bram has lost 20 of 30 and holds two potions."""
    table = Table(user, "pf2e")
    table.do("add_character", name="Mira", max_health=24, medicine_ranks=2, level=3, equipment=TOOLS)
    table.do("add_character", name="Bram", max_health=30)
    table.do("damage", patient="Bram", amount=20)
    table.do("give_remedy", character="Bram", remedy=POTION, count=2)
    table.do("add_remedy", name="Bitterdraught", ends=["poison"])
    for ailment in (VENOM, ROT):
        table.do("add_ailment", **ailment)
    return table


def allow(table):
    table.do("change_settings", settings={"player_actions": "allow"})


def test_a_phone_shows_only_its_own_stocks(table, mira, bram):
    assert f"What you have {POTION} 2" in bram.screen
    assert bram.sheet("Bram")["stocks"] == {POTION: {"left": 2, "max": None}}
    assert bram.sheet("Bram")["remedies"] == [{"remedy": POTION, "rank": 1, "stock": POTION}]
    assert POTION not in mira.screen + mira.api().text + mira.get("treatments", patient="Bram").text
    assert "What you have" not in mira.screen


def test_a_potion_is_asked_for_and_granted(table, bram):
    assert f"{POTION} Heals 1d8 · 2 left" in words(bram.get("treatments", patient="Bram"))
    bram.ask(POTION, "Bram")
    assert table.requests() == [f"{POTION} for Bram"]
    (grant,) = table.grants().values()
    grant()
    assert (table.character("Bram").health > 10, table.requests()) == (True, [])
    assert f"Bram uses {POTION} on themselves. Bram spends 1 × {POTION}, and has 1 left. Bram regains" in bram.journal


def test_an_empty_stock_says_so(table, bram):
    table.do("set_stock", character="Bram", stock=POTION, left=0)
    assert POTION not in bram.offers("Bram")
    assert f"Bram has nothing left of {POTION}." in words(bram.get("treatments", patient="Bram"))


def test_a_spell_is_one_offer_with_a_choice_of_rank(table, mira):
    allow(table)
    for rank in (1, 3):
        table.do("set_stock", character="Mira", stock=f"Slots {rank}", left=2)
        table.do("give_remedy", character="Mira", remedy="Heal", rank=rank, stock=f"Slots {rank}")
    assert "Rank 1: 1d8+8, 2 left Rank 3: 3d8+24, 2 left" in words(mira.get("treatments", patient="Bram"))
    key = mira.offers("Bram")["Heal"]
    assert mira.post("ask", patient="Bram", offer=key, **{key: "2"}).status_code == 409
    mira.post("ask", patient="Bram", offer=key, **{key: "3"})
    assert [stock.left for stock in table.character("Mira").stocks.values()] == [2, 1]


def test_a_cure_reads_the_same_with_an_unknown_case_and_without(table, mira, bram):
    allow(table)
    table.do("give_remedy", character="Mira", remedy="Bitterdraught", count=1)
    healthy = mira.get("treatments", patient="Bram").text, mira.ask("Bitterdraught", "Bram")["HX-Trigger"]
    table.do("infect", patient="Bram", ailment=VENOM["name"])
    assert (mira.get("treatments", patient="Bram").text, mira.ask("Bitterdraught", "Bram")["HX-Trigger"]) == healthy
    ((button, grant),) = table.grants().items()
    assert VENOM["name"] in button
    grant()
    assert table.character("Bram").cases == []
    assert "Mira uses Bitterdraught on Bram." in mira.journal
    assert "Mira uses a remedy on Bram." in bram.journal
    assert "Wyxle" not in mira.journal + bram.journal


def test_a_cure_for_a_known_case_runs_at_once_though_an_unknown_one_fits_too(table, mira):
    allow(table)
    table.do("give_remedy", character="Mira", remedy="Bitterdraught", count=1)
    table.do("add_ailment", **VENOM | {"name": "Quaggle Sting"})
    for name in (VENOM["name"], "Quaggle Sting"):
        table.do("infect", patient="Bram", ailment=name)
    table.do("edit_case", patient="Bram", ailment="Quaggle Sting", revealed=True)
    mira.ask("Bitterdraught: Quaggle Sting", "Bram")
    assert [table.game.ailment(case).name for case in table.character("Bram").cases] == [VENOM["name"]]


def test_a_potion_is_spent_on_someone_whom_an_unknown_case_keeps_from_healing(table, bram):
    allow(table)
    before = bram.get("treatments", patient="Bram").text
    table.do("infect", patient="Bram", ailment=ROT["name"])
    assert bram.get("treatments", patient="Bram").text == before
    bram.ask(POTION, "Bram")
    me = table.character("Bram")
    assert (table.requests(), me.health, me.stocks[POTION].left) == ([], 10, 1)
    assert "ailment" not in bram.journal
    table.do("edit_case", patient="Bram", ailment=ROT["name"], revealed=True)
    assert "An ailment keeps Bram from healing." in bram.journal
    assert "Jorvath Rot Curse · DC 12 Fortitude · blocks all healing" in bram.screen


def test_a_remedy_called_after_an_unknown_ailment_is_not_named(table, bram):
    ward = {"against": ["poison"], "bonus": 2, "lasts": "1 hour"}
    table.do("add_remedy", name="Wyxle Bane", ward=ward, cooldown="1 day")
    table.do("give_remedy", character="Mira", remedy="Wyxle Bane")
    table.do("use_remedy", healer="Mira", patient="Bram", remedy="Wyxle Bane")
    assert "+2 against poison until 09:00" in bram.screen
    sent = bram.screen + bram.api().text
    table.do("advance", by="2 hours")
    assert "The ward ends for Bram." in bram.journal
    assert "Wyxle" not in sent + bram.journal


def test_a_player_picks_the_dc_and_goes_on_for_the_full_hour(table, mira):
    key = mira.offers("Bram")["Treat Wounds"]
    mira.post("ask", patient="Bram", offer=key, **{key: "20"})
    assert table.requests() == ["Treat Wounds (DC 20) for Bram"]
    (grant,) = table.grants().values()
    grant()
    assert table.character("Mira").treatment.dc == 20
    table.do("advance", by="10 minutes", dice={"Mira:check": [15], "Bram:healing": [1, 1]})
    assert "Go on for 50 min" in mira.screen
    mira.ask("The full hour", "Bram")
    (grant,) = table.grants().values()
    grant()
    table.do("advance", by="50 minutes")
    assert table.character("Bram").health == 30


def test_lore_is_about_whatever_the_gm_picks(table, mira):
    table.do("edit_character", name="Mira", lore_bonus=40)
    table.do("infect", patient="Bram", ailment=VENOM["name"])
    mira.ask("Lore", "Bram")
    table.do("advance", by="1 round")
    about, other = table.grants().items()
    assert (VENOM["name"] in about[0], "Another question, DC 15" in other[0]) == (True, True)
    about[1]()
    assert "Wyxle Extract (venom): DC 17" in mira.screen
    assert (table.requests(), mira.sheet("Bram")["ailments"]) == ([], {})


def test_a_request_for_a_remedy_that_is_gone_closes(table, bram):
    bram.ask(POTION, "Bram")
    table.do("take_remedy", character="Bram", remedy=POTION)
    assert table.requests() == []


def test_a_burst_takes_the_others_that_are_ticked(table, mira):
    table.do("add_remedy", name="Dawn Song", heals="3", patients=2)
    table.do("give_remedy", character="Mira", remedy="Dawn Song")
    table.do("add_character", name="Oda", max_health=9)
    table.do("add_character", name="Quillon", max_health=9, npc=True)
    table.do("damage", patients=["Mira", "Quillon"], amount=5)
    key = mira.offers("Bram")["Dawn Song"]
    assert mira.post("ask", patient="Bram", offer=key, **{f"{key}-also": ["Mira", "Oda"]}).status_code == 409
    mira.post("ask", patient="Bram", offer=key, **{f"{key}-also": ["Mira", "Quillon"]})
    assert table.requests() == ["Dawn Song, with Mira, for Bram"]
    (grant,) = table.grants().values()
    grant()
    assert [table.character(name).wound_damage for name in ("Bram", "Mira", "Quillon")] == [17, 2, 5]


def test_a_player_says_how_many_points_to_give(table, mira):
    allow(table)
    table.do("add_remedy", name="Warm Hands", point_for_point=True)
    table.do("give_remedy", character="Mira", remedy="Warm Hands", count=15)
    key = mira.offers("Bram")["Warm Hands"]
    mira.post("ask", patient="Bram", offer=key, **{key: "4"})
    assert (table.character("Bram").health, table.character("Mira").stocks["Warm Hands"].left) == (14, 11)
