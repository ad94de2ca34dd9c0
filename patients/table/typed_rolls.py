"""What someone typed after throwing real dice, as entries for a command's `dice` (D5)."""

import re
import zlib
from dataclasses import replace

from patients.wording import words
from rules.dice import rerolls
from rules.dice.expressions import Expression
from rules.dice.rerolls import Entries
from rules.dice.source import Need, Roll
from rules.game import Game
from rules.refusal import invalid

# A check's total may hold a bonus that only the table knows of, or lack a penalty that its player doesn't know of.
LEEWAY = 10

_NATURAL = re.compile(r"(?P<total>.*?)[ ,(]*\bn(?:at(?:ural)?)?\.? ?(?P<face>[0-9]{1,2})[)!]?", re.IGNORECASE)


def read(need: Need, text: str, *, whole: bool = False, natural: int | None = None) -> Entries:
    """Takes every face, or one number for several dice: the die that was kept, the hits, or their sum.

    With `whole`, or after "=", the number is the total with its bonus, or the hits.
    """
    text, has_equals = _unmarked(text)
    said = _NATURAL.fullmatch(text[:80]) if need.sides == 20 else None
    if said:
        # "27 nat 20" is a total, and "nat 20" alone is the face.
        natural = _face(need, int(said["face"]))
        text = said["total"] or said["face"]
        whole = bool(said["total"])
    elif has_equals:
        whole = True

    numbers = _numbers(need, text)
    is_a_run_of_faces = need.kind == "pool" and need.sides < 10 and text.isdigit() and len(text) == need.count
    if is_a_run_of_faces and not whole:
        numbers = [int(digit) for digit in text]

    # The d6s of Advantage follow a d20 whose face is already in, so they can't be given as a total.
    part_of_a_roll = need.kind == "check" and need.sides != 20
    if len(numbers) == 1 and (whole or need.count > 1) and not part_of_a_roll:
        return [_one_number(need, numbers[0], whole, natural)]
    if len(numbers) != need.count:
        faces = words.count(len(numbers), "face")
        raise invalid(f"{title(need)} takes {need.count}d{need.sides}, and that is {faces}.", "dice")
    return [_face(need, face) for face in numbers]


def read_again(roll: Roll, text: str) -> Entries:
    """A roll that was made, retyped. With several groups of dice it takes all their faces, or one number."""
    (count, sides), *other_groups = rerolls.groups(roll)
    is_flat = roll.key.endswith((":flat", ":recovery"))
    need = Need(roll.key, count, sides, roller=0, kind=roll.kind, time=0, bonus=roll.bonus, flat=is_flat)
    bare, whole = _unmarked(text)
    if not other_groups or (whole and roll.kind == "check"):
        return read(need, text)
    numbers = _numbers(need, bare)
    if len(numbers) == 1 and roll.kind == "amount":
        return [_amount(need, Expression.parse(roll.dice) + roll.bonus, numbers[0], whole)]
    return numbers


def as_rolled(game: Game, need: Need) -> Need:
    """For wording only. Healing is kept under the patient's name, but the healer rolls it."""
    who, purpose = words.roller(need.key)
    roller = game.cast.get(need.roller)
    if not roller or roller.name == who:
        return need
    return replace(need, key=f"{roller.name}:{purpose} for {who.replace(':', '')}")


def title(need: Need) -> str:
    """Such as "Bram: save"."""
    who, purpose = words.roller(need.key)
    # Every game keeps this roll under one key, but fifth edition has a name of its own for it.
    if need.key.endswith(":recovery") and need.about:
        purpose = need.about.lower()
    return f"{who}: {purpose}"


def about(need: Need) -> str:
    """What the roll is for, unless its title says so."""
    if title(need).endswith(f": {need.about.lower()}"):
        return ""
    return need.about


def dice(need: Need) -> str:
    """Such as "best of 2d20+4, DC 18"."""
    text = str(_expression(need))
    if need.keep:
        text = f"{need.keep} of {text}"
    if need.target is not None:
        text += f", DC {need.target}"
    return text


def field_name(need: Need) -> str:
    """Differs from roll to roll, so that what was typed for one is never taken for the next."""
    return f"roll-{zlib.crc32(repr(need).encode()):x}"


def _expression(need: Need) -> Expression:
    return Expression(((need.count, need.sides),), need.bonus)


def _unmarked(text: str) -> tuple[str, bool]:
    """Without its "=", and whether it had one."""
    text = text.strip().replace("\u2212", "-")
    return text.removeprefix("=").strip(), text.startswith("=")


def _numbers(need: Need, text: str) -> list[int]:
    if not re.fullmatch(r"-?[0-9]{1,9}([\s,;+]+[0-9]{1,4}){0,999}[\s,;]*", text):
        raise invalid(f"{title(need)}: “{text[:40]}” is not a roll. Type the faces with spaces between them.", "dice")
    return [int(number) for number in re.findall(r"-?[0-9]+", text)]


def _one_number(need: Need, number: int, whole: bool, natural: int | None) -> dict[str, int | None]:
    """One number that stands for a whole roll."""
    if need.kind == "pool":
        if not 0 <= number <= need.count:
            raise invalid(f"{title(need)}: {need.count} dice can't give {number} hits.", "dice")
        return {"hits": number}
    if need.kind == "amount":
        return _amount(need, _expression(need), number, whole)
    if not whole or need.flat:
        return {"total": _face(need, number) + need.bonus, "natural": number}
    if not 1 - LEEWAY <= number - need.bonus <= need.sides + LEEWAY:
        # Players read this too, so it gives no range, which would tell them the bonus.
        raise invalid(f"{title(need)}: a d{need.sides} and its bonus can't come to {number}.", "dice")
    return {"total": number, "natural": natural}


def _amount(need: Need, amount: Expression, number: int, whole: bool) -> dict[str, int | None]:
    """The number is the sum of the dice or, with `whole`, that and the bonus."""
    meant = amount if whole else Expression(amount.dice)
    if not meant.least <= number <= meant.most:
        message = f"{title(need)}: {meant} comes to {meant.least} to {meant.most}, not {number}."
        if amount.least <= number <= amount.most:
            message += f" If that is the total, type ={number}."
        raise invalid(message, "dice")
    if whole:
        return {"total": number}
    return {"total": number + amount.plus}


def _face(need: Need, face: int) -> int:
    if not 1 <= face <= need.sides:
        raise invalid(f"{title(need)}: a d{need.sides} can't show {face}.", "dice")
    return face
