"""A simple ailment or a hazard in plain words (Z)."""

from patients.wording import words
from rules.library import SimpleAilment
from rules.library.simple import Repeat
from rules.rule_set import RuleSet


def facts(ailment: SimpleAilment, rules: RuleSet) -> dict[str, object]:
    """From the first save to the end of the case."""
    effect = ailment.effect
    success = ["half damage"] if effect.half_on_success and effect.damage else []
    success += [f"immune for {ailment.immune_for}"] if ailment.immune_for else []
    worse = conditions(effect.conditions_if_failed_by_5, rules.conditions.have_values)
    return {
        "Save": f"{ailment.save.title()} DC {ailment.dc}",
        "Spares": f"whoever resists {ailment.spares}" if ailment.spares else None,
        "Onset": ailment.onset,
        "On a failure": failure(ailment, rules) or ("it takes hold" if ailment.repeat or effect.lasts else "no effect"),
        "Failed by 5": ", ".join(f"also {one}" for one in worse),
        "On a success": ", ".join(success),
        "Saves again": _repeats(ailment, rules),
        "Ends": _ends(ailment),
        "Drains": "its damage lowers the maximum until it ends" if ailment.drains else None,
        "Rests": f"don't remove {_tiredness(rules)} while it lasts" if ailment.keeps_exhaustion else None,
    }


def failure(ailment: SimpleAilment, rules: RuleSet) -> str:
    effect = ailment.effect
    harm = _harm(ailment, rules, effect.damage, effect.damage_type, effect.exhaustion)
    return ", ".join([*harm, *conditions(effect.conditions, rules.conditions.have_values)])


def repeated_harm(ailment: SimpleAilment, repeat: Repeat, rules: RuleSet) -> list[str]:
    return _harm(ailment, rules, repeat.damage, repeat.damage_type or ailment.effect.damage_type, repeat.exhaustion)


def conditions(held: dict[str, int], have_values: bool = True) -> list[str]:
    return [words.condition(name, value, have_values).lower() for name, value in held.items() if value]


def _harm(ailment: SimpleAilment, rules: RuleSet, dice: str | None, type: str | None, levels: int) -> list[str]:
    said = [" ".join(filter(None, (dice, ailment.type_of(type), "damage")))] if dice else []
    if levels:
        said.append(f"{levels} Exhaustion" if rules.has("exhaustion") else _tiredness(rules))
    return said


def _tiredness(rules: RuleSet) -> str:
    return "Exhaustion" if rules.has("exhaustion") else "fatigued"


def _repeats(ailment: SimpleAilment, rules: RuleSet) -> str:
    if not (repeat := ailment.repeat):
        return ""
    said = words.every(repeat.every)
    if repeat.dc not in (None, ailment.dc):
        said += f" at DC {repeat.dc}"
    harm = repeated_harm(ailment, repeat, rules)
    when = "whatever the save" if repeat.always else "on each failure"
    return f"{said}; {' and '.join(harm)} {when}" if harm else said


def _ends(ailment: SimpleAilment) -> str:
    effect, repeat = ailment.effect, ailment.repeat
    ways = [words.count(repeat.successes, "success", "successes")] if repeat and repeat.successes else []
    ways += [effect.lasts] if effect.lasts else []
    if ways:
        return f"after {' or '.join(ways)}"
    return "only when cured" if repeat or effect.conditions or effect.conditions_if_failed_by_5 else ""
