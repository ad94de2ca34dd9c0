"""Making an effect, and saying what ends it. `conditions` begins and ends them (D4, E9)."""

from rules.game import Game
from rules.refusal import invalid
from rules.state import Character, Effect, EffectKind, SaveEnding, TurnEdge, TurnEnding
from rules.time.durations import spoken
from rules.underway import Fight

MOST_EFFECTS = 100  # on one character: conditions with an ending, timed wards and the rest
MOST_CONDITIONS = 100  # with no ending


def make_room(character: Character) -> None:
    if len(character.effects) >= MOST_EFFECTS:
        raise invalid(f"{character.name} can have at most {MOST_EFFECTS} timed conditions and effects. End one first.")


def make_room_for_condition(character: Character, name: str) -> None:
    if name not in character.conditions and len(character.conditions) >= MOST_CONDITIONS:
        raise invalid(f"{character.name} can have at most {MOST_CONDITIONS} conditions. End one first.", "condition")


def new_effect(
    game: Game, bearer: Character, kind: EffectKind, value: int, seconds: int | None, condition: str = ""
) -> Effect:
    """One that lasts so long. In a fight, its rounds are counted from the turn in which it is given."""
    effect = Effect(game.new_number(), kind, value, None, condition)
    if seconds is None:
        return effect
    effect.until = game.time + seconds
    fight = game.underway.fight
    if fight:
        effect.counted_from = fight.current.name
        _watch(fight, bearer)
    return effect


def count_by_turns_too(game: Game, bearer: Character) -> None:
    """For someone who was given copies of effects that were made for another."""
    if game.underway.fight and any(effect.counted_from for effect in bearer.effects):
        _watch(game.underway.fight, bearer)


def end_with_a_turn(game: Game, fight: Fight, bearer: Character, effect: Effect, index: int, at: TurnEdge) -> None:
    """Makes it end with the next turn that the place at this index begins."""
    place = fight.order[index]
    round_of = game.next_round
    if index > fight.turn and not place.delayed:
        round_of = game.time
    effect.turn_ending = TurnEnding(place.name, at, round_of)
    _watch(fight, bearer)


def end_on_a_save(game: Game, bearer: Character, effect: Effect, save: str, dc: int) -> None:
    due = game.next_round
    fight = game.underway.fight
    if fight and bearer.number in fight.current.members:
        due += game.settings.round_length  # this turn began before it was given, so it brings no save
    effect.save_ending = SaveEnding(dc, save, due)


def what_ends(game: Game, bearer: Character, effect: Effect, *, for_players: bool = False) -> str:
    """Such as "3 rounds, DC 15 Wis save ends, held by Mira". It is empty if only the GM can end it.

    Players are told no DC, and no name that is hidden from them.
    """
    endings = []
    if effect.until is not None:
        endings.append(time_left(game, bearer, effect))
    if effect.turn_ending:
        whose = effect.turn_ending.place
        if for_players and not _players_see_place(game, whose):
            whose = "someone"
        endings.append(f"until the {effect.turn_ending.at} of {whose}'s turn")
    if effect.save_ending:
        save = f"{_short_name(effect.save_ending.save)} save ends"
        if not for_players:
            save = f"DC {effect.save_ending.dc} {save}"
        endings.append(save)
    holder = holder_of(game, effect)
    if holder and for_players and holder.npc and not holder.shown:
        endings.append("held by someone")
    elif holder:
        endings.append(f"held by {holder.name}")
    return ", ".join(endings)


def holder_of(game: Game, effect: Effect) -> Character | None:
    if effect.held_by is None:
        return None
    return game.cast.get(effect.held_by)


def time_left(game: Game, bearer: Character, effect: Effect) -> str:
    """Of its duration, such as "3 rounds" or "2 hours". A fight counts up to a minute in rounds."""
    if effect.until is None:
        return ""
    seconds = effect.until - game.now_for(bearer)
    round_length = game.settings.round_length
    if not game.underway.fight or seconds > 10 * round_length:
        return spoken(max(seconds, 1))
    rounds = -(-seconds // round_length)
    if rounds <= 0:
        return "ends this round"
    if rounds == 1:
        return "1 round"
    return f"{rounds} rounds"


def _watch(fight: Fight, bearer: Character) -> None:
    if bearer.number not in fight.bearers:
        fight.bearers.append(bearer.number)


def _short_name(save: str) -> str:
    if save in ("fortitude", "will"):
        return save[:4].title()
    return save[:3].title()


def _players_see_place(game: Game, name: str) -> bool:
    place = game.underway.place_named(name)
    if place is None:
        return False
    for number in place.members:
        member = game.cast.get(number)
        if member and (member.shown or not member.npc):
            return True
    return not place.members  # a bare name is no secret
