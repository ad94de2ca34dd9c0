"""The words of the game. None of them is ever taken for a cause, unless "from" comes first."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Literal, NamedTuple

from ailments.importers.vocabulary import OTHER_SPELLINGS, UNVALUED, VALUED
from rules.body.modifiers import conditions_of
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character
from rules.values.fields import name_key

Kind = Literal["mark", "direction", "tally", "condition", "type", "remedy", "elsewhere"]

SHORTEST_START = 3
LONGEST_PHRASE = 6
VALUED_CONDITIONS = (*VALUED, "wounded")
PLAIN_CONDITIONS = (*UNVALUED, "off-guard")


class Meaning(NamedTuple):
    """An `elsewhere` word is one that the field knows and can't act on: its `name` says what to do."""

    kind: Kind
    name: str


class Word(NamedTuple):
    typed: str
    meaning: Meaning | None


_DAMAGE_TYPES = (
    "acid bludgeoning cold electricity fire force lightning mental necrotic piercing poison precision psychic radiant "
    "slashing sonic spirit thunder vitality void"
)
_TO_EXPOSE = "To give an ailment, use Expose. For ailment damage, type -3a."
_SPELLINGS: dict[Meaning, str] = {
    Meaning("mark", "critical"): "!, crit, critical, critical hit, crit hit",
    Meaning("mark", "ailment"): "ailment, ail",
    Meaning("mark", "wound"): "wound, wounds",
    Meaning("mark", "bleed"): "bleed, bleeds, bleeding",
    Meaning("mark", "persistent"): "persistent, pers, ongoing",
    Meaning("direction", "-"): "damage, dmg",
    Meaning("direction", "+"): "heal, heals, healed, healing",
    Meaning("remedy", ""): "potion, elixir",
    Meaning("direction", ""): "hp, health, hit points, points",
    Meaning("tally", "temp_health"): "t, th, thp, tmp, temp, temphp, temporary",
    Meaning("tally", "exhaustion"): "exh, exhaustion, exhausted",
    Meaning("tally", "sup"): "sup, supply, supplies",
    Meaning("tally", "wound_penalties"): "wp, penalty, penalties, wound penalty, wound penalties",
    Meaning("elsewhere", "Set a status under Correct."): "dying, stable",
    Meaning("elsewhere", "Change the maximum health under Edit."): "max, maximum",
    Meaning("elsewhere", "To halve or double, type -22/2 or -7*2."): "half, halved, double, doubled",
    Meaning("elsewhere", "Type the damage that gets through."): "resist, resists, resistance, weakness, save",
    Meaning("elsewhere", "Nonlethal damage is not tracked."): "nonlethal, non-lethal, non lethal, nl",
    Meaning("elsewhere", "That is not counted here."): "ration, rations, potions, elixirs, slot, slots, focus",
    Meaning("elsewhere", "Two hits add up as -14-5."): "plus, minus, times, twice",
    Meaning("elsewhere", "For damage each round, type 1d6 bleed."): "per round, each round, every round, rounds",
    Meaning("elsewhere", _TO_EXPOSE): "disease, venom, toxin, curse, parasite, poisoned",
}
_ALWAYS = {
    **{spelling: meaning for meaning, spellings in _SPELLINGS.items() for spelling in spellings.split(", ")},
    **{name: Meaning("type", name) for name in _DAMAGE_TYPES.split()},
    **{name: Meaning("condition", name) for name in (*VALUED_CONDITIONS, *PLAIN_CONDITIONS)},
    **{spelling: Meaning("condition", name) for spelling, name in OTHER_SPELLINGS.items()},
    **dict.fromkeys(("flat-footed", "flat footed", "off guard"), Meaning("condition", "off-guard")),
}


class Vocabulary:
    """The fixed words, with those of this campaign's library and this character's sheet."""

    def __init__(self, game: Game, character: Character) -> None:
        ailments = {name_key(one.name): Meaning("elsewhere", _TO_EXPOSE) for one in game.library.ailments.values()}
        own = {name: Meaning("condition", name) for name in conditions_of(game, character)}
        self.meanings = ailments | own | _ALWAYS

    def read(self, typed: list[str]) -> Iterator[Word]:
        """The longest phrase that means something comes first."""
        while typed:
            size = next((size for size in range(LONGEST_PHRASE, 1, -1) if self._exactly(typed[:size])), 1)
            yield Word(" ".join(typed[:size]), self._exactly(typed[:size]))
            typed = typed[size:]

    def by_its_start(self, typed: str) -> Meaning | None:
        """For a name that opens the line, where it can't be a cause."""
        if meaning := self._exactly([typed]):
            return meaning
        start = name_key(typed)
        found = {meaning for spelling, meaning in self.meanings.items() if spelling.startswith(start)}
        return found.pop() if len(found) == 1 and len(start) >= SHORTEST_START else None

    def doubt(self, typed: str) -> None:
        """A word of the game that is cut short or misspelt is no cause either."""
        word = name_key(typed)
        started = [spelling for spelling in _ALWAYS if spelling.startswith(word)]
        long_ones = [spelling for spelling in _ALWAYS if len(spelling) > 4]
        if close := started or get_close_matches(word, long_ones, 1, 0.82):
            raise invalid(f"Did you mean “{close[0]}”? If “{typed}” is the cause, put “from” before it.")

    def _exactly(self, typed: list[str]) -> Meaning | None:
        return self.meanings.get(name_key(" ".join(typed)).rstrip("."))
