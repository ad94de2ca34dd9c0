"""A wrong diagnosis can't be told from a right one by anything that a player is sent (M2).

The same evening is played twice. In one, Bram has Grey Fever and Mira takes it for Red Ague. In the other he has Red
Ague, and she is right. The two differ in every number, and share only what a player could feel.
"""

import pytest
from django.db import transaction

from patients.player import journal
from tests.patients.player.table import TOOLS, Table, all_that_is_sent

SHARED = {"symptoms": ["a pale tongue"], "difficulty": 3}
POOL = (
    {"kind": "parasite", "mortality": 5, "transmission": 0, "interval": "5 hours", "max_intervals": 40},
    {"kind": "disease", "mortality": 2, "transmission": 0, "interval": "1 day", "max_intervals": 9},
)
STAGED = (
    {"kind": "curse", "dc": 30, "save": "will", "stages": [{"duration": "5 hours"}]},
    {"kind": "disease", "dc": 15, "stages": [{"duration": "3 days"}, {"duration": "3 days"}]},
)
SIMPLE = (
    {"kind": "poison", "dc": 30, "save": "will", "effect": {}, "repeat": {"every": "5 hours", "successes": 9}},
    {"kind": "disease", "dc": 15, "effect": {}, "repeat": {"every": "3 days", "successes": 2}},
)
HARMLESS = {"Bram:mortality": [{"hits": 0}] * 20}


def evening(user, rules, ailments, is_wrong):
    """All that Mira, Bram and the table's screen are sent, after each step."""
    table = Table(user, rules)
    do, is_pool = table.do, ailments is POOL
    true_one, false_one = ({**SHARED, **fields} for fields in ailments)
    if rules not in ("standard", "pool"):
        del true_one["difficulty"], false_one["difficulty"]
    do("change_settings", settings={"player_actions": "allow"})
    do("add_character", name="Mira", max_health=24, medicine_ranks=2, equipment=TOOLS, sup=5)
    do("add_character", name="Bram", max_health=30)
    do("add_ailment", name="Red Ague", **false_one)
    do("add_ailment", name="Grey Fever", mistaken_for="Red Ague", **true_one)
    do("add_remedy", name="Bark Tea", cures=["Red Ague"], check={"hits": 12} if rules == "pool" else {"dc": 60})
    do("give_remedy", character="Mira", remedy="Bark Tea", count=3)
    ailment = "Grey Fever" if is_wrong else "Red Ague"
    do("infect", patient="Bram", ailment=ailment)
    mira, bram, screen = table.phone("Mira"), table.phone("Bram"), table.screen()
    sent = []

    def look(*answers):
        for phone in (mira, bram):
            sent.extend(all_that_is_sent(phone, screen, ["Bram"], answers))

    roll = {"hits": 0 if is_wrong else 3} if "difficulty" in true_one else {"total": 2 if is_wrong else 20}
    do("diagnose", healer="Mira", patient="Bram", ailment=ailment, dice={"Mira:check": [roll]})
    assert list(mira.sheet("Bram")["ailments"]) == ["Red Ague"]
    assert bool(table.character("Bram").cases[0].mistakes) == is_wrong
    look(mira.post("share", patient="Bram", ailment="Red Ague"))

    if is_pool:
        for action in ("cure", "treat_symptoms"):
            do(action, healer="Mira", patient="Bram", ailment=ailment, dice={"Mira:check": [{"hits": 1}]})
        look()
    look(mira.ask("Bark Tea: Red Ague", "Bram"))
    if "Treat Disease: Red Ague" in mira.offers("Bram"):
        look(mira.ask("Treat Disease: Red Ague", "Bram"))
    dice = HARMLESS if is_pool else {"Bram:save": [{"total": 21}] * 20}
    do("advance", by="11 hours", dice=dice | {"Mira:check": [{"total": 12}]})
    look()
    do("advance", by="15 hours", dice=dice)
    look()
    do("end_case", patient="Bram", ailment=ailment)
    look()
    table.campaign.refresh_from_db()
    return [*sent, str(journal.for_everyone(table.campaign, table.game, 1, table.campaign.head))]


@pytest.mark.once
@pytest.mark.parametrize(
    "rules, ailments", [("standard", POOL), ("pool", POOL), ("pf2e", STAGED), ("dnd5e", SIMPLE)], ids=lambda _: ""
)
def test_nothing_sent_tells_a_mistake_from_the_truth(user, rules, ailments):
    played = []
    for is_wrong in (True, False):
        # Rolled back, so that both evenings have the same ids.
        with transaction.atomic():
            played.append(evening(user, rules, ailments, is_wrong))
            transaction.set_rollback(True)
    for when_wrong, when_right in zip(*played, strict=True):
        assert when_wrong.split() == when_right.split()
        assert "Grey Fever" not in when_wrong
