"""A campaign's characters: those at hand, and a reserve that is asked for the rest only when they matter."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, Protocol

from rules.refusal import invalid
from rules.state import Character
from rules.timers import next_due
from rules.values import effort
from rules.values.names import ByName, name_key

MOST_CHARACTERS = 10_000
MOST_ASKED_SINGLY = 20  # for more than this, one question for the whole reserve is quicker

Question = Literal["name", "number", "due", "group", "exposed", "ailment", "having", "all"]
Possession = Literal["injuries", "powers", "remedies"]  # fields of a character that few members of a crowd fill


class Outline(NamedTuple):
    """The little of a character that can be known without bringing them to hand."""

    number: int
    name: str
    crowd: str
    is_hidden: bool  # an NPC whom the players can't see
    dead: bool

    @classmethod
    def of(cls, character: Character) -> "Outline":
        is_hidden = character.npc and not character.shown
        return cls(character.number, character.name, character.crowd, is_hidden, character.dead)


class Reserve(Protocol):
    """Holds members of crowds who have no treatment or standing order running. Everyone else is always at hand."""

    def fetch(self, by: Question, value: str | int) -> Iterable[Character]:
        """Those that match and have not been handed over before."""

    def outlines(self, by: Question, value: str | int) -> Iterable[Outline]:
        """Of those whom `fetch` would give. They stay in the reserve."""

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
        return self._members_at_hand(key)

    def outlines(self, group: str | None = None) -> list[Outline]:
        """Of everyone or of a group, oldest first. It is far quicker than bringing a crowd to hand."""
        if group is None:
            found = [*map(Outline.of, self.at_hand.values()), *self._outlines_in_reserve("all", "")]
        else:
            key = name_key(group)
            found = [*map(Outline.of, self._members_at_hand(key)), *self._outlines_in_reserve("group", key)]
        return sorted(found)

    def sick_with(self, ailment: int) -> list[Character]:
        """Those with a running case of the ailment of this number, oldest first."""
        self._ask("ailment", ailment)
        return _oldest_first(character for character in self.at_hand.values() if character.case_of(ailment))

    def having(self, possession: Possession) -> list[Character]:
        """Those for whom this field isn't empty, oldest first."""
        self._ask("having", possession)
        return _oldest_first(character for character in self.at_hand.values() if getattr(character, possession))

    def expect(self, names: Iterable[str]) -> None:
        """Call it before finding many by name. It spares the reserve a question for each."""
        wanted = {name_key(name) for name in names if name not in self._by_name}
        if len(wanted) <= MOST_ASKED_SINGLY:
            return
        in_reserve = {name_key(outline.name) for outline in self._outlines_in_reserve("all", "")}
        if len(wanted & in_reserve) > MOST_ASKED_SINGLY:
            self._ask("all", "")
        else:
            self._asked.update(("name", key) for key in wanted - in_reserve)

    def may_be_exposed(self, group: str) -> bool:
        """Far quicker than looking at its members, which an import would do for each who joins."""
        key = name_key(group)
        self._ask("exposed", key)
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

    def _outlines_in_reserve(self, by: Question, value: str) -> Iterable[Outline]:
        if self._reserve is None or (by, value) in self._asked:
            return ()
        return self._reserve.outlines(by, value)

    def _members_at_hand(self, key: str) -> list[Character]:
        effort.spend(len(self.at_hand) // 50)
        # Thousands share a few spellings, so each spelling is compared once.
        spellings: set[str] = set()
        for character in self.at_hand.values():
            spellings.update(character.groups)
        same = {group for group in spellings if name_key(group) == key}
        return _oldest_first(character for character in self.at_hand.values() if not same.isdisjoint(character.groups))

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
