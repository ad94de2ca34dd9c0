"""Reading a fight's line as a GM types it: "Mira 18, 4 ghouls 15 hp20, spider 11 30hp, Bram 9"."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import pairwise

from patients.fight import plurals, tokens
from patients.fight.tokens import Token
from patients.row_field import names
from patients.row_field.phrase import query
from patients.row_field.scanning import keyboard_signs
from rules.refusal import Refusal, invalid

LONGEST = 8_000
HIGHEST_INITIATIVE = 999
_HIGHEST_LABEL = 6  # "goblin 3, goblin 4" are names, but "goblin 11, goblin 12" have rolled
_AND = ("and", "&", "+")

_ADVICE = {
    "either_health": "which number is the health? Join it to hp, as in 59hp or hp59.",
    "armour": "armour class stays at your table. Leave it out.",
    "range": "type one initiative. For several foes, type goblin x4.",
}


@dataclass(slots=True)
class Typed:
    """One name of the line, with all that was said about it."""

    name: str
    initiative: float | None = None  # a fraction breaks a tie
    bonus: int = 0  # the "(+3)" after an initiative, which breaks a tie too
    count: int | None = None
    health: str | None = None
    saves: dict[str, int] = field(default_factory=dict)
    is_hidden: bool = False
    is_quoted: bool = False


@dataclass(slots=True)
class Order:
    """What could be read, in the order typed, and a sentence about each part that couldn't."""

    entries: list[Typed] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


@dataclass(slots=True)
class _Mention:
    """A name, with the numbers and details that stand around it."""

    name: Token
    before: list[Token]
    after: list[Token] = field(default_factory=list)
    details: list[Token] = field(default_factory=list)


def read(line: str, characters: Collection[str], creatures: Collection[str] = ()) -> Order:
    if len(line) > LONGEST:
        raise invalid(f"The order can be at most {LONGEST:,} characters long.", "order")
    reader = _Reader(characters, creatures)
    parts = _parts(tokens.of_line(line, [*characters, *creatures]))
    numbers_lead = reader.numbers_lead(parts)
    for part in parts:
        try:
            reader.read_part(part, numbers_lead)
        except Refusal as refusal:
            reader.order.problems.append(refusal.message)
    _keep_labels_in_names([entry for entry in reader.order.entries if not reader.is_character(entry.name)])
    return reader.order


def written(typed: Typed) -> str:
    """What `read` takes back as the same."""
    pieces = [typed.name]
    is_plain = read(typed.name, ()).entries == [Typed(typed.name)] and " and " not in typed.name.lower()
    if (typed.is_quoted or not is_plain) and not re.search('["“”]', typed.name):
        pieces = [f'"{typed.name}"']
    if typed.count is not None:
        pieces.append(f"x{typed.count}")
    if typed.initiative is not None:
        pieces.append(f"{typed.initiative:g}")
    if typed.health:
        pieces.append(f"hp{typed.health}")
    pieces += [f"{save}{bonus:+}" for save, bonus in typed.saves.items()]
    if typed.is_hidden:
        pieces.append("hidden")
    return " ".join(pieces)


