"""Making and keeping rolls: checks, pools and amounts (D1 to D5).

`roller` is the character whose roll it is. If they roll their own dice, it is asked for and not made.
"""

from typing import Any

from rules.dice.checks import SUCCESSES, Check, Pool
from rules.dice.expressions import Expression
from rules.dice.source import Need, NeedsRoll, Roll, RollKind, Whole
from rules.events import Lasting, LengthRolled
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character
from rules.time import durations

NO_ROLL = "no roll"
MOST_FACES_KEPT = 1000  # a huge blow makes a pool of a million dice, which is kept as its hits


def roll_check(
    game: Game, who: Character, purpose: str, check: Check, case: int | None = None, about: str = ""
) -> Roll:
    key, checks = f"{who.name}:{purpose}", game.rules.checks
    if check.fails:
        return Roll(-1, key, "check", [], NO_ROLL, 0, target=check.dc, result="failure")
    if check.assured is not None:
        result = checks.result(check, check.assured, None)
        return Roll(-1, key, "check", [], "Assurance", check.assured, target=check.dc, result=result)
    throw = checks.throw(check, game.settings.advantage)
    roller = None if check.secret else who
    faces: list[int] = []
    bonus, natural = throw.bonus, None
    if not (whole := game.dice.whole(key, check)):
        keep = "" if throw.d20s == 1 else "best" if throw.sign > 0 else "worst"
        details = {"bonus": bonus, "target": check.dc, "keep": keep, "case": case, "about": about, "flat": check.flat}
        faces, whole = _throw(game, key, "check", throw.d20s, 20, roller, **details)
    if whole:
        if whole.total is None or (check.flat and not 1 <= whole.total <= 20):
            raise invalid(f"{key}: this roll takes a total{' from 1 to 20' if check.flat else ', not hits'}.", "dice")
        faces, total, natural = [], whole.total, whole.total if check.flat else whole.natural
        if throw.d6s:
            game.dice.position += 1  # the total includes them
    else:
        natural = max(faces) if throw.sign > 0 else min(faces)
        if throw.d6s:
            sixes, _ = _throw(game, key, "check", throw.d6s, 6, roller)
            faces, bonus = faces + sixes, bonus + throw.sign * max(sixes)
        total = natural + bonus
    dice = f"{throw.d20s}d20" + (f"+{throw.d6s}d6" if throw.d6s else "")
    roll = _keep(game, key, "check", faces, dice, total)
    roll.bonus, roll.natural, roll.target = bonus, natural, check.dc
    roll.result, roll.parts = checks.result(check, total, natural), check.parts or None
    return roll


def roll_flat(game: Game, who: Character, dc: int, purpose: str = "flat") -> Roll:
    return roll_check(game, who, purpose, Check(dc, flat=True))


def passed(roll: Roll) -> bool:
    return roll.result in SUCCESSES


def roll_pool(game: Game, key: str, count: int, roller: Character | None = None, about: str = "") -> Roll:
    count, sides, hit_on = max(0, count), game.settings.pool_sides, game.settings.hit_on
    if game.dice.only_draws and count <= MOST_FACES_KEPT and not (roller and roller.own_dice):
        return _keep_pool(game, key, game.dice.draw(count, sides))  # nearly every roll of an outbreak
    if count and (whole := game.dice.whole(key, Pool(count))):
        if whole.hits is None or whole.hits > count:
            raise invalid(f"{key}: this pool takes hits, from 0 to {count}.", "dice")
        return _keep(game, key, "pool", [], f"{count}d{sides}", whole.hits)
    if count <= MOST_FACES_KEPT:
        faces, whole = _throw(game, key, "pool", count, sides, roller, about=about)
        if not whole:
            return _keep_pool(game, key, faces)
        hits = whole.hits or 0
    else:
        faces, whole = _given(game, key, "pool", count, sides, roller)
        drawn = game.dice.draw_hits(count - len(faces), (sides + 1 - hit_on) / sides)
        hits = (whole.hits or 0) if whole else drawn
    return _keep(game, key, "pool", [], f"{count}d{sides}", hits + sum(face >= hit_on for face in faces))


def roll_amount(
    game: Game, who: Character, purpose: str, amount: Expression, roller: Character | None = None
) -> tuple[int, Roll | None]:
    """What the expression comes to, never below 0, and its roll if it has dice."""
    if not amount.dice:
        return max(0, amount.plus), None
    key = f"{who.name}:{purpose}"
    faces: list[int] = []
    if whole := game.dice.whole(key, amount, len(amount.dice)):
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
    seconds, rolls = 0, []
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


def _throw_amount(game: Game, key: str, amount: Expression, roller: Character | None) -> tuple[list[int], int]:
    """The faces, if all of them are known, and the total."""
    groups = len(amount.dice)
    if groups > 1 and (kept := game.dice.take(key, str(Expression(amount.dice)), own=True)) and kept.whole:
        game.dice.position += groups
        return [], (kept.whole.total or 0) + amount.plus
    faces: list[int] = []
    sums: list[int] = []
    for place, (count, sides) in enumerate(amount.dice, 1):
        shown, whole = _throw(game, key, "amount", count, sides, roller, bonus=amount.plus if place == groups else 0)
        faces += shown
        if whole:
            sums.append(whole.total or 0)
    return [] if sums else faces, sum(faces) + sum(sums) + amount.plus


def _throw(
    game: Game, key: str, kind: RollKind, count: int, sides: int, roller: Character | None, **more: Any
) -> tuple[list[int], Whole | None]:
    """One group of dice: every face, or some and one number that stands for the rest."""
    faces, whole = _given(game, key, kind, count, sides, roller, **more)
    drawn = game.dice.draw(count, sides)
    return faces if whole else faces + drawn[len(faces) :], whole


def _given(
    game: Game, key: str, kind: RollKind, count: int, sides: int, roller: Character | None, **more: Any
) -> tuple[list[int], Whole | None]:
    """What was typed or kept. Someone who rolls their own dice is asked for the rest."""
    dice = game.dice
    faces = dice.typed_faces(key, count, sides)
    if not (missing := count - len(faces)):
        return faces, None
    if kept := dice.take(key, f"{missing}d{sides}", own=roller is not None):
        return [*faces, *kept.faces], kept.whole
    if roller and roller.own_dice and not dice.roll_the_rest:
        need = Need(key, missing, sides, roller.number, kind, game.stamp, place=dice.taken[key], **more)
        raise NeedsRoll([need], len(game.events))
    return faces, None


def _keep_pool(game: Game, key: str, faces: list[int]) -> Roll:
    hits, hit_on = 0, game.settings.hit_on
    for face in faces:
        if face >= hit_on:
            hits += 1
    return _keep(game, key, "pool", faces, f"{len(faces)}d{game.settings.pool_sides}", hits)


def _keep(game: Game, key: str, kind: RollKind, faces: list[int], dice: str, total: int) -> Roll:
    rolls = game.dice.rolls
    rolls.append(Roll(len(rolls), key, kind, faces, dice, total))
    return rolls[-1]
