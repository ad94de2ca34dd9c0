"""Giving and ending conditions, Exhaustion and effects (D4, E9, F6 to F8)."""

from rules.body import health, illness
from rules.body.modifiers import conditions_of
from rules.body.saving import make_save
from rules.dice.modifiers import Modifier
from rules.events import ConditionChanged, ConditionGiven, EffectChanged
from rules.game import Game
from rules.library.remedies import ALL_OF_IT
from rules.rolls import passed
from rules.state import Character, Effect
from rules.time.durations import MINUTE

CONCENTRATING = "concentrating"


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
    can_be_held = False  # by someone who concentrates on them (G9)
    # These outlast the stage that gave them, so the character holds them and not the case (S7).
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
        """What this game makes of levels of Exhaustion, from an ailment or from hunger (Z1, J1)."""
        if game.rules.has("exhaustion"):
            set_exhaustion(game, character, character.exhaustion + levels, case)

    def cannot_swallow(self, game: Game, character: Character) -> str:
        """The condition that keeps them from swallowing a remedy, if any does (R6)."""
        return ""

    def was_set(self, character: Character, name: str) -> None:
        """A condition has just been given a value."""

    def set_timers(self, game: Game, character: Character) -> None:
        """Their conditions or their health have changed."""

    def fade_early(self, game: Game, character: Character) -> None:
        """Lowers those whose time has come, and that in a fight fall as a turn starts."""

    def fade(self, game: Game, character: Character) -> None:
        """Lowers those whose time has come, and that in a fight fall as a turn ends."""

    # The rest matter only where conditions can be held.

    def can_hold(self, game: Game, holder: Character) -> bool:
        """Whether they are in a state to concentrate."""
        return False

    def hold(self, game: Game, holder: Character, condition: str, bearers: list[Character]) -> None:
        """They are about to hold this condition on these people."""

    def concentrate_on(self, game: Game, holder: Character, spell: str) -> None:
        """The GM has said what they are about to concentrate on."""

    def effects_ended(self, game: Game, effects: list[Effect]) -> None:
        """These have just been taken off their bearer."""

    def let_go(self, game: Game, holder: Character) -> None:
        """They have fallen, died or left the table, so whatever they hold ends."""


def set_condition(game: Game, character: Character, name: str, value: int, case: int | None = None) -> None:
    """Sets the value that is their own, which no clock ends. 0 removes it."""
    if value:
        character.conditions[name] = value
    else:
        character.conditions.pop(name, None)
    game.rules.conditions.was_set(character, name)
    _tell_value(game, character, name, value, case)
    health.settle(game, character)


def lower(game: Game, character: Character, name: str, by: int = 1, *, wherever: bool = False) -> None:
    """Lowers their own value or, with `wherever`, also what effects and cases give them."""
    has_it = name in character.conditions
    ended: list[Effect] = []
    if wherever:
        for effect in givings_of(character, name):
            has_it = True
            effect.value -= by
            if effect.value <= 0:
                character.effects.remove(effect)
                ended.append(effect)
        for case in character.cases:
            if name in illness.conditions_given(game, character, case):
                has_it = True
                case.eased[name] = min(ALL_OF_IT, case.eased.get(name, 0) + by)
    if not has_it:
        return

    left = max(0, character.conditions.pop(name, 0) - by)
    if left:
        character.conditions[name] = left
    if wherever:
        left = conditions_of(game, character).get(name, 0)
    game.rules.conditions.was_set(character, name)
    _tell_value(game, character, name, left)
    game.rules.conditions.effects_ended(game, ended)
    health.settle(game, character)


def remove(game: Game, character: Character, name: str) -> None:
    """Ends every giving of a condition. A case gives it again with its next stage, and an injury keeps giving it."""
    ended = givings_of(character, name)
    for effect in ended:
        character.effects.remove(effect)
    for case in character.cases:
        if name in illness.conditions_given(game, character, case):
            case.lifted.append(name)
    character.conditions.pop(name, None)
    game.rules.conditions.was_set(character, name)
    _tell_value(game, character, name, conditions_of(game, character).get(name, 0))
    game.rules.conditions.effects_ended(game, ended)
    health.settle(game, character)


