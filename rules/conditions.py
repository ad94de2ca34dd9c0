"""Giving and ending conditions, and the effects that the clock ends (D4, F6 to F8)."""

from rules import cases, health
from rules.events import ConditionChanged, EffectChanged
from rules.game import Game
from rules.state import Character, Effect


def set_condition(game: Game, character: Character, name: str, value: int, case: int | None = None) -> None:
    if value:
        character.conditions[name] = value
    else:
        character.conditions.pop(name, None)
    if name == "frightened":
        character.frightened_due = None  # it counts a round from when it was last set
    game.tell(ConditionChanged(character.tag, name, value, case))
    health.settle(game, character)


def lower(game: Game, character: Character, name: str) -> None:
    if name in character.conditions:
        set_condition(game, character, name, character.conditions[name] - 1)


def remove(game: Game, character: Character, name: str) -> None:
    """Ends a condition wherever it came from. A case gives it again with its next stage or interval."""
    character.effects = [effect for effect in character.effects if effect.condition != name]
    for case in character.cases:
        if name in cases.conditions(game, case):
            case.lifted.append(name)
    set_condition(game, character, name, 0)


def exhaust(game: Game, character: Character, named: dict[str, int], case: int) -> None:
    """S7: a stage or an interval that names Exhaustion raises it to at least that level."""
    if game.rules.has("exhaustion") and named.get("exhaustion", 0) > character.exhaustion and not character.dead:
        set_exhaustion(game, character, named["exhaustion"], case)


def set_exhaustion(game: Game, character: Character, level: int, case: int | None = None) -> None:
    if (level := max(0, level)) != character.exhaustion:
        character.exhaustion = level
        game.tell(ConditionChanged(character.tag, "exhaustion", level, case))


def begin_effect(game: Game, character: Character, effect: Effect) -> None:
    if effect.kind == "fast_healing":
        effect.due = game.next_round
    character.effects.append(effect)
    game.tell(EffectChanged(character.tag, effect.kind, effect.condition, effect.value, effect.until))
    health.settle(game, character)


def end_effect(game: Game, character: Character, effect: Effect) -> None:
    character.effects.remove(effect)
    game.tell(EffectChanged(character.tag, effect.kind, effect.condition, effect.value, None))
    health.settle(game, character)


def wear_off(game: Game, character: Character) -> None:
    """Comes late in an instant, so that an effect still counts for the saves due as it ends."""
    for effect in list(character.effects):
        if effect.due == game.time:
            effect.due = game.next_round
            if character.hurt or character.bleeding:
                health.heal(game, character, effect.value, "wound", "fast healing", by_itself=True)
        if effect.until == game.time:
            end_effect(game, character, effect)
    if character.frightened_due == game.time:
        lower(game, character, "frightened")
    if character.wounded_due == game.time:
        set_condition(game, character, "wounded", 0)
