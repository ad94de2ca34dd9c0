"""The words of the game. None of them is ever taken for a cause, unless "from" comes first."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Literal, NamedTuple

from patients.row_field.names import which
from rules.body.modifiers import conditions_of
from rules.game import Game
from rules.refusal import invalid
from rules.state import Character
from rules.values.condition_names import OTHER_SPELLINGS, UNVALUED, VALUED
from rules.values.fields import name_key

Kind = Literal["mark", "direction", "tally", "condition", "type", "remedy", "ailment", "elsewhere"]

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


_TYPES = (
    "acid bludgeoning cold electricity fire force lightning mental necrotic piercing poison precision psychic radiant "
    "slashing sonic spirit thunder vitality void"
)
DAMAGE_TYPES = _TYPES.split()
_TO_EXPOSE = "Name the ailment, or use Expose. For ailment damage, type -3a."
_TO_RESIST = "Set that once under Edit, More of the sheet. Then give the type, as in -12 fire."
_POISONS = ("poison", "venom", "toxin")
_SPELLINGS: dict[Meaning, str] = {
    Meaning("mark", "critical"): "!, crit, critical, critical hit, crit hit",
    Meaning("mark", "ailment"): "ailment, ail",
    Meaning("mark", "wound"): "wound, wounds",
    Meaning("mark", "bleed"): "bleed, bleeds, bleeding",
    Meaning("mark", "persistent"): "persistent, pers, ongoing",
    Meaning("mark", "nonlethal"): "nonlethal, non-lethal, non lethal, nl, knockout, knock out, knock-out, ko, subdual",
    Meaning("direction", "-"): "damage, dmg",
    Meaning("direction", "+"): "heal, heals, healed, healing",
    Meaning("remedy", ""): "potion, elixir",
    Meaning("direction", ""): "hp, health, hit points, points",
    Meaning("tally", "temp_health"): "t, th, thp, tmp, temp, temphp, temporary",
    Meaning("tally", "exhaustion"): "exh, exhaustion, exhausted",
    Meaning("tally", "sup"): "sup, supply, supplies",
    Meaning("tally", "wound_penalties"): "wp, penalty, penalties, wound penalty, wound penalties",
    Meaning("elsewhere", "Type a status alone, as in dead or dying."): "dying, stable",
    Meaning("elsewhere", "Change the maximum under Edit."): "max, maximum",
    Meaning("elsewhere", "To double, type -7*2."): "double, doubled",
    Meaning("elsewhere", _TO_RESIST): "resist, resistance, weakness",
    Meaning("elsewhere", "Say who saved at the end, as in -8d6 fire, Bram saves."): "half, halved, save, saves, saved",
    Meaning("elsewhere", "Two hits add up as -14-5."): "plus, minus, times, twice",
    Meaning("elsewhere", "For damage each round, type 1d6 bleed."): "per round, each round, every round, rounds",
    Meaning("elsewhere", _TO_EXPOSE): "disease, venom, toxin, curse, parasite",
    Meaning("elsewhere", "Hit Dice are spent under Rest."): "hit die, hit dice, hd",
}
_ALWAYS = {
    **{spelling: meaning for meaning, spellings in _SPELLINGS.items() for spelling in spellings.split(", ")},
    **{name: Meaning("type", name) for name in DAMAGE_TYPES},
    **{name: Meaning("condition", name) for name in (*VALUED_CONDITIONS, *PLAIN_CONDITIONS)},
    **{spelling: Meaning("condition", name) for spelling, name in OTHER_SPELLINGS.items()},
    **dict.fromkeys(("flat-footed", "flat footed", "off guard"), Meaning("condition", "off-guard")),
}


class Vocabulary:
    """The fixed words, with those of this campaign's library and this character's sheet."""

    def __init__(self, game: Game, character: Character) -> None:
        types = (*game.rules.wounds.types, *character.resistances, *character.weaknesses, *character.immunities)
        own = {name: Meaning("type", name) for name in types if name != "all"}
        own |= {name: Meaning("condition", name) for name in conditions_of(game, character)}
        usual = {name: Meaning("condition", name) for name in game.rules.conditions.usual}
        self.meanings = _ailments(game) | {"poisoned": Meaning("elsewhere", _TO_EXPOSE)} | usual | own | _ALWAYS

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
        usable = [spelling for spelling, meaning in _ALWAYS.items() if meaning.kind != "elsewhere"]
        started = [spelling for spelling in usable if spelling.startswith(word)]
        long_ones = [spelling for spelling in usable if len(spelling) > 4]
        if close := started or get_close_matches(word, long_ones, 1, 0.82):
            raise invalid(f"Did you mean “{close[0]}”? If “{typed}” is the cause, put “from” before it.")

    def _exactly(self, typed: list[str]) -> Meaning | None:
        return self.meanings.get(name_key(" ".join(typed)).rstrip("."))


def _ailments(game: Game) -> dict[str, Meaning]:
    """Each by its name, and a poison also by what makes it: "centipede" for Giant Centipede Venom."""
    names = [one.name for one in game.library.ailments.values() if not one.retired]
    short: dict[str, list[str]] = {}
    for name in names:
        *source, last = name_key(name).split()
        for start in range(len(source)) if last in _POISONS else ():
            for ending in ((), *((word,) for word in _POISONS)):
                short.setdefault(" ".join((*source[start:], *ending)), []).append(name)
    meanings = {
        typed: Meaning("elsewhere", which(found)) if found[1:] else Meaning("ailment", found[0])
        for typed, found in short.items()
    }
    return meanings | {name_key(name): Meaning("ailment", name) for name in names}
