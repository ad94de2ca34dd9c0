"""The rule sets that a campaign can pick."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rules.rule_set import RuleSet
from rules.systems.dnd5e import FifthEdition, FifthEdition2014
from rules.systems.pf2e import Pathfinder
from rules.systems.pool import DicePool
from rules.systems.standard import Standard
from rules.values.fields import Chosen, listed

RULE_SETS: dict[str, RuleSet] = {}


def register(rule_set: RuleSet) -> RuleSet:
    RULE_SETS[rule_set.name] = rule_set
    return rule_set


USUAL = STANDARD = register(Standard())
POOL = register(DicePool())
PATHFINDER = register(Pathfinder())
FIFTH = register(FifthEdition())
FIFTH_2014 = register(FifthEdition2014())


def _registered(name: str) -> str:
    if name not in RULE_SETS:
        raise ValueError(f"This must be one of {listed(RULE_SETS)}.")
    return name


RuleSetName = Annotated[
    str, AfterValidator(_registered), Chosen, Field(json_schema_extra=lambda schema: schema.update(enum=[*RULE_SETS]))
]
