"""The players' words for rolls, conditions and actions."""

from django.utils.text import capfirst

from rules.body.cooldowns import LIMITS
from rules.care.action import ACTIONS
from rules.dice.source import Roll
from rules.rolls import NO_ROLL
from rules.state import Ward
from rules.time.durations import spoken
from rules.values.fields import listed

HIDDEN = " (hidden from players)"
_PURPOSES = {
    "bleed": "damage each round",
    "flat": "flat check",
    "recovery": "recovery check",
    "resist": "roll to resist",
}
# These show a value even of 1. Others show one only if the GM gives more.
_VALUED = (
    *("clumsy", "doomed", "drained", "enfeebled", "frightened"),
    *("sickened", "slowed", "stunned", "stupefied", "wounded"),
)


def action(name: str) -> str:
    """The label of an action, or of a cooldown."""
    return ACTIONS[name].label if name in ACTIONS else LIMITS.get(name) or name.replace("_", " ").title()


def condition(name: str, value: int, have_values: bool = True) -> str:
    """In a game whose conditions have no values, Exhaustion still has its level."""
    is_counted = name == "exhaustion" or (have_values and (value != 1 or name in _VALUED))
    return f"{capfirst(name)} {value}" if is_counted else capfirst(name)


def count(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def every(length: str) -> str:
    """Such as "every hour", but "every 1 hour 30 minutes"."""
    return f"every {length.removeprefix('1 ') if length.count(' ') == 1 else length}"


def percent(chance: float) -> str:
    """Only what is impossible reads 0%, and only what is certain 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def cure(hits: int, needed: int) -> str:
    """How far a cure has come. Hits can pass what is needed: by a last big roll, or as an ailment weakens."""
    if hits > needed:
        return f"{count(hits, 'hit')}, with {needed:,} needed"
    return f"{hits:,} of {count(needed, 'hit')}"


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def result(roll: Roll, criticals: bool = True) -> str:
    """A check or a pool in full: "14 + 7 = 21 against DC 20, success"."""
    if roll.kind == "pool":
        text = f"{count(roll.total, 'hit')} on {roll.dice}"
        needs_several = roll.target is not None and roll.target != 1
        return f"{text}, {roll.target} needed" if needs_several else text
    if roll.dice == NO_ROLL:
        return "with no roll"
    total = str(roll.total).replace("-", "−")
    text = f"Assurance {total}" if roll.dice == "Assurance" else total
    if roll.faces and roll.bonus:
        text = f"{roll.total - roll.bonus} {'+' if roll.bonus > 0 else '−'} {abs(roll.bonus)} = {total}"
    if roll.target is None or roll.result is None:
        return text
    if roll.natural in (1, 20) and roll.natural != roll.total:
        text += f" (natural {roll.natural})"
    outcome = roll.result.replace("_", " ")
    return f"{text} against DC {roll.target}, {outcome if criticals else outcome.removeprefix('critical ')}"


def whose(name: str) -> str:
    """For a name in a fight, which is often a plural such as "goblins"."""
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def faces(roll: Roll) -> str:
    """What the dice showed: "Bram's healing, 2d8+10: 3, 6"."""
    who, purpose = roller(roll.key)
    dice = roll.dice + (signed(roll.bonus) if roll.bonus else "")
    if roll.parts:
        parts = (f"{help(one.bonus or one.advantage, not one.bonus)} from {one.source}" for one in roll.parts)
        dice += f" (with {listed(parts)})"
    return f"{who}'s {purpose}, {dice}: {', '.join(map(str, roll.faces)) or roll.total}"


def roller(key: str) -> tuple[str, str]:
    """Whose roll this is, and what for."""
    who, _, purpose = key.rpartition(":")
    return who, _PURPOSES.get(purpose, purpose)


def dying(value: int, seconds_to_live: int | None) -> str:
    return f"Dying, dead in {spoken(seconds_to_live)}" if seconds_to_live is not None else f"Dying {value}"


def effect(kind: str, name: str, value: int, have_values: bool = True) -> str:
    if kind == "condition":
        return condition(name, value, have_values)
    if kind == "ward":
        return f"The ward of {name}" if name else "A ward"
    if kind == "temp_health":
        return f"The temporary HP of {name}"
    if kind == "fast_healing":
        return f"Fast healing {value}"
    return f"{help(value, levels=kind == 'save_advantage')} on saves"


def ward(held: Ward) -> str:
    """Such as "+2 item on Fortitude against poison"."""
    gives = [f"{signed(held.bonus)} {held.type}".strip()] if held.bonus else []
    gives += [help(held.advantage, levels=True)] if held.advantage else []
    return f"{listed(gives)}{f' on {held.save.title()}' if held.save else ''} against {listed(held.against)}"


def help(amount: int, levels: bool) -> str:
    """One level has no number, which suits both the games that count levels and those that don't."""
    if levels:
        word = "Advantage" if amount > 0 else "Disadvantage"
        return word if abs(amount) == 1 else f"{word} {abs(amount)}"
    return signed(amount)


def bleed(type: str, damage: str) -> str:
    return f"Bleeding {damage}" if type == "bleed" else f"Persistent {type} {damage}"
