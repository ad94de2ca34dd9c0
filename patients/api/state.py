"""A campaign's state as its GM sees it."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from patients.wording.findings import worded
from patients.wording.sentences import sentence
from rules.body import cooldowns, illness, wards
from rules.body.modifiers import conditions_of
from rules.events import Event, Learned
from rules.game import Game
from rules.library import Entry, as_fields
from rules.library.creatures import Creature
from rules.sheet import Sheet
from rules.state import Case, Character, Cooldown, Stock
from rules.time import calendar

_AS_THEY_ARE = (*Sheet.model_fields, "status", "wound_damage", "ailment_damage", "wound_penalties", "dying")


def state(game: Game, revision: int, *, with_library: bool = True) -> dict[str, Any]:
    shown: dict[str, Any] = {
        "revision": revision,
        "time": game.time,
        "date": calendar.moment(game.settings, game.time),
        "fight": _fight(game),
        "journey": _journey(game),
        "scheduled": _scheduled(game),
        "characters": {character.name: sheet(game, character) for character in game.cast.everyone()},
    }
    if with_library:
        shown |= _library(game)
        shown["rules"] = game.rules.name
        # A house rule that is not set shows as null.
        settings = game.settings.model_dump(mode="json")
        shown["settings"] = {name: settings.get(name) for name in game.rules.settings}
    return shown


def _fight(game: Game) -> dict[str, Any] | None:
    fight = game.underway.fight
    if not fight:
        return None
    return {"order": [place.name for place in fight.order], "turn": fight.current.name, "round": fight.round}


def _journey(game: Game) -> dict[str, Any] | None:
    journey = game.underway.journey
    if not journey:
        return None
    return {"days": journey.days, "done": journey.done}


def _scheduled(game: Game) -> dict[str, Any]:
    return {item.name: item.model_dump(mode="json", exclude={"name"}) for item in game.library.scheduled.values()}


def _library(game: Game) -> dict[str, Any]:
    library = game.library
    return {
        "library": {ailment.name: ailment.worked_out() for ailment in library.ailments.values()},
        "powers": _by_name(library.powers.values()),
        "remedies": _by_name(remedy for remedy in game.remedies.values() if not remedy.retired),
        "creatures": {creature.name: _creature(game, creature) for creature in library.creatures.values()},
        "injuries": _by_name(library.injuries.values()),
        "prepared_fights": _by_name(library.fights.values()),
    }


def _by_name(entries: Iterable[Entry]) -> dict[str, Any]:
    return {entry.name: as_fields(entry) for entry in entries}


def sheet(game: Game, character: Character) -> dict[str, Any]:
    """One character: what the GM wrote of them, and what play has made of them."""
    bleed, treatment, rest = character.bleeding, character.treatment, character.rest
    shown = {name: getattr(character, name) for name in _AS_THEY_ARE} | {
        "health": character.health,
        "max_health": character.full_health,
        "medicine_bonus": game.rules.sheet.medicine_bonus(character),
        **game.rules.sheet.own_values(character),
        "foe": character.foe is not None,
        "benched": character.benched,
        "bleeding": bleed.damage if bleed else None,
        "persistent": {persistent.type: persistent.damage for persistent in character.bleeds},
        "conditions": conditions_of(game, character),
        "findings": [*map(worded, character.findings), *(clue.text for clue in character.known_clues)],
        "effects": character.effects,
        **holdings(game, character),
        "injuries": injuries(game, character),
        "scars": [scar.text for scar in character.scars],
        "symptoms": illness.all_symptoms(game, character.cases),
        "cooldowns": [_cooldown(game, character, held) for held in cooldowns.shown(game, character)],
        "ailments": {game.ailment(case).name: case_state(game, case) for case in character.cases},
        "exposures": [game.library.ailments[exposure.ailment].name for exposure in character.exposures],
        "treatment": treatment and {"action": treatment.action, "until": treatment.ends},
        "rest": rest and {"kind": rest.kind, "until": rest.ends},
    }
    if not game.rules.wounds.defences_have_numbers:
        shown |= _defences_listed(character)
    return shown


def injuries(game: Game, character: Character) -> dict[str, Any]:
    shown = {}
    for borne in character.injuries:
        injury = game.library.injuries[borne.injury]
        shown[injury.name] = {
            "part": injury.part,
            "grave": injury.grave,
            "dressed": borne.dressed,
            "mends_at": borne.mends_at,
        }
    return shown


def holdings(game: Game, character: Character) -> dict[str, Any]:
    return {
        "remedies": [asdict(held) | {"remedy": game.remedy(held.remedy).name} for held in character.remedies],
        "stocks": {name: _stock(stock) for name, stock in character.stocks.items()},
        "wards": [asdict(ward) | {"until": until} for ward, until in wards.held_by(character)],
    }


def _creature(game: Game, creature: Creature) -> dict[str, Any]:
    shown = as_fields(creature)
    if not game.rules.wounds.defences_have_numbers:
        shown |= _defences_listed(creature)
    return shown


def _defences_listed(holder: Character | Creature) -> dict[str, list[str]]:
    return {"resistances": list(holder.resistances), "weaknesses": list(holder.weaknesses)}


def _stock(stock: Stock) -> dict[str, Any]:
    shown: dict[str, Any] = {"left": stock.left, "max": stock.max}
    if stock.refills:
        shown["refills"] = stock.refills
    return shown


def case_state(game: Game, case: Case) -> dict[str, Any]:
    course = game.ailment(case).progress(case)
    mistaken_by = _names(game, (mistake.who for mistake in case.mistakes))
    return {**course, "diagnosed_by": _names(game, case.diagnosed_by), "mistaken_by": mistaken_by}


def _names(game: Game, numbers: Iterable[int]) -> list[str]:
    """Leaves out anyone who has been removed since."""
    characters = map(game.cast.get, numbers)
    return [character.name for character in characters if character]


def event(happened: Event) -> dict[str, Any]:
    shown = {"kind": happened.kind, **vars(happened), "sentence": sentence(happened)}
    if isinstance(happened, Learned) and happened.finding:
        shown["finding"] = worded(happened.finding)
    return shown


def _cooldown(game: Game, patient: Character, cooldown: Cooldown) -> dict[str, Any]:
    shown = {"action": cooldown.action, "until": cooldowns.opens(game, patient, cooldown)}
    healer = game.cast.get(cooldown.healer)
    if healer and not cooldown.everyone:
        shown["healer"] = healer.name
    if cooldown.injury is not None:
        shown["injury"] = game.library.injuries[cooldown.injury].name
    if cooldown.power is not None:
        shown["power"] = game.power_or_remedy(cooldown.power).name
    return shown
