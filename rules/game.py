"""One campaign in play: what a command reads and changes."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from rules.cast import Cast
from rules.dice.source import DiceSource, NeedsRoll
from rules.events import Event, Halt
from rules.library import Ailment, Library, Power, Remedy
from rules.library.shelves import required_number
from rules.rule_set import RuleSet
from rules.settings import Settings
from rules.state import Case, Character, Tag, shared_tag
from rules.time import durations
from rules.underway import Underway


@dataclass(slots=True)
class Game:
    rules: RuleSet
    dice: DiceSource
    settings: Settings = field(default_factory=Settings)
    cast: Cast = field(default_factory=Cast)
    library: Library = field(default_factory=Library)
    time: int = 0
    next_number: int = 1
    underway: Underway = field(default_factory=Underway)

    # The rest lasts for one command.
    events: list[Event] = field(default_factory=list)
    alarms: set[Halt] = field(default_factory=set)  # what has befallen a player character at this instant
    halt: Halt | None = None
    remaining: int = 0
    work: int = 0
    foresees_turns: bool = False  # a copy with no fight, for the future of someone who is in one
    turn_taken_at: int | None = None  # while one character's turn runs ahead of the clock (C8), the true time
    carriers: list[tuple[Character, int]] = field(default_factory=list)  # whose interval of which ailment just ended
    recognisers: list[Character] | None = None  # J4: those who know an ailment in a whole group, once asked for
    has_false_leads: bool | None = None  # M2: whether any ailment can be mistaken for another, once asked
    _waiting: NeedsRoll | None = None
    _held_up: set[int] = field(default_factory=set)

    @property
    def stamp(self) -> int:
        """The time at which an event is written in the journal."""
        if self.turn_taken_at is None:
            return self.time
        return self.turn_taken_at

    @property
    def next_round(self) -> int:
        return self.time + self.settings.round_length

    def now_for(self, character: Character) -> int:
        """The time of the benched stands where it was."""
        if character.benched_at is None:
            return self.time
        return character.benched_at

    def alarm(self, halt: Halt, character: Character) -> None:
        """Notes what may halt the clock: for a player character, or for "worse", a traveller."""
        if halt == "worse":
            journey = self.underway.journey
            matters = journey is not None and character.number in journey.travellers
        else:
            matters = not character.npc
        if matters:
            self.alarms.add(halt)

    def seconds(self, length: str) -> int:
        return durations.seconds_in(length, self.settings.round_length)

    def new_number(self) -> int:
        self.next_number += 1
        return self.next_number - 1

    def ailment(self, case: Case) -> Ailment:
        return self.library.ailments[case.ailment]

    @property
    def remedies(self) -> dict[int, Remedy]:
        """The starters and the GM's own."""
        return self.library.remedies_with(self.rules.starter.remedies)

    def remedy(self, number: int) -> Remedy:
        return self.library.remedies.get(number) or self.rules.starter.remedies[number]

    def remedy_number(self, name: str) -> int:
        return required_number(self.remedies, name, "remedy")

    def power_or_remedy(self, number: int) -> Power | Remedy:
        """What a treatment's or a cooldown's `power` names."""
        return self.library.powers.get(number) or self.remedy(number)

    def case_tag(self, case: Case) -> Tag:
        return shared_tag(case.number, self.library.ailments[case.ailment].name)

    def tell(self, event: Event) -> None:
        """Adds an event to those of this command."""
        event.time = self.stamp
        self.events.append(event)

    def attempt(self, involved: Iterable[int], step: Callable[..., object], *arguments: Any) -> None:
        """Runs one step of an instant. If it waits for real dice, other people's steps still ask for theirs."""
        if self._held_up and not self._held_up.isdisjoint(involved):
            self._held_up.update(involved)
            return
        try:
            step(*arguments)
        except NeedsRoll as waiting:
            self._held_up.update(involved)
            if self._waiting:
                self._waiting.needs += waiting.needs
            else:
                self._waiting = waiting

    def ask_for_rolls(self) -> None:
        """Raises NeedsRoll, with every roll that an attempt has waited for."""
        if self._waiting:
            raise self._waiting