def givings_of(character: Character, name: str) -> list[Effect]:
    return [effect for effect in character.effects if effect.kind == "condition" and effect.condition == name]


def exhaust(game: Game, character: Character, named: dict[str, int], case: int | None) -> None:
    """A stage, an interval or an injury that names Exhaustion raises it to at least that level (S7)."""
    if character.dead or not game.rules.has("exhaustion"):
        return
    level = named.get("exhaustion", 0)
    if level > character.exhaustion and not illness.is_immune_to(game, character, "exhaustion"):
        set_exhaustion(game, character, level, case)


def set_exhaustion(game: Game, character: Character, level: int, case: int | None = None) -> None:
    level = max(0, level)
    if level == character.exhaustion:
        return
    if level > character.exhaustion:
        game.alarm("worse", character)
    character.exhaustion = level
    game.tell(ConditionChanged(character.tag, "exhaustion", level, case))
    health.settle(game, character)


def begin_effect(game: Game, character: Character, effect: Effect) -> None:
    if effect.kind == "fast_healing":
        effect.due = game.next_round
    character.effects.append(effect)
    if effect.turn_ending or effect.save_ending or effect.held_by is not None or effect.save_bonus:
        game.tell(_giving(game, character, effect))
    else:
        _tell_of(game, character, effect, effect.until)
    health.settle(game, character)


def end_effect(game: Game, character: Character, effect: Effect) -> None:
    # One ending can bring others, as when a holder's concentration goes.
    if effect not in character.effects:
        return
    character.effects.remove(effect)
    if effect.kind == "temp_health":
        character.temp_health = 0
    _tell_of(game, character, effect, None)
    game.rules.conditions.effects_ended(game, [effect])
    health.settle(game, character)


def is_knocked_out(character: Character) -> bool:
    """Whether a nonlethal blow has left them unconscious until someone heals them (G2)."""
    return any(effect.until_healed for effect in character.effects)


def end_knockout(game: Game, character: Character) -> None:
    for effect in list(character.effects):
        if effect.until_healed:
            end_effect(game, character, effect)


def try_saves(game: Game, character: Character) -> None:
    """Makes the saves that are due to end their conditions, one for each giving (E9)."""
    for effect in list(character.effects):
        ending = effect.save_ending
        if not ending or ending.due != game.time or effect not in character.effects:
            continue
        ending.due = game.next_round
        if _runs_out_now(game, effect):
            continue
        if passed(make_save(game, character, ending.save, ending.dc, "end", effect.condition)):
            end_effect(game, character, effect)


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
        if _runs_out_now(game, effect):
            end_effect(game, character, effect)
    game.rules.conditions.fade(game, character)


def _runs_out_now(game: Game, effect: Effect) -> bool:
    return effect.until == game.time and effect.counted_from is None


def _tell_value(game: Game, character: Character, name: str, value: int, case: int | None = None) -> None:
    game.tell(ConditionChanged(character.tag, name, value, case, game.rules.conditions.have_values))


def _tell_of(game: Game, character: Character, effect: Effect, until: int | None) -> None:
    has_value = game.rules.conditions.have_values
    told = EffectChanged(character.tag, effect.kind, effect.condition, effect.value, until, has_value)
    if until is not None:
        told.rounds = _in_rounds(game, until - game.time)
    game.tell(told)


def _in_rounds(game: Game, seconds: int) -> int:
    """Tables count less than a minute in rounds. It is 0 for a length that they would say otherwise."""
    rounds, spare_seconds = divmod(seconds, game.settings.round_length)
    if spare_seconds or seconds >= MINUTE:
        return 0
    return rounds


def _giving(game: Game, character: Character, effect: Effect) -> ConditionGiven:
    given = ConditionGiven(character.tag, effect.condition, effect.value, game.rules.conditions.have_values)
    given.save_bonus = effect.save_bonus
    if effect.until is not None:
        given.seconds = effect.until - game.time
        given.rounds = _in_rounds(game, given.seconds)
    if effect.turn_ending:
        given.turn_of = effect.turn_ending.place
        given.turn_at = effect.turn_ending.at
    if effect.save_ending:
        given.save_ends = effect.save_ending.save
        given.save_dc = effect.save_ending.dc
    if effect.held_by is not None:
        given.held_by = game.cast.at_hand[effect.held_by].name
    return given
