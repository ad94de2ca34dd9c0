"""The library that a new campaign starts with."""

import pytest

from patients import engine
from rules.library import PoolAilment, StagedAilment, as_fields
from rules.rule_sets import RULE_SETS
from rules.starter import new_game
from tests.rules.table import COLD, FOOD, GOD_KILLER, PLAGUE, Table

pytestmark = pytest.mark.once

AILMENTS = list(new_game(RULE_SETS["standard"], "").library.ailments.values())
OURS = [ailment for ailment in AILMENTS if ailment.name not in (COLD, FOOD, GOD_KILLER, PLAGUE)]
ADVENTURER = {"max_health": 40, "physical": 3, "mental": 3, "social": 3, "fortitude": 8, "reflex": 8, "will": 8}


@pytest.mark.parametrize(
    ("rules", "size"), [("standard", 32), ("pool", 16), ("pf2e", 12), ("dnd5e", 13), ("dnd5e_2014", 13)]
)
def test_each_rule_set_starts_with_a_choice(rules, size):
    assert len(new_game(RULE_SETS[rules], "").library.ailments) == size


def test_every_field_is_used_by_some_entry():
    pools = [one for one in OURS if isinstance(one, PoolAilment)]
    staged = [one for one in OURS if isinstance(one, StagedAilment)]
    changes = [change for one in pools for change in one.changes]
    stages = [stage for one in staged for stage in one.stages]
    for parts, shared in ((pools, OURS), (staged, OURS), (changes, changes), (stages, stages)):
        used = {name for part in shared for name in part.model_dump(exclude_defaults=True)}
        unused = type(parts[0]).model_fields.keys() - used
        assert unused <= {"retired", "blocks_healing", "reminder", "damage_type", "parts", "clues", "mistaken_for"}
    assert {one.kind for one in OURS} == {"disease", "parasite", "poison", "toxin", "venom", "curse", "other"}
    assert all(as_fields(one)["description"] and one.symptoms for one in (*pools, *staged))


@pytest.mark.parametrize("ailment", OURS, ids=lambda ailment: ailment.name)
def test_only_what_is_marked_deadly_often_kills(ailment):
    table = Table()
    table.do("add_crowd", name="Hero", count=40, **ADVENTURER)
    table.do("infect", patients=[one.name for one in table.game.cast.everyone()], ailment=ailment.name)
    table.advance("1 year")
    deaths = sum(one.dead for one in table.game.cast.everyone())
    assert deaths >= 12 if "deadly" in ailment.traits else deaths <= 2


def test_the_god_killer_is_marked_deadly_and_empties_a_village():
    table = Table()
    table.do("add_crowd", name="Villager", count=40, max_health=10)
    table.do("infect", group="Villager", ailment=GOD_KILLER)
    table.advance("1 year")
    assert sum(one.dead for one in table.game.cast.everyone()) >= 30
    assert [one.traits for one in AILMENTS if one.name == GOD_KILLER] == [["deadly"]]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_demo_opens_with_remedies_if_its_game_starts_with_any(gm_client, rules):
    campaign = gm_client.post("/campaigns/demo", {"rules": rules.name}, follow=True).context["campaign"]
    held = [one.remedies for one in engine.load(campaign).cast.party()]
    assert (campaign.rules, any(held)) == (rules.name, bool(rules.starter.remedies))
