"""How bad an ailment is, in a word: by the lives and health that it takes, and by all else that it does."""

from math import prod

from patients.wording import words
from rules.library import Ailment, Stage, StagedAilment
from rules.odds.preview import Preview
from rules.values.fields import listed

DISABLING = ("petrified", "paralyzed", "unconscious", "controlled", "confused", "blinded", "stunned", "restrained")

Verdict = tuple[str, str, str]  # a tone, a word and a sentence


def verdict(ailment: Ailment, found: list[Preview], have_values: bool = True) -> Verdict:
    conditions = ailment.worst_conditions
    named = listed(words.condition(name, value, have_values) for name, value in conditions.items())
    leaves = f"It can leave them {named}." if conditions else ""
    if deadly := _by_deaths(found):
        tone, word, sentence = deadly
    elif not conditions.keys().isdisjoint(DISABLING):
        return "warn", "Disabling", leaves
    elif painful := _by_health(ailment, found):
        tone, word, sentence = painful
    elif conditions:
        tone, word, sentence = "ailment", "Hampering", "It does no damage."
    elif any(stage.text for stage in _stages(ailment)):
        tone, word, sentence = "info", "Yours to judge", "It does no damage, but its stages say more than is counted."
    else:
        tone, word, sentence = "good", "Harmless", "It does no damage."
    return tone, word, f"{sentence} {leaves}".strip()


def _by_deaths(found: list[Preview]) -> Verdict | None:
    deaths = [one.prognosis.death for one in found]
    if sum(deaths) >= len(found) / 2:
        toll = f"about {round(sum(deaths)) or 1} of {len(found)} die"
        return "danger", "Party kill", f"If all have it and nobody helps, {toll}."
    if (anyone := 1 - prod(1 - death for death in deaths)) < 0.02:
        return None
    sentence = f"If all have it and nobody helps, the chance of a death is {words.percent(min(anyone, 0.999))}."
    return ("danger", "Deadly", sentence) if anyone >= 0.25 else ("warn", "Dangerous", sentence)


def _by_health(ailment: Ailment, found: list[Preview]) -> Verdict | None:
    """A few runs can miss a rare stage, so the entry itself says what can happen at all."""
    if any(one.prognosis.unfinished > 0.05 for one in found):
        return "warn", "Lingering", "It goes on too long to follow to its end here."
    if any(one.lowest < 0.75 * one.patient.max_health for one in found):
        return "ailment", "Painful", "It does real damage, but hardly ever kills."
    if any(stage.kills for stage in _stages(ailment)):
        return "warn", "Rarely deadly", "Few reach the stage that kills."
    if ailment.takes_health:
        return "good", "Mild", "It seldom does more than a little damage."
    return None


def _stages(ailment: Ailment) -> list[Stage]:
    return ailment.stages if isinstance(ailment, StagedAilment) else []
