"""Changes other than a blow: tallies, conditions, damage each round, and setting health.

Each reader returns None if the phrase is not its sort.
"""

from typing import Any

from patients.row_field import amounts, causes, damage_types
from patients.row_field.phrase import Phrase, Word, query, use
from patients.row_field.row import Reading, Row
from patients.row_field.spellings import PLAIN_CONDITIONS
from patients.wording import words
from rules.commands.tallies import TALLIES

_WHAT_DAMAGE = "give the damage and its type, as in 1d6 bleed or 1d6 persistent fire."


def tally(phrase: Phrase, row: Row) -> Reading | None:
    """ "+1 exh", "sup -2", "exhaustion 2", "+10 temp"."""
    word = phrase.take("tally")
    if not word:
        return None
    what = TALLIES[word.name]
    amount = phrase.take("amount")
    if not amount:
        raise query(word.typed, f"give a number, as in +1 {word.typed}.")
    sign = _sign(phrase, amount)

    if word.name == "temp_health" and sign in ("+", ""):
        fields = {"do": "give_temp_health", **amounts.fields(amount)}
        says = f"{amounts.value(amount)} {what}"
        duration = phrase.take("duration")
        if duration:
            fields["duration"] = duration.name
            says += f" for {duration.name}"
        return causes.left_out(Reading(fields, f"{says}; the higher stays"), phrase, row)

    number = amounts.number(amount)
    fields = {"do": "change_tally", "tally": word.name}
    so_many = f"{number} {what}"
    if word.name == "wound_penalties":
        so_many = words.count(number, "wound penalty", "wound penalties")
    match sign or _sets(word, amount, what):
        case "=":
            reading = Reading(fields | {"to": number}, f"Set {what} to {number}")
        case "+":
            reading = Reading(fields | {"by": number}, f"Add {so_many}")
        case _:
            reading = Reading(fields | {"by": -number}, f"Take {so_many}")
    return causes.left_out(reading, phrase, row)


def condition(phrase: Phrase, row: Row) -> Reading | None:
    """ "prone", "sickened 2", "-1 sickened", "prone for 2 rounds"."""
    word = phrase.take("condition")
    if not word:
        return None
    name = word.name
    number, sign = 1, "="
    amount = phrase.take("amount")
    if amount:
        has_values = row.game.rules.conditions.have_values and name not in PLAIN_CONDITIONS
        is_damage = phrase.find("type") or amounts.value(amount).dice
        if is_damage or (not has_values and amounts.number(amount) > 1):
            advice = "type it alone, and any damage apart. If it is the cause, put “from” before it."
            if not has_values:
                advice = f"this has no value, so {advice}"
            if phrase.find("save") and row.game.rules.sheet.saves:
                advice = f"write its save like {name} dc 15 {row.game.rules.sheet.saves[0]} save ends."
            raise query(word.typed, advice)
        number = amounts.number(amount)
        sign = _sign(phrase, amount) or _sets(word, amount, name)

    fields = {"do": "change_condition", "condition": name}
    match sign:
        case "+":
            reading = Reading(fields | {"by": number}, f"Raise {name} by {number}")
        case "-":
            reading = Reading(fields | {"by": -number}, f"Lower {name} by {number}")
        case _:
            reading = _set_condition(phrase, name, number, row)
    return causes.left_out(reading, phrase, row)


def _set_condition(phrase: Phrase, name: str, value: int, row: Row) -> Reading:
    fields = {"do": "set_condition", "condition": name, "value": value}
    if not value:
        return Reading(fields, f"End {name}")
    says = words.condition(name, value, row.game.rules.conditions.have_values)
    duration = phrase.take("duration")
    if duration:
        return Reading(fields | {"duration": duration.name}, f"{says} for {duration.name}")
    return Reading(fields, says)


def _sign(phrase: Phrase, amount: Word) -> str:
    """The amount's own sign, or else the one that "gains" or "loses" gives it."""
    if amount.sign:
        return amount.sign
    first = phrase.words[0]
    if first.kind == "direction" and first.lower.startswith(("gain", "los")):
        first.is_used = True
        return first.name
    return ""


def _sets(word: Word, amount: Word, what: str) -> str:
    """With no sign, "sickened 2" sets the value. "2 sickened" could as well add to it."""
    if word.start < amount.start:
        return "="
    number = amount.name
    advice = f"type +{number} to raise {what}, -{number} to lower it, or ={number} to set it."
    raise query(f"{amount.typed} {word.typed}", advice)


def each_round(phrase: Phrase, row: Row) -> Reading | None:
    """ "1d6 bleed", "1d6 persistent fire dc 18", "1d6 fire per turn"."""
    bleed = phrase.take("mark", "bleed")
    mark = phrase.take("mark", "persistent") or bleed
    if not mark:
        return None
    found = phrase.find("amount")
    if len(found) > 1:
        raise query(found[1].typed, "type one change at a time: first the blow, then what lasts.")
    if not found or found[0].sign == "=":
        raise query(mark.typed, _WHAT_DAMAGE)
    amount = found[0]
    if amount.sign == "+" or phrase.find("healing") or phrase.find("direction", "+"):
        advice = f"for damage each round, type -{amount.name}. For healing each round, type fast healing {amount.name}."
        raise query(mark.typed, advice)

    if bleed:
        damage_type = "bleed"
    else:
        damage_type = damage_types.take(phrase, phrase.unused(), row)
    if not damage_type:
        raise query(mark.typed, _WHAT_DAMAGE)
    use([amount, *phrase.find("direction", "-")])
    damage = str(amounts.value(amount))
    fields: dict[str, Any] = {"do": "bleed", "damage": damage, "type": damage_type}
    says = f"{words.bleed(damage_type, damage)} each round"
    dc = phrase.take("dc")
    if dc:
        fields["dc"] = dc.name
        says += f", DC {dc.name}"
    return causes.added(Reading(fields, says), phrase, row)


def set_health(phrase: Phrase, row: Row) -> Reading | None:
    """ "=30", "hp = 30"."""
    found = phrase.find("amount")
    if not found or found[0].sign != "=":
        return None
    found[0].is_used = True
    health = amounts.number(found[0])
    says = f"Set {row.game.rules.sheet.health_word} to {health}"
    return causes.left_out(Reading({"do": "set_health", "health": health}, says), phrase, row)