class _Reader:
    def __init__(self, characters: Collection[str], creatures: Collection[str]) -> None:
        self.characters = {names.key(name) for name in characters}
        self.creatures = {names.key(name) for name in creatures}
        self.order = Order()

    def is_character(self, name: str) -> bool:
        return names.key(name) in self.characters

    def is_creature(self, name: str) -> bool:
        return names.key(name) in self.creatures or names.key(plurals.singular(name)) in self.creatures

    def numbers_lead(self, parts: list[list[Token]]) -> bool:
        """Whether a number before a name is its initiative, as in "18 Mira", or a count, as in "4 ghouls"."""
        if not parts or any(part[0].kind != "number" for part in parts):
            return False
        if len(parts[0]) > 1 and self.is_character(parts[0][1].text):
            return True
        if any(len(part) == 2 and self.is_character(part[1].text) for part in parts):
            return True
        for part in parts:
            if any(token.kind == "health" or self.is_creature(token.text) for token in part):
                return False
        return parts[0][-1].kind != "number"

    def read_part(self, part: list[Token], numbers_lead: bool) -> None:
        """Reads what stands between two commas."""
        for token in part:
            if token.kind in _ADVICE:
                raise query(token.text, _ADVICE[token.kind])
        mentions = _mentions(part)
        if not mentions:
            self._add_to_the_last(part)
            return
        first = mentions[0]
        if first.before and not first.after and self.is_character(first.name.text):
            numbers_lead = True
        for mention, following in pairwise(mentions):
            self._pass_numbers_on(mention, following, numbers_lead)

        entries = []
        for mention in mentions:
            entry = self._entry(mention, numbers_lead)
            entries += [replace(entry, name=name) for name in self._names_in(entry)]
        self.order.entries += entries

    def _add_to_the_last(self, part: list[Token]) -> None:
        """A part with no name goes on from the one before it: "ogre, 8, 59 hp"."""
        for token in part:
            entries = self.order.entries
            if token.kind == "number" and (not entries or entries[-1].initiative is not None):
                raise invalid(f"Whose initiative is {token.text}? Put a name beside it.")
            if not entries:
                raise query(token.text, "whose is this? Put a name beside it.")
            if token.kind == "number":
                entries[-1].initiative = _initiative(token)
            else:
                _add_detail(entries[-1], token)

    def _pass_numbers_on(self, mention: _Mention, following: _Mention, numbers_lead: bool) -> None:
        """Of the numbers between two names, moves those that belong to the second."""
        between = len(mention.after)
        counts = between > 1 and plurals.is_plural(following.name.text)
        if self.is_character(mention.name.text) and numbers_lead:
            kept = 0
        elif self.is_character(mention.name.text):
            kept = 1  # their initiative
        else:
            # A bare name may hold a number, so it gives up only the next one's initiative and count.
            kept = max(0, between - numbers_lead - counts)
        following.before = mention.after[kept:]
        mention.after = mention.after[:kept]

    def _entry(self, mention: _Mention, numbers_lead: bool) -> Typed:
        entry = Typed(mention.name.text, is_quoted=mention.name.kind == "quoted")
        if not entry.is_quoted and not names.key(entry.name):
            raise query(entry.name, "this is not a name. If it is one, put it in quotation marks.")
        before, after = list(mention.before), list(mention.after)
        if len(after) == 2 and "+" in after[1].text and _initiative(after[0]) == _initiative(after[1]):
            after.pop()  # "15 (12+3)" only shows the sum
        if numbers_lead and before:
            entry.initiative = _initiative(before.pop(0))
        elif after and self.is_character(entry.name):
            entry.initiative = _initiative(after.pop(0))
        elif after:
            entry.initiative = _initiative(after.pop())

        if self.is_character(entry.name) and after:
            raise invalid(f"Whose initiative is {after[0].text}? Put a name beside it.")
        for detail in mention.details:
            _add_detail(entry, detail)
        is_uncounted = entry.count is None and not before
        if after and entry.health and is_uncounted and not entry.is_quoted and plurals.is_plural(entry.name):
            number = after[0].text  # in "ghouls (4) 15 hp20", it is hardly part of one foe's name
            raise query(f"{entry.name} {number}", f"how many? Type {entry.name} x{number} for so many.")
        entry.name = " ".join([entry.name, *(number.text for number in after)])
        if before:
            self._count(entry, before)
        return entry

    def _count(self, entry: Typed, before: list[Token]) -> None:
        number = before[-1].text
        typed = f"{' '.join(token.text for token in before)} {entry.name}"
        if entry.count is not None and entry.initiative is None and len(before) == 1:
            entry.initiative = _initiative(before[0])  # "15 ghoul x4"
            return
        is_clear = plurals.is_plural(entry.name) or entry.initiative is not None or number == "1"
        if len(before) > 1 or entry.count is not None or not number.isdecimal() or not is_clear:
            advice = f"type {entry.name} x{number} for so many, or {entry.name} {number} for an initiative."
            raise query(typed, advice)
        entry.count = int(number[:9])

    def _names_in(self, entry: Typed) -> list[str]:
        """Characters named together share a number: "Mira and Bram 12". A bare name is cut only at an "and"."""
        if entry.is_quoted:
            return [entry.name]
        words = entry.name.split()
        if len(words) > 1 and words[0].lower() in _AND:
            words.pop(0)
        if len(words) > 1 and words[-1].lower() in _AND:
            words.pop()
        whole = " ".join(words)
        if self.is_character(whole) or self.is_creature(whole):
            return [whole]

        joined = re.split(r"(?i) (?:and|&|\+) ", whole)
        if any(self.is_character(name) for name in joined):
            return joined
        found, waiting = [], []
        for word in words:
            waiting.append(word)
            if self.is_character(" ".join(waiting)):
                found.append(" ".join(waiting))
                waiting = []
        if waiting:
            return [whole]
        return found


