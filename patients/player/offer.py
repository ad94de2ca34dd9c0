"""One thing that a player can ask to do."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from rules.refusal import Refusal
from rules.values.fields import listed


@dataclass(frozen=True, slots=True)
class Offer:
    action: str
    label: str
    subject: int = 0  # the number of a power, a remedy, an injury or a known ailment
    obstacle: str = ""
    chance: str = ""  # and what it would do
    is_a_guess: bool = False  # it is for a case that the player doesn't know, if there is one at all
    for_the_gm: bool = False  # to pick the healer, or to see what else it touches
    has_a_patient: bool = True  # false for brewing, and for dosing a town
    picks: dict[str, Any] = field(default_factory=dict)  # more fields of its Treatment
    pick: str = ""  # the one of those that the player chooses: "dc", "rank" or "amount"
    choices: dict[int, str] = field(default_factory=dict)  # its values, each with its words; 0 leaves it to the rules
    others: dict[int, str] = field(default_factory=dict)  # who could be patients too, by number
    most_others: int = 0

    @property
    def key(self) -> str:
        """What the phone sends to ask for it."""
        return "-".join(map(str, (self.action, self.subject, *self.picks.values())))

    @property
    def needs_the_gm(self) -> bool:
        return self.is_a_guess or self.for_the_gm

    def chosen(self, typed: str) -> Self:
        """With one of its choices made."""
        if typed in ("", "0"):
            return self
        for value, words in self.choices.items():
            if str(value) == typed:
                in_short, _, _ = words.partition(":")
                return replace(self, label=f"{self.label} ({in_short})", picks=self.picks | {self.pick: value})
        raise Refusal("not_applicable", "That choice is no longer open to you.")

    def also_for(self, names: list[str]) -> Self:
        """With more patients."""
        chosen = {number: name for number, name in self.others.items() if name in names}
        if not chosen:
            return self
        if len(chosen) > self.most_others:
            raise Refusal("too_many", f"That takes at most {self.most_others + 1} patients.")
        label = f"{self.label}, with {listed(chosen.values())},"
        return replace(self, label=label, picks=self.picks | {"patients": list(chosen)})
