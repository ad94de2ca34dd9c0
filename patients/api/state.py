"""A campaign's state as its GM sees it."""

from dataclasses import asdict
from typing import Any

from patients.wording.findings import worded
from patients.wording.sentences import sentence
from rules.body import cooldowns, illness, wards
from rules.body.modifiers import conditions_of
from rules.events import Event, Learned
from rules.game import Game
from rules.library import Ailment, Stage, StagedAilment, as_fields
from rules.sheet import Sheet
from rules.state import Case, Character, Cooldown, Stock
from rules.time import calendar

_AS_THEY_ARE = (*Sheet.model_fields, "status", "wound_damage", "ailment_damage", "wound_penalties", "dying")


def state(game: Game, revision: int, *, with_library: bool = True) -> dict[str, Any]:
    fight, journey = game.underway.fight, game.underway.journey
    shown: dict[str, Any] = {
        "revision": revision,
        "time": game.time,
        "date": calendar.moment(game.settings, game.time),
        "fight": fight
        and {"order": [place.name for place in fight.order], "turn": fight.current.name, "round": fight.round},
        "journey": journey and {"days": journey.days, "done": journey.done},
        "scheduled": {
            item.name: item.model_dump(mode="json", exclude={"name"}) for item in game.library.scheduled.values()
        },
        "characters": {character.name: sheet(game, character) for character in game.cast.everyone()},
    }
    if with_library:
        shown["library"] = {ailment.name: library_entry(ailment) for ailment in game.library.ailments.values()}
        shown["powers"] = {power.name: as_fields(power) for power in game.library.powers.values()}
        shown["remedies"] = {one.name: as_fields(one) for one in game.remedies.values() if not one.retired}
        shown["rules"] = game.rules.name
        shown["settings"] = game.settings.model_dump(mode="json", include=set(game.rules.settings))
    return shown


def sheet(game: Game, character: Character) -> dict[str, Any]:
    bleed, treatment, rest = character.bleeding, character.treatment, character.rest
    return {name: getattr(character, name) for name in _AS_THEY_ARE} | {
        "health": character.health,
        "max_health": character.full_health,
        "medicine_bonus": game.rules.sheet.medicine_bonus(character),
        **game.rules.sheet.own_values(character),
        "benched": character.benched,
        "bleeding": bleed.damage if bleed else None,
        "persistent": {one.type: one.damage for one in character.bleeds},
        "conditions": conditions_of(game, character),
        "findings": [worded(found) for found in character.findings],
        "effects": character.effects,
        **holdings(game, character),
        **({} if game.rules.wounds.defences_have_numbers else _defences_listed(character)),
        "symptoms": illness.all_symptoms(game, character.cases),
        "cooldowns": [_cooldown(game, character, held) for held in cooldowns.shown(game, character)],
        "ailments": {game.ailment(case).name: case_state(game, case) for case in character.cases},
        "exposures": [game.library.ailments[exposure.ailment].name for exposure in character.exposures],
        "treatment": treatment and {"action": treatment.action, "until": treatment.ends},
        "rest": rest and {"kind": rest.kind, "until": rest.ends},
    }


def holdings(game: Game, character: Character) -> dict[str, Any]:
    return {
        "remedies": [asdict(held) | {"remedy": game.remedy(held.remedy).name} for held in character.remedies],
        "stocks": {name: _stock(stock) for name, stock in character.stocks.items()},
        "wards": [asdict(ward) | {"until": until} for ward, until in wards.held_by(character)],
    }


def _defences_listed(character: Character) -> dict[str, list[str]]:
    return {"resistances": list(character.resistances), "weaknesses": list(character.weaknesses)}


def _stock(stock: Stock) -> dict[str, Any]:
    return {"left": stock.left, "max": stock.max} | ({"refills": stock.refills} if stock.refills else {})


def case_state(game: Game, case: Case) -> dict[str, Any]:
    course = game.ailment(case).progress(case)
    return {**course, "diagnosed_by": [one.name for number in case.diagnosed_by if (one := game.cast.get(number))]}


def library_entry(ailment: Ailment) -> dict[str, Any]:
    """With the DC and each "as stage N" worked out."""
    entry = as_fields(ailment) | {"dc": ailment.target}
    if isinstance(ailment, StagedAilment):
        entry["stages"] = [_stage(ailment.stage(number)) for number in range(1, len(ailment.stages) + 1)]
    return entry


def event(happened: Event) -> dict[str, Any]:
    shown = {"kind": happened.kind, **vars(happened), "sentence": sentence(happened)}
    if isinstance(happened, Learned) and happened.finding:
        shown["finding"] = worded(happened.finding)
    return shown


def _stage(stage: Stage) -> dict[str, Any]:
    """The rarer fields show only where they are set."""
    return stage.model_dump(include={"duration", "damage", "conditions", "kills"}) | stage.model_dump(
        exclude_defaults=True
    )


def _cooldown(game: Game, patient: Character, cooldown: Cooldown) -> dict[str, Any]:
    shown = {"action": cooldown.action, "until": cooldowns.opens(game, patient, cooldown)}
    if not cooldown.everyone and (healer := game.cast.get(cooldown.healer)):
        shown["healer"] = healer.name
    if cooldown.power is not None:
        shown["power"] = game.means(cooldown.power).name
    return shown