def _parts(line: list[Token]) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in line:
        if token.kind == "gap":
            parts.append([])
        elif token.kind == "name" and token.text.lower() in _AND and parts[-1]:
            parts.append([])  # "ogre 8 and 4 ghouls 15"
        else:
            parts[-1].append(token)
    return [part for part in parts if part and not (len(part) == 1 and part[0].text.lower() in _AND)]


def _mentions(part: list[Token]) -> list[_Mention]:
    """Each name with the numbers and details after it. What comes before the first name is its too."""
    mentions: list[_Mention] = []
    numbers: list[Token] = []
    details: list[Token] = []
    for token in part:
        if token.kind == "name" and token.text.lower() in _AND:
            continue
        if token.kind in ("name", "quoted"):
            mentions.append(_Mention(token, before=numbers, details=details))
            numbers, details = [], []
        elif token.kind == "times_first" or (not mentions and token.kind != "number"):
            details.append(token)
        elif not mentions:
            numbers.append(token)
        elif token.kind == "number":
            mentions[-1].after.append(token)
        else:
            mentions[-1].details.append(token)
    if mentions:
        mentions[-1].details += details  # "ghoul 4x"
    return mentions


def _add_detail(entry: Typed, token: Token) -> None:
    match token.kind:
        case "health" if entry.health is None:
            entry.health = tokens.amount_in(token)
        case "times" | "times_first" if entry.count is None:
            entry.count = int(tokens.amount_in(token))
        case "save":
            save, sign, number = re.split("([-+])", keyboard_signs(token.text).lower())
            entry.saves[re.split("[ :]", save)[0]] = int(sign + number.strip())
        case "hidden":
            entry.is_hidden = True
        case "bonus" if entry.initiative is not None:
            entry.bonus = int(keyboard_signs(token.text)[:9])
        case "bonus":
            raise query(f"{entry.name} {token.text}", "that is a bonus. Type the initiative that it comes to.")
        case _:
            raise query(token.text, f"{entry.name} has that already. Put a comma between foes.")


def _initiative(number: Token) -> float:
    value = sum(float(term) for term in keyboard_signs(number.text).split("+"))
    if abs(value) > HIGHEST_INITIATIVE:
        raise invalid(f"{number.text[:20]} is too much for an initiative: the most is {HIGHEST_INITIATIVE}.")
    return value


def _keep_labels_in_names(entries: list[Typed]) -> None:
    """In "goblin 1, goblin 2" the numbers tell two goblins apart, and are no initiatives."""
    namesakes: dict[str, list[Typed]] = {}
    for entry in entries:
        if entry.initiative is not None and entry.count is None and not entry.is_quoted:
            namesakes.setdefault(names.key(entry.name), []).append(entry)
    for group in namesakes.values():
        numbers = [int(entry.initiative or 0) for entry in group]
        in_a_run = list(range(min(numbers), min(numbers) + len(numbers)))
        from_one = sorted(numbers) == in_a_run and min(numbers) == 1
        counting_on = numbers == in_a_run and min(numbers) > 1 and max(numbers) <= _HIGHEST_LABEL
        if len(group) > 1 and (from_one or counting_on):
            for entry, number in zip(group, numbers, strict=True):
                entry.name, entry.initiative = f"{entry.name} {number}", None
