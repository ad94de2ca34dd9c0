"""A campaign's characters: those at hand, and a reserve that is asked for the rest only when they matter."""

from collections.abc import Iterable
from typing import Literal, Protocol

from rules.refusal import invalid
from rules.state import Character
from rules.timers import next_due
from rules.values import effort
from rules.values.names import ByName, name_key

MOST_CHARACTERS = 10_000

Question = Literal["name", "number", "due", "group", "all"]


class Reserve(Protocol):
    """Holds members of crowds who have no treatment or standing order running. Everyone else is always at hand."""

    def fetch(self, by: Question, value: str | int) -> Iterable[Character]:
        """Those that match and have not been handed over before."""

    def next_due(self) -> int | None:
        """When the first of those not yet handed over has something due."""

    def size(self) -> int:
        """How many have not been handed over."""


class Cast:
    def __init__(self, characters: Iterable[Character] = (), reserve: Reserve | None = None) -> None:
        self.at_hand: dict[int, Character] = {}
        self.working: dict[int, Character] = {}  # those who may hold a treatment or an order
        self.touched: set[int] = set()  # those whose timers may have changed since the clock last looked
        self.exposed: set[str] = set()  # the groups through which anyone at hand is, or has been, exposed
        self._by_name: ByName[Character] = ByName()
        self._reserve = reserve
        self._asked: set[tuple[Question, str | int]] = set()
        for character in characters:
            self.add(character)

    def add(self, character: Character) -> None:
        effort.spend(1)
        self.at_hand[character.number] = character
        self._by_name.add(character.name, character)
        self.touched.add(character.number)
        if character.treatment or character.orders:
            self.working[character.number] = character
        for exposure in character.exposures:
            self.exposed.add(exposure.group)

    def size(self) -> int:
        if self._reserve is None:
            return len(self.at_hand)
        return len(self.at_hand) + self._reserve.size()

    def remove(self, character: Character) -> None:
        del self.at_hand[character.number]
        self._by_name.remove(character.name)
        self.working.pop(character.number, None)

    def rename(self, character: Character, name: str) -> None:
        self.remove(character)
        character.name = name
        self.add(character)

    def get(self, number: int) -> Character | None:
        """By their number. The caller may change them, so the clock will look at their timers again."""
        if number not in self.at_hand:
            self._ask("number", number)
        self.touched.add(number)
        return self.at_hand.get(number)

    def find(self, name: str) -> Character | None:
        character = self._by_name.get(name)
        if character is None:
            self._ask("name", name_key(name))
            character = self._by_name.get(name)
        return character

    def named(self, name: str, field: str = "") -> Character:
        """Refuses a name that nobody has, and blames this field of the command."""
        character = self.find(name)
        if character is None:
            raise invalid(f"There is no character called “{name}”.", field)
        return character

    def group(self, name: str) -> list[Character]:
        """Its members, oldest first."""
        key = name_key(name)
        self._ask("group", key)
        effort.spend(len(self.at_hand) // 50)
        # Thousands share a few spellings, so each spelling is compared once.
        spellings: set[str] = set()
        for character in self.at_hand.values():
            spellings.update(character.groups)
        same = {group for group in spellings if name_key(group) == key}
        return _oldest_first(character for character in self.at_hand.values() if not same.isdisjoint(character.groups))

    def may_be_exposed(self, group: str) -> bool:
        """Far quicker than looking at its members, which an import would do for each who joins."""
        key = name_key(group)
        self._ask("group", key)
        return key in map(name_key, self.exposed)

    def principals(self) -> list[Character]:
        """Everyone who is not part of a crowd, foes included."""
        return _oldest_first(character for character in self.at_hand.values() if not character.crowd)

    def numbered(self, numbers: Iterable[int]) -> list[Character]:
        """In the order given, less any who have left the campaign."""
        found = []
        for number in numbers:
            character = self.get(number)
            if character:
                found.append(character)
        return found

    def in_play(self) -> list[Character]:
        """The principals who are neither dead nor benched."""
        return [character for character in self.principals() if character.in_play]

    def party(self) -> list[Character]:
        """The player characters."""
        return _oldest_first(character for character in self.at_hand.values() if not character.npc)

    def everyone(self) -> list[Character]:
        self._ask("all", "")
        return _oldest_first(self.at_hand.values())

    def healers_at_work(self) -> list[Character]:
        return _oldest_first(self.working.values())

    def call_up(self, time: int) -> None:
        """Brings to hand everyone with something due by then."""
        self._ask("due", time)

    def next_due(self) -> int | None:
        """When the first of them has something due."""
        if self._reserve:
            first_in_reserve = self._reserve.next_due()
            if first_in_reserve is not None:
                self.call_up(first_in_reserve)
        times = [next_due(character) for character in self.at_hand.values()]
        return min((time for time in times if time is not None), default=None)

    def _ask(self, by: Question, value: str | int) -> None:
        """Brings to hand those of the reserve who match. No question is asked twice."""
        if self._reserve is None or (by, value) in self._asked:
            return
        self._asked.add((by, value))
        for character in self._reserve.fetch(by, value):
            self.add(character)
        if by == "all":
            self._reserve = None


def _oldest_first(characters: Iterable[Character]) -> list[Character]:
    return sorted(characters, key=lambda character: character.number)
