"""The line under the field, which says what Enter will do."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.text import capfirst

from patients.row_field import completions, readings, venoms
from patients.row_field.examples import examples
from patients.row_field.phrase import Slip, Suggestion
from patients.row_field.row import Reading, Row
from patients.wording.sentences import part_of_a_blow
from rules import commands
from rules.body import illness
from rules.body.damage_types import fitting
from rules.commands.tallies import TALLIES
from rules.events import Hurt
from rules.game import Game
from rules.refusal import Refusal
from rules.state import Character
from rules.values.fields import listed

MOST_TOLD = 8

# Wound penalties are left out, since damage rolls for them.
_TALLIES_TOLD = ("exhaustion", "sup", "temp_health")
_BLOWS = ("damage", "damage_and_conditions")
_STATUS = {"alive": "Comes round", "dying": "Starts Dying", "stable": "Becomes Stable", "dead": "Dies"}

Counts = dict[str, int]


def foretell(text: str, game: Game, character: Character, ticked: Sequence[Character] = ()) -> dict[str, Any]:
    """Plays the command on `game`, which is not saved. It never tells how dice would fall."""
    row = readings.row_for(text[: readings.LONGEST + 1], game, character, ticked)
    if not text.strip(" +-=−"):
        whom = ""
        if row.is_for_several:
            whom = f"For {_named(row.patients)}:"
        return {"text": whom, "tone": "hint", "examples": examples(row)}

    answer: dict[str, Any] = {"completions": completions.offered(text[: readings.LONGEST], row)}
    try:
        return answer | {"text": _outcome(readings.read_row(row), row), "tone": "understood"}
    except Suggestion as suggestion:
        suggested = {"line": suggestion.line, "selected": suggestion.selected}
        if isinstance(suggestion, Slip) and not answer["completions"]:
            answer["completions"] = [{"name": suggestion.meant, "line": suggestion.line}]
        return answer | {"text": suggestion.message, "tone": "refused", "suggestion": suggested}
    except Refusal as refusal:
        return answer | {"text": refusal.message, "tone": "refused"}


def _outcome(reading: Reading, row: Row) -> str:
    game, told = row.game, row.patients[:MOST_TOLD]
    before = [(_counts(game, patient), patient.status) for patient in told]
    fields = reading.fields | {"roll_the_rest": True}
    if fields["do"] in _BLOWS:
        fields |= {"ailment": None, "venom": False}  # an exposure would be rolled
    command = commands.parse(fields)
    if reading.is_played:
        commands.play(game, command)

    lines = [f"{_named(row.patients)}: {reading.says}."]
    for patient, (counts, status) in zip(told, before, strict=True):
        results = [f"{result}." for result in _results(game, fields, patient, counts, status)]
        if results and row.is_for_several:
            results.insert(0, f"{patient.name}:")
        if results:
            lines.append(" ".join(results))
    for foes, bonus in row.foe_saves.items():
        lines.append(f"The save of {foes} is {bonus:+d}. Type over it if it isn't, and press Enter.")
    return ("\n" if row.is_for_several else " ").join(lines) + _venom_left_out(reading, row)


def _venom_left_out(reading: Reading, row: Row) -> str:
    """A reminder, where a blow on a venomous foe's turn names neither a foe nor an ailment."""
    biter = venoms.whose_turn(row)
    if not biter or reading.fields["do"] not in _BLOWS or reading.fields.keys() & {"by", "ailment", "save"}:
        return ""
    return f"\nNo venom. To carry {biter.venom}, add “{biter.name.lower()}”."


def _results(game: Game, fields: dict[str, Any], patient: Character, before: Counts, status: str) -> Iterator[str]:
    for given in fields.get("conditions", [fields]):
        is_ended = given.get("value") == 0
        if "condition" in given and not is_ended and illness.is_immune_to(game, patient, given["condition"]):
            yield f"Immune to {given['condition']}, but Enter gives it anyway"

    parts = fields.get("parts", [fields])
    if "save" in fields or any("roll" in part for part in parts):
        defences = list(_defences(patient, [part.get("type", "") for part in parts]))
        if fields["do"] in _BLOWS and defences:
            yield capfirst(listed(defences))
        return

    for event in game.events:
        if isinstance(event, Hurt) and event.who.number == patient.number:
            yield from _what_defences_did(event)
    for name, count in _counts(game, patient).items():
        if count != before.get(name, 0):
            yield f"{capfirst(name)} {before.get(name, 0)} → {count}"
    if patient.status != status:
        yield _STATUS[patient.status]
    for bleed in patient.bleeds:
        if fields["do"] == "bleed" and bleed.type == fields["type"] and bleed.damage != fields["damage"]:
            yield f"The {bleed.damage} that they have is no lower, and stays"


def _what_defences_did(hurt: Hurt) -> Iterator[str]:
    parts = hurt.parts or ()
    if all(part.taken == part.amount for part in parts):
        return
    if len(parts) == 1:
        yield f"{part_of_a_blow(parts[0])}, takes {hurt.amount:,}"
    else:
        yield f"{'; '.join(map(part_of_a_blow, parts))}; takes {hurt.amount:,} in all"


def _defences(patient: Character, types: list[str]) -> Iterator[str]:
    for damage_type in dict.fromkeys(types):
        if fitting(damage_type, patient.immunities):
            yield f"immune to {damage_type or 'all'}"
            continue
        for verb, numbers in (("weak to", patient.weaknesses), ("resists", patient.resistances)):
            found = fitting(damage_type, numbers)
            if found:
                highest = max(found, key=numbers.__getitem__)
                yield f"{verb} {highest} {numbers[highest] or ''}".strip()


def _named(patients: list[Character]) -> str:
    if len(patients) > MOST_TOLD:
        return f"{len(patients)} ticked rows"
    return listed(patient.name for patient in patients)


def _counts(game: Game, character: Character) -> Counts:
    counts = {game.rules.sheet.health_word: character.health}
    for tally in _TALLIES_TOLD:
        counts[TALLIES[tally]] = getattr(character, tally)
    for name, stock in character.stocks.items():
        counts[f"{name}:"] = stock.left
    return counts
