"""Giving and ending conditions, and the effects that the clock ends (D4, F6 to F8)."""

from rules.body import health, illness
from rules.body.modifiers import conditions_of
from rules.dice.modifiers import Modifier
from rules.events import ConditionChanged, EffectChanged
from rules.game import Game
from rules.library.remedies import ALL_OF_IT
from rules.state import Character, Effect


class Conditions:
    """What conditions do in a rule set. As it stands they are reminders, and change no roll."""

    # Those that forms suggest.
    usual: tuple[str, ...] = (
        *("blinded", "confused", "deafened", "frightened", "paralyzed", "stunned", "unconscious"),
        *("clumsy", "doomed", "drained", "enfeebled", "fatigued", "sickened", "slowed", "stupefied", "wounded"),
    )
    effects: tuple[str, ...] = ("save_bonus", "save_advantage")  # the timed ones that forms offer
    have_values = True  # whether any has a number to show
    drain_hurts = False  # what lowers the maximum takes as much from health, and doesn't just cap it
    # S7: these outlast the stage that gave them, so the character holds them and not the case.
    lingering = frozenset({"frightened", "sickened", "drained", "doomed", "stunned", "unconscious", "wounded"})

    def modifiers(self, game: Game, character: Character, rolling: str) -> list[Modifier]:
        """What they do to a save, or to a check of "medicine" or "lore"."""
        return []

    def fails(self, game: Game, character: Character, save: str) -> bool:
        """Whether they fail this save with no roll."""
        return False

    def drain(self, game: Game, character: Character, maximum: int) -> int:
        """How much they take off this maximum health."""
        return 0

    def tire(self, game: Game, character: Character, levels: int, case: int | None = None) -> None:
        """What this game makes of levels of Exhaustion (Z1, J1)."""
        if game.rules.has("exhaustion"):
            set_exhaustion(game, character, character.exhaustion + levels, case)

    def cannot_swallow(self, game: Game, character: Character) -> str:
        """The condition that keeps them from it, if any does (R6)."""
        return ""

    def was_set(self, character: Character, name: str) -> None:
        """A condition has just been given a value."""

    def set_timers(self, game: Game, character: Character) -> None:
        """Their conditions or their health have changed."""

    def fade_early(self, game: Game, character: Character) -> None:
        """Lowers those whose time has come, and that in a fight fall as a turn starts."""

    def fade(self, game: Game, character: Character) -> None:
        """And those that fall as it ends."""


def set_condition(game: Game, character: Character, name: str, value: int, case: int | None = None) -> None:
    if value:
        character.conditions[name] = value
    else:
        character.conditions.pop(name, None)
    game.rules.conditions.was_set(character, name)
    game.tell(ConditionChanged(character.tag, name, value, case, game.rules.conditions.have_values))
    health.settle(game, character)


def lower(game: Game, character: Character, name: str, by: int = 1, *, wherever: bool = False) -> None:
    """Their own value, or `wherever` it comes from: a timed effect and a case too."""
    held = name in character.conditions
    if wherever:
        for effect in (effect for effect in character.effects if effect.kind == "condition"):
            if effect.condition == name:
                effect.value, held = effect.value - by, True
        character.effects = [effect for effect in character.effects if effect.kind != "condition" or effect.value > 0]
        for case in character.cases:
            if name in illness.conditions(game, case):
                case.eased[name], held = min(ALL_OF_IT, case.eased.get(name, 0) + by), True
    if not held:
        return
    if own := max(0, character.conditions.pop(name, 0) - by):
        character.conditions[name] = own
    game.rules.conditions.was_set(character, name)
    left = conditions_of(game, character).get(name, 0) if wherever else own
    game.tell(ConditionChanged(character.tag, name, left, has_value=game.rules.conditions.have_values))
    health.settle(game, character)


def remove(game: Game, character: Character, name: str) -> None:
    """Ends a condition wherever it came from. A case gives it again with its next stage or interval."""
    character.effects = [
        effect for effect in character.effects if (effect.kind, effect.condition) != ("condition", name)
    ]
    for case in character.cases:
        if name in illness.conditions(game, case):
            case.lifted.append(name)
    set_condition(game, character, name, 0)


def exhaust(game: Game, character: Character, named: dict[str, int], case: int) -> None:
    """S7: a stage or an interval that names Exhaustion raises it to at least that level."""
    if game.rules.has("exhaustion") and named.get("exhaustion", 0) > character.exhaustion and not character.dead:
        set_exhaustion(game, character, named["exhaustion"], case)


def set_exhaustion(game: Game, character: Character, level: int, case: int | None = None) -> None:
    if (level := max(0, level)) != character.exhaustion:
        if level > character.exhaustion:
            game.alarm("worse", character)
        character.exhaustion = level
        game.tell(ConditionChanged(character.tag, "exhaustion", level, case))
        health.settle(game, character)


def begin_effect(game: Game, character: Character, effect: Effect) -> None:
    if effect.kind == "fast_healing":
        effect.due = game.next_round
    character.effects.append(effect)
    _tell_of(game, character, effect, effect.until)
    health.settle(game, character)


def end_effect(game: Game, character: Character, effect: Effect) -> None:
    character.effects.remove(effect)
    if effect.kind == "temp_health":
        character.temp_health = 0
    _tell_of(game, character, effect, None)
    health.settle(game, character)


def wear_off(game: Game, character: Character) -> None:
    """Comes late in an instant, so that an effect still counts for the saves due as it ends."""
    as_a_turn_starts(game, character)
    as_a_turn_ends(game, character)


def as_a_turn_starts(game: Game, character: Character) -> None:
    for effect in list(character.effects):
        if effect.due == game.time:
            effect.due = game.next_round
            if character.hurt or character.bleeding:
                health.heal(game, character, effect.value, "wound", "fast healing", by_itself=True)
    game.rules.conditions.fade_early(game, character)


def as_a_turn_ends(game: Game, character: Character) -> None:
    for effect in list(character.effects):
        if effect.until == game.time and effect in character.effects:
            end_effect(game, character, effect)
    game.rules.conditions.fade(game, character)


def _tell_of(game: Game, character: Character, effect: Effect, until: int | None) -> None:
    has_value = game.rules.conditions.have_values
    game.tell(EffectChanged(character.tag, effect.kind, effect.condition, effect.value, until, has_value))
