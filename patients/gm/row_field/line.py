"""The line under the field, which says what Enter will do."""

from patients.gm.row_field.readings import read
from rules import commands
from rules.commands.tallies import TALLIES
from rules.game import Game
from rules.refusal import Refusal
from rules.state import Character

_EXAMPLES = {"exhaustion": "+1 exh", "sup": "-2 sup", "temp_health": "+10 temp"}
_STATUS = {"alive": "Comes round", "dying": "Starts Dying", "stable": "Becomes Stable", "dead": "Dies"}


def foretell(text: str, game: Game, character: Character) -> dict[str, str]:
    """Plays the command on `game`, which is not saved. It never tells how dice would fall."""
    if not text.strip(" +-=−"):
        return {"text": _examples(game), "tone": "hint"}
    before = _shown(character)
    try:
        reading = read(text, game, character)
        commands.play(game, commands.parse(reading.fields | {"roll_the_rest": True}))
    except Refusal as refusal:
        return {"text": refusal.message, "tone": "refused"}
    changes = [] if "roll" in reading.fields else _changes(before, _shown(character))
    if reading.fields["do"] == "bleed":
        running = next(bleed for bleed in character.bleeds if bleed.type == reading.fields["type"])
        if running.damage != reading.fields["damage"]:
            changes.append(f"The {running.damage} that they have is no lower, and stays")
    return {"text": ". ".join([f"{character.name}: {reading.says}", *changes]) + ".", "tone": "understood"}


def _examples(game: Game) -> str:
    examples = ["-7", "+2d8", "=30", "-22/2", "-9 from an axe"]
    if "ailment" in game.rules.wounds.kinds:
        examples.append("-3 ailment")
    if game.rules.wounds.persistent:
        examples.append("1d6 bleed")
    examples += [example for tally, example in _EXAMPLES.items() if game.rules.has(tally)]
    if game.rules.dying.counts_criticals:
        examples += ["-9 crit", "sickened 2"]
    return " · ".join(example.replace(" ", "\N{NO-BREAK SPACE}") for example in examples)


def _shown(character: Character) -> dict[str, int | str]:
    """Wound penalties are left out, since damage rolls for them."""
    tallies = {TALLIES[tally]: getattr(character, tally) for tally in _EXAMPLES}
    return {"Health": character.health, **tallies, "": character.status}


def _changes(before: dict[str, int | str], after: dict[str, int | str]) -> list[str]:
    return [
        f"{name[0].upper()}{name[1:]} {before[name]} → {value}" if name else _STATUS[str(value)]
        for name, value in after.items()
        if value != before[name]
    ]
