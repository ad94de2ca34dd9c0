"""How bad an ailment is, in a word: by the lives and health that it takes, and by all else that it does."""

from math import prod
from typing import NamedTuple

from patients.wording import words
from rules.library import Ailment
from rules.odds.danger import DISABLING
from rules.odds.preview import Preview
from rules.values.fields import listed

WORTH_A_WARNING = 0.02  # a chance of death


class Verdict(NamedTuple):
    tone: str
    word: str
    sentence: str


def verdict(ailment: Ailment, heroes: list[Preview], have_values: bool = True) -> Verdict:
    """What it is to the party."""
    conditions = ailment.worst_conditions
    leaves = ""
    if conditions:
        named = listed(words.condition(name, value, have_values) for name, value in conditions.items())
        leaves = f"It can leave them {named}."
    judged = _by_deaths(heroes)
    if not judged and not conditions.keys().isdisjoint(DISABLING):
        return Verdict("warn", "Disabling", leaves)
    judged = judged or _by_health(ailment, heroes) or _without_damage(ailment)
    return judged._replace(sentence=f"{judged.sentence} {leaves}".strip())


def for_a_town(villager: Preview) -> Verdict | None:
    """What it is to ordinary people, who have little health and die at 0. None if it hardly ever kills them."""
    death = villager.prognosis.death
    if death < WORTH_A_WARNING:
        return None
    sentence = f"Of 100 villagers who have it and get no help, about {round(100 * death)} die."
    if death >= 0.25:
        return Verdict("danger", "Deadly to a town", sentence)
    return Verdict("warn", "Dangerous to a town", sentence)


def _by_deaths(heroes: list[Preview]) -> Verdict | None:
    deaths = [hero.prognosis.death for hero in heroes]
    if sum(deaths) >= len(heroes) / 2:
        toll = f"about {round(sum(deaths)) or 1} of {len(heroes)} die"
        return Verdict("danger", "Party kill", f"If all have it and nobody helps, {toll}.")
    anyone = 1 - prod(1 - death for death in deaths)
    if anyone < WORTH_A_WARNING:
        return None
    sentence = f"If all have it and nobody helps, the chance of a death is {words.percent(min(anyone, 0.999))}."
    if anyone >= 0.25:
        return Verdict("danger", "Deadly", sentence)
    return Verdict("warn", "Dangerous", sentence)


def _by_health(ailment: Ailment, heroes: list[Preview]) -> Verdict | None:
    """A few runs can miss a rare stage, so the entry itself says what can happen at all."""
    if any(hero.prognosis.unfinished > 0.05 for hero in heroes):
        return Verdict("warn", "Lingering", "It goes on too long to follow to its end here.")
    if any(hero.lowest < 0.75 * hero.patient.max_health for hero in heroes):
        return Verdict("ailment", "Painful", "It does real damage, but hardly ever kills a hero.")
    if ailment.kills_outright:
        return Verdict("warn", "Rarely deadly", "Few reach the stage that kills.")
    if ailment.takes_health:
        return Verdict("good", "Mild", "It seldom does a hero more than a little damage.")
    return None


def _without_damage(ailment: Ailment) -> Verdict:
    if ailment.worst_conditions:
        return Verdict("ailment", "Hampering", "It does no damage.")
    if ailment.says_more_than_it_runs:
        return Verdict("info", "Yours to judge", "It does no damage, but its text says more than is counted.")
    return Verdict("good", "Harmless", "It does no damage.")
