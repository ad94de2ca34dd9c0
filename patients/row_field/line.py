"""The line under the field, which says what Enter will do."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.text import capfirst

from patients.row_field.readings import patients_of, read
from patients.wording.sentences import part_of_a_blow
from rules import commands
from rules.body.wounds import fitting
from rules.commands.tallies import TALLIES
from rules.events import Hurt
from rules.game import Game
from rules.refusal import Refusal
from rules.state import Character
from rules.values.fields import listed

MOST_TOLD = 8

_EXAMPLES = {"exhaustion": "+1 exh", "sup": "-2 sup", "temp_health": "+10 temp"}
_STATUS = {"alive": "Comes round", "dying": "Starts Dying", "stable": "Becomes Stable", "dead": "Dies"}


def foretell(text: str, game: Game, character: Character, ticked: Sequence[Character] = ()) -> dict[str, str]:
    """Plays the command on `game`, which is not saved. It never tells how dice would fall."""
    patients = patients_of(character, ticked)
    if not text.strip(" +-=−"):
        return {"text": _for_several(patients) if patients[1:] else _examples(game, character), "tone": "hint"}
    before = {one.number: _shown(game, one) for one in patients}
    try:
        reading = read(text, game, character, patients)
        fields = reading.fields
        if reading.is_played:
            unexposed = {"ailment": None} if fields["do"] == "damage" else {}
            commands.play(game, commands.parse(fields | unexposed | {"roll_the_rest": True}))
    except Refusal as refusal:
        return {"text": refusal.message, "tone": "refused"}
    results = [(one.name, list(_results(game, fields, one, before[one.number]))) for one in patients[:MOST_TOLD]]
    if not patients[1:]:
        return {"text": ". ".join([f"{character.name}: {reading.says}", *results[0][1]]) + ".", "tone": "understood"}
    lines = (f"{name}: {'. '.join(told)}." for name, told in results if told)
    return {"text": "\n".join([f"{_named(patients)}: {reading.says}.", *lines]), "tone": "understood"}


def _results(game: Game, fields: dict[str, Any], patient: Character, before: dict[str, int | str]) -> Iterator[str]:
    parts = fields.get("parts", [fields])
    if any("roll" in part for part in parts):
        if fields["do"] == "damage" and (met := listed(_defences(patient, [part.get("type", "") for part in parts]))):
            yield capfirst(met)
        return
    for hurt in (one for one in game.events if isinstance(one, Hurt) and one.who.number == patient.number):
        if any(part.taken != part.amount for part in hurt.parts or ()):
            yield f"{'; '.join(map(part_of_a_blow, hurt.parts or ()))}, takes {hurt.amount:,}"
    for name, value in _shown(game, patient).items():
        if value != before.get(name, 0):
            yield f"{capfirst(name)} {before.get(name, 0)} → {value}" if name else _STATUS[str(value)]
    if fields["do"] == "bleed":
        running = next((bleed for bleed in patient.bleeds if bleed.type == fields["type"]), None)
        if running and running.damage != fields["damage"]:
            yield f"The {running.damage} that they have is no lower, and stays"


def _defences(patient: Character, types: list[str]) -> Iterator[str]:
    for type in dict.fromkeys(types):
        if fitting(type, patient.immunities):
            yield f"immune to {type or 'all'}"
            continue
        for verb, held in (("weak to", patient.weaknesses), ("resists", patient.resistances)):
            if found := fitting(type, held):
                highest = max(found, key=held.__getitem__)
                yield f"{verb} {highest} {held[highest] or ''}".strip()


def _named(patients: list[Character]) -> str:
    return listed(one.name for one in patients) if len(patients) <= MOST_TOLD else f"{len(patients)} ticked rows"


def _for_several(patients: list[Character]) -> str:
    return f"For {_named(patients)}. Say who takes half: -8d6 fire, {patients[0].name} saves"


def _examples(game: Game, character: Character) -> str:
    examples = ["-7", "+2d8", "=30", "-22/2", "-12 fire", "-9 from an axe"]
    if "ailment" in game.rules.wounds.kinds:
        examples.append("-3 ailment")
    if game.rules.wounds.persistent:
        examples.append("1d6 bleed")
    examples += [example for tally, example in _EXAMPLES.items() if game.rules.has(tally)]
    if game.rules.dying.counts_criticals:
        examples += ["-9 crit", "frightened 2" if game.rules.conditions.have_values else "prone"]
    examples += [f"no {bleed.type}" for bleed in character.bleeds]
    examples += [game.remedy(held.remedy).name.lower() for held in character.remedies[:1]]
    examples += [f"-1 {name.lower()}" for name, stock in character.stocks.items() if stock.left][-1:]
    return " · ".join(example.replace(" ", "\N{NO-BREAK SPACE}") for example in examples)


def _shown(game: Game, character: Character) -> dict[str, int | str]:
    """Wound penalties are left out, since damage rolls for them."""
    tallies = {TALLIES[tally]: getattr(character, tally) for tally in _EXAMPLES}
    stocks = {f"{name}:": stock.left for name, stock in character.stocks.items()}
    return {game.rules.sheet.health_word: character.health, **tallies, **stocks, "": character.status}
