"""Making and keeping rolls: checks, pools and amounts (D1 to D5).

`roller` is the character whose roll it is. If they roll their own dice, it is asked for and not made.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from rules.dice import bonuses
from rules.dice.checks import SUCCESSES, Check, Pool, Throw
from rules.dice.expressions import Expression
from rules.dice.modifiers import Modifier
from rules.dice.source import Need, NeedsRoll, Roll, RollKind, Whole
from rules.events import BonusRolled, Lasting, LengthRolled
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character
from rules.time import durations

NO_ROLL = "no roll"
MOST_FACES_KEPT = 1000  # a huge blow makes a pool of a million dice, which is kept as its hits


def roll_check(
    game: Game, who: Character, purpose: str, check: Check, case: int | None = None, about: str = ""
) -> Roll:
    """`case` and `about` tell whoever is asked for real dice what the roll is for."""
    key = f"{who.name}:{purpose}"
    checks = game.rules.checks
    if check.fails:
        return Roll(-1, key, "check", [], NO_ROLL, 0, target=check.dc, result="failure")
    if check.assured is not None:
        result = checks.result(check, check.assured, None)
        return Roll(-1, key, "check", [], "Assurance", check.assured, target=check.dc, result=result)

    # A typed total includes any bonus dice, so it leaves nothing to ask for.
    if check.secret or game.dice.has_whole(key):
        roller = None
    else:
        roller = who
    throw = checks.throw(check, game.settings.advantage)
    asking = {"bonus": throw.bonus, "target": check.dc, "keep": throw.keep, "flat": check.flat}
    throw_d20s = partial(_throw, game, key, "check", throw.d20s, 20, roller, case=case, about=about, **asking)

    fixed_bonus = throw.bonus
    if any(part.dice for part in check.parts):
        with _asking_too_for(throw_d20s):
            check = _with_bonus_rolled(game, who, check, roller)
        throw = checks.throw(check, game.settings.advantage)

    faces: list[int] = []
    whole = game.dice.whole(key, check)
    if not whole:
        faces, whole = throw_d20s()
        if whole and whole.natural and whole.total == whole.natural + fixed_bonus:
            # It was worked out from the die that counts, so it lacks any bonus dice.
            whole = Whole(whole.natural + throw.bonus, whole.natural)
    if whole:
        roll = _check_typed_whole(game, key, check, throw, whole)
    else:
        roll = _check_from_faces(game, key, throw, faces, roller)
    roll.target = check.dc
    roll.result = checks.result(check, roll.total, roll.natural)
    roll.parts = check.parts or None
    return roll


def roll_flat(game: Game, who: Character, dc: int, purpose: str = "flat") -> Roll:
    return roll_check(game, who, purpose, Check(dc, flat=True))


def passed(roll: Roll) -> bool:
    return roll.result in SUCCESSES


def roll_bonuses(game: Game, who: Character, modifiers: Iterable[Modifier], roller: Character | None) -> list[Modifier]:
    """The same modifiers, with each one that is dice rolled into a number (E9)."""
    rolled = []
    for modifier in modifiers:
        if not modifier.dice:
            rolled.append(modifier)
            continue
        sign, amount = bonuses.parse(modifier.dice)
        _, roll = roll_amount(game, who, "bonus", amount, roller)
        assert roll
        game.tell(BonusRolled(who.tag, modifier.source, sign * roll.total, roll))
        rolled.append(Modifier(modifier.source, sign * roll.total))
    return rolled


def roll_pool(game: Game, key: str, count: int, roller: Character | None = None, about: str = "") -> Roll:
    """Its total is its hits."""
    count = max(0, count)
    sides = game.settings.pool_sides
    if game.dice.only_draws and count <= MOST_FACES_KEPT and not (roller and roller.own_dice):
        return _keep_pool(game, key, game.dice.draw(count, sides))  # nearly every roll of an outbreak

    whole = None
    if count:
        whole = game.dice.whole(key, Pool(count))
    if whole:
        if whole.hits is None or whole.hits > count:
            raise invalid(f"{key}: this pool takes hits, from 0 to {count}.", "dice")
        return _keep(game, key, "pool", [], f"{count}d{sides}", whole.hits)
    if count > MOST_FACES_KEPT:
        return _roll_huge_pool(game, key, count, roller)
    faces, whole = _throw(game, key, "pool", count, sides, roller, about=about)
    if not whole:
        return _keep_pool(game, key, faces)
    return _keep(game, key, "pool", [], f"{count}d{sides}", _hits(game, faces) + (whole.hits or 0))


def roll_amount(
    game: Game, who: Character, purpose: str, amount: Expression, roller: Character | None = None
) -> tuple[int, Roll | None]:
    """What the expression comes to, never below 0, and its roll if it has dice."""
    if not amount.dice:
        return max(0, amount.plus), None
    key = f"{who.name}:{purpose}"
    faces: list[int] = []
    whole = game.dice.whole(key, amount, len(amount.dice))
    if whole:
        if whole.total is None or not amount.least <= whole.total <= amount.most:
            raise invalid(f"{key}: {amount} comes to a total from {amount.least} to {amount.most}.", "dice")
        total = whole.total
    else:
        faces, total = _throw_amount(game, key, amount, roller)
    roll = _keep(game, key, "amount", faces, str(Expression(amount.dice)), total)
    roll.bonus = amount.plus
    return max(0, total), roll


def roll_length(game: Game, who: Character, text: str) -> tuple[int, list[Roll]]:
    """A duration in seconds, each part at least one of its unit if it is dice."""
    seconds = 0
    rolls = []
    for amount, unit in durations.parse(text).parts:
        count, roll = roll_amount(game, who, "duration", amount)
        if roll:
            count = max(1, count)
            rolls.append(roll)
        seconds += count * durations.unit_seconds(unit, game.settings.round_length)
    return seconds, rolls


def roll_told_length(game: Game, who: Character, text: str, what: Lasting, ailment: str = "") -> int:
    """The same, where the dice need a line of their own in the journal."""
    seconds, rolls = roll_length(game, who, text)
    if rolls:
        game.tell(LengthRolled(who.tag, what, seconds, rolls, ailment))
    return seconds


@contextmanager
def _asking_too_for(next_roll: Callable[[], object]) -> Iterator[None]:
    """If the block waits for real dice, those of the next roll are asked for with them, to be thrown in one go."""
    try:
        yield
    except NeedsRoll as waiting:
        try:
            next_roll()
        except NeedsRoll as also:
            waiting.needs += also.needs
        raise


def _with_bonus_rolled(game: Game, who: Character, check: Check, roller: Character | None) -> Check:
    """The same check, with its bonus dice rolled and added to its bonus."""
    parts = roll_bonuses(game, who, check.parts, roller)
    rolled = sum(part.bonus for part in parts) - sum(part.bonus for part in check.parts)
    return replace(check, bonus=check.bonus + rolled, parts=tuple(parts))


def _check_typed_whole(game: Game, key: str, check: Check, throw: Throw, whole: Whole) -> Roll:
    if check.flat and not 1 <= (whole.total or 0) <= 20:
        raise invalid(f"{key}: this roll takes a total from 1 to 20.", "dice")
    if whole.total is None:
        raise invalid(f"{key}: this roll takes a total, not hits.", "dice")
    if throw.d6s:
        game.dice.position += 1  # the total includes them
    roll = _keep(game, key, "check", [], throw.dice, whole.total)
    roll.bonus = throw.bonus
    if check.flat:
        roll.natural = whole.total
    else:
        roll.natural = whole.natural
    return roll


def _check_from_faces(game: Game, key: str, throw: Throw, d20s: list[int], roller: Character | None) -> Roll:
    if throw.sign > 0:
        natural = max(d20s)
    else:
        natural = min(d20s)
    bonus = throw.bonus
    sixes: list[int] = []
    if throw.d6s:
        sixes, _ = _throw(game, key, "check", throw.d6s, 6, roller)
        bonus += throw.sign * max(sixes)
    roll = _keep(game, key, "check", d20s + sixes, throw.dice, natural + bonus)
    roll.bonus = bonus
    roll.natural = natural
    return roll


def _roll_huge_pool(game: Game, key: str, count: int, roller: Character | None) -> Roll:
    """Its hits are drawn at once, and no faces are kept."""
    sides = game.settings.pool_sides
    faces, whole = _given(game, key, "pool", count, sides, roller)
    hits = game.dice.draw_hits(count - len(faces), (sides + 1 - game.settings.hit_on) / sides)
    if whole:
        hits = whole.hits or 0
    return _keep(game, key, "pool", [], f"{count}d{sides}", hits + _hits(game, faces))


def _throw_amount(game: Game, key: str, amount: Expression, roller: Character | None) -> tuple[list[int], int]:
    """The faces, if all of them are known, and the total."""
    groups = len(amount.dice)
    if groups > 1:
        kept = game.dice.take(key, str(Expression(amount.dice)), own=True)
        if kept and kept.whole:
            game.dice.position += groups
            return [], (kept.whole.total or 0) + amount.plus

    faces: list[int] = []
    typed_sums: list[int] = []
    for place, (count, sides) in enumerate(amount.dice, 1):
        bonus = 0
        if place == groups:
            bonus = amount.plus
        shown, whole = _throw(game, key, "amount", count, sides, roller, bonus=bonus)
        faces += shown
        if whole:
            typed_sums.append(whole.total or 0)
    total = sum(faces) + sum(typed_sums) + amount.plus
    if typed_sums:
        return [], total
    return faces, total


def _throw(
    game: Game, key: str, kind: RollKind, count: int, sides: int, roller: Character | None, **asking: Any
) -> tuple[list[int], Whole | None]:
    """One group of dice: every face, or some and one number that stands for the rest."""
    faces, whole = _given(game, key, kind, count, sides, roller, **asking)
    drawn = game.dice.draw(count, sides)  # even if all were given, so that later rolls fall the same
    if whole:
        return faces, whole
    return faces + drawn[len(faces) :], None


def _given(
    game: Game, key: str, kind: RollKind, count: int, sides: int, roller: Character | None, **asking: Any
) -> tuple[list[int], Whole | None]:
    """What was typed or kept. Someone who rolls their own dice is asked for the rest."""
    dice = game.dice
    faces = dice.typed_faces(key, count, sides)
    missing = count - len(faces)
    if not missing:
        return faces, None
    kept = dice.take(key, f"{missing}d{sides}", own=roller is not None)
    if kept:
        return [*faces, *kept.faces], kept.whole
    if roller and roller.own_dice and not dice.roll_the_rest:
        need = Need(key, missing, sides, roller.number, kind, game.stamp, place=dice.taken[key], **asking)
        raise NeedsRoll([need], len(game.events))
    return faces, None


def _hits(game: Game, faces: list[int]) -> int:
    hit_on = game.settings.hit_on
    hits = 0
    for face in faces:
        if face >= hit_on:
            hits += 1
    return hits


def _keep_pool(game: Game, key: str, faces: list[int]) -> Roll:
    return _keep(game, key, "pool", faces, f"{len(faces)}d{game.settings.pool_sides}", _hits(game, faces))


def _keep(game: Game, key: str, kind: RollKind, faces: list[int], dice: str, total: int) -> Roll:
    """Adds it to the command's rolls."""
    rolls = game.dice.rolls
    rolls.append(Roll(len(rolls), key, kind, faces, dice, total))
    return rolls[-1]
