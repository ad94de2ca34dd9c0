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
# What someone can be said to be, although it ends like no adjective.
_STATES = (
    *("ablaze", "afraid", "asleep", "blind", "broken", "bound", "deaf", "drunk", "flat", "friendly", "frozen"),
    *("held", "hidden", "hostile", "hurt", "ill", "indifferent", "lame", "mad", "mute", "numb", "off-guard"),
    *("prone", "shaken", "sick", "slow", "stuck", "weak", "clumsy", "dizzy", "drowsy", "hungry", "thirsty", "weary"),
)
_FROM_A_SOURCE = {"ward": "The ward", "temp_health": "The temporary HP"}
_ADJECTIVE_ENDINGS = ("ed", "ing", "ous", "ible", "able", "less", "ful", "ish")
_PLACES = ("on", "in", "under", "off", "at", "out", "by", "with", "of")


def action(name: str) -> str:
    """The label of an action, or of a cooldown."""
    if name in ACTIONS:
        return ACTIONS[name].label
    return LIMITS.get(name) or name.replace("_", " ").title()


def condition(name: str, value: int, have_values: bool = True) -> str:
    """Such as "Sickened 2". In a game whose conditions have no values, Exhaustion still has its level."""
    if name == "exhaustion" or (have_values and (value != 1 or name in _VALUED)):
        return f"{capfirst(name)} {value}"
    return capfirst(name)


def has_condition(name: str, value: int, have_values: bool = True) -> str:
    """After somebody's name: "is Prone", but "now has “Lost left eye”", since a condition may be called anything."""
    said = condition(name, value, have_values)
    if _is_an_adjective(name):
        return f"is {said}"
    return f"now has “{said}”"


def loses_condition(name: str) -> str:
    """After somebody's name: "is no longer prone"."""
    if _is_an_adjective(name):
        return f"is no longer {name}"
    return f"no longer has “{capfirst(name)}”"


def _is_an_adjective(name: str) -> bool:
    """Such as "raging", "on fire" or "marked by Mira". A wrong no costs little, so this says yes only when sure."""
    first, *rest = name.lower().split() or [""]
    if first in _PLACES:
        return True
    if rest and rest[0] not in _PLACES:
        return False
    return first in _STATES or first.endswith(_ADJECTIVE_ENDINGS)


def count(number: int, singular: str, plural: str = "") -> str:
    """Such as "1 hit" or "2 hits"."""
    if number == 1:
        return f"1 {singular}"
    return f"{number:,} {plural or singular + 's'}"


def is_or_are(number: int) -> str:
    return "is" if number == 1 else "are"


def every(length: str) -> str:
    """Such as "every hour", but "every 1 hour 30 minutes"."""
    if length.count(" ") == 1:
        length = length.removeprefix("1 ")
    return f"every {length}"


def percent(chance: float) -> str:
    """Only what is impossible reads 0%, and only what is certain 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    if 0.995 <= chance < 1 - 1e-12:
        return ">99%"
    return f"{chance:.0%}"


def cure(hits: int, needed: int) -> str:
    """How far a cure has come. Hits can pass what is needed: by a last big roll, or as an ailment weakens."""
    if hits > needed:
        return f"{count(hits, 'hit')}, with {needed:,} needed"
    return f"{hits:,} of {count(needed, 'hit')}"


def signed(number: int) -> str:
    if number < 0:
        return f"−{-number}"
    return f"+{number}"


def result(roll: Roll, criticals: bool = True) -> str:
    """A check or a pool in full: "14 + 7 = 21 against DC 20, success"."""
    if roll.kind == "pool":
        text = f"{count(roll.total, 'hit')} on {roll.dice}"
        if roll.target not in (None, 1):
            text += f", {roll.target} needed"
        return text
    if roll.dice == NO_ROLL:
        return "with no roll"

    text = _sum(roll)
    if roll.target is None or roll.result is None:
        return text
    if roll.natural in (1, 20) and roll.natural != roll.total:
        text += f" (natural {roll.natural})"
    outcome = roll.result.replace("_", " ")
    if not criticals:
        outcome = outcome.removeprefix("critical ")
    return f"{text} against DC {roll.target}, {outcome}"


def _sum(roll: Roll) -> str:
    """Such as "14 + 7 = 21", or only the total where that is all that is known."""
    total = str(roll.total).replace("-", "−")
    if roll.faces and roll.bonus:
        sign = "+" if roll.bonus > 0 else "−"
        return f"{roll.total - roll.bonus} {sign} {abs(roll.bonus)} = {total}"
    if roll.dice == "Assurance":
        return f"Assurance {total}"
    return total


def whose(name: str) -> str:
    """For a name in a fight, which is often a plural such as "goblins"."""
    if name.endswith("s"):
        return f"{name}'"
    return f"{name}'s"


def faces(roll: Roll, called: str = "") -> str:
    """What the dice showed: "Bram's healing, 2d8+10: 3, 6". `called` is a better name for the roll than its key's."""
    who, purpose = roller(roll.key)
    dice = roll.dice
    if roll.bonus:
        dice += signed(roll.bonus)
    if roll.parts:
        sources = [f"{help(part.bonus or part.advantage, not part.bonus)} from {part.source}" for part in roll.parts]
        dice += f" (with {listed(sources)})"
    shown = ", ".join(map(str, roll.faces)) or roll.total
    return f"{who}'s {called or purpose}, {dice}: {shown}"


def roller(key: str) -> tuple[str, str]:
    """Whose roll this is, and what for."""
    who, _, purpose = key.rpartition(":")
    return who, _PURPOSES.get(purpose, purpose)


def dying(value: int, seconds_to_live: int | None) -> str:
    if seconds_to_live is None:
        return f"Dying {value}"
    return f"Dying, dead in {spoken(seconds_to_live)}"


def effect(kind: str, name: str, value: int, have_values: bool = True) -> str:
    """What a timed effect is, to begin a sentence with."""
    if kind == "condition":
        return condition(name, value, have_values)
    if kind in _FROM_A_SOURCE:
        return f"{_FROM_A_SOURCE[kind]} of {name}".removesuffix(" of ")
    if kind == "fast_healing":
        return f"Fast healing {value}"
    return f"{help(value, levels=kind == 'save_advantage')} on saves"


def ward(held: Ward) -> str:
    """Such as "+2 item on Fortitude against poison"."""
    gives = []
    if held.bonus:
        gives.append(f"{signed(held.bonus)} {held.type}".strip())
    if held.advantage:
        gives.append(help(held.advantage, levels=True))
    text = listed(gives)
    if held.save:
        text += f" on {held.save.title()}"
    threats = [*held.against, *held.ailments]
    if held.condition:
        threats.append(f"whatever makes them {held.condition}")
    return f"{text} against {listed(threats)}"


def help(amount: int, levels: bool) -> str:
    """A bonus, or levels of Advantage. One level has no number, which also suits games that don't count them."""
    if not levels:
        return signed(amount)
    word = "Advantage" if amount > 0 else "Disadvantage"
    if abs(amount) == 1:
        return word
    return f"{word} {abs(amount)}"


def bleed(damage_type: str, damage: str) -> str:
    if damage_type == "bleed":
        return f"Bleeding {damage}"
    return f"Persistent {damage_type} {damage}"
