"""The state as one player may see it, in the API's shape. A field reaches a player only by being listed here."""

from dataclasses import asdict
from typing import Any

from patients.player.knowledge import A_REMEDY, Knowledge
from patients.wording.findings import for_its_player
from rules.body import cooldowns, illness, supplies, wards
from rules.clock import fights
from rules.library import Ailment, StagedAilment
from rules.state import Case, Character, Cooldown
from rules.time import calendar

Fields = dict[str, Any]

_OWN = (
    *("status", "dying", "exhaustion", "wound_penalties", "temp_health", "sup", "benched", "own_dice"),
    *("medicine_ranks", "lore_bonus", "fortitude", "reflex", "will", "level", "constitution"),
    *("physical", "mental", "social", "spiritual_awareness", "equipment", "powers", "feats"),
    *("resistances", "weaknesses", "immunities"),
)
_OF_AN_AILMENT = {
    *("name", "kind", "symptoms", "onset", "needs", "difficulty", "diagnosed_by", "conditions"),
    *("mortality", "transmission", "vectors", "interval", "max_intervals", "curable", "changes", "resisted_by"),
    *("save", "max_duration", "virulent", "blocks_healing"),
    *("effect", "repeat", "drains", "immune_for", "spares", "keeps_exhaustion"),
}
_OF_A_STAGE = {"duration", "damage", "conditions", "kills"}


def state(known: Knowledge, revision: int) -> Fields:
    game, people = known.game, [known.me, *known.company]
    numbers = {*known.me.known_entries, *(case.ailment for one in people for case in known.known_cases(one))}
    entries = (game.library.ailments[number] for number in sorted(numbers & game.library.ailments.keys()))
    return {
        "revision": revision,
        "time": game.time,
        "date": calendar.moment(game.settings, game.time),
        "you": known.me.name,
        "fight": _fight(known),
        "characters": {one.name: sheet(known, one) for one in people},
        "library": {ailment.name: _entry(known, ailment) for ailment in entries},
    }


def nobody(revision: int) -> Fields:
    """For a link whose character is not in the game."""
    return {
        "revision": revision,
        "time": None,
        "date": None,
        "you": None,
        "fight": None,
        "characters": {},
        "library": {},
    }


def sheet(known: Knowledge, character: Character) -> Fields:
    return _own(known) if character is known.me else _other(known, character)


def _fight(known: Knowledge) -> Fields | None:
    """Whoever they may not see has no name."""
    if not (fight := known.game.underway.fight):
        return None
    following = fights.up_next(known.game, fight)
    return {
        "order": [known.in_the_order(place) for place in fight.order],
        "turn": known.in_the_order(fight.current),
        "next": following and known.in_the_order(following),
        "round": fight.round,
    }


def _word(character: Character) -> str:
    if character.status != "alive":
        return character.status
    if not character.hurt:
        return "unhurt"
    return "hurt" if 2 * character.health > character.full_health else "badly hurt"


def _own(known: Knowledge) -> Fields:
    game, me = known.game, known.me
    doing, rest = me.treatment, me.rest
    return {
        **{name: getattr(me, name) for name in _OWN},
        **_signs(known, me),
        **_numbers(known, me),
        "word": _word(me),
        "dying_is_counted": game.rules.dying.has_value,
        "medicine_bonus": game.rules.sheet.medicine_bonus(me),
        **game.rules.sheet.own_values(me),
        "stock": supplies.stock(game, me),
        "stocks": {name: {"left": stock.left, "max": stock.max} for name, stock in me.stocks.items()},
        "remedies": [
            {"remedy": game.remedy(held.remedy).name, "rank": held.rank, "stock": held.stock} for held in me.remedies
        ],
        "wards": [asdict(ward) | {"source": "", "until": until} for ward, until in wards.held_by(me)],
        "persistent": {one.type: one.damage for one in me.bleeds},
        "conditions": known.conditions(),
        "conditions_have_values": game.rules.conditions.have_values,
        "findings": [for_its_player(finding) for finding in me.findings],
        "cooldowns": [_cooldown(known, me, held) for held in known.cooldowns(me)],
        "cooldowns_as_healer": [
            _cooldown(known, one, held) | {"patient": one.name}
            for one in known.company
            for held in known.cooldowns(one)
            if not cooldowns.is_public(game, held)
        ],
        "treatment": doing and {"action": doing.action, "until": doing.ends},
        "rest": rest and {"kind": rest.kind, "until": rest.ends},
    }


def _other(known: Knowledge, character: Character) -> Fields:
    shown = known.game.settings.party_health
    waits = (held for held in known.cooldowns(character) if cooldowns.is_public(known.game, held))
    return {
        **_signs(known, character),
        **({} if shown == "nothing" else {"status": character.status, "word": _word(character)}),
        **(_numbers(known, character) if shown == "numbers" else {}),
        "cooldowns": [_cooldown(known, character, held) for held in waits],
    }


def _signs(known: Knowledge, patient: Character) -> Fields:
    game, bleed = known.game, patient.bleeding
    running = {game.ailment(case).name: case for case in known.known_cases(patient)}
    return {
        "symptoms": illness.all_symptoms(game, known.noticed_cases(patient)),
        "bleeding": bleed.damage if bleed else None,
        "ailments": {name: _case(known, case) for name, case in running.items()},
        "next_saves": {name: cooldowns.next_save(game, case) for name, case in running.items()},
        "unshared": known.unshared(patient),
    }


def _numbers(known: Knowledge, patient: Character) -> Fields:
    numbers = {"health": patient.health, "max_health": patient.full_health}
    if known.knows_the_split(patient):
        numbers |= {"wound_damage": patient.wound_damage, "ailment_damage": patient.ailment_damage}
    return numbers


def _case(known: Knowledge, case: Case) -> Fields:
    course = known.game.ailment(case).progress(case)
    return {**course, "diagnosed_by": [name for number in case.diagnosed_by if (name := known.name(number))]}


def _entry(known: Knowledge, ailment: Ailment) -> Fields:
    entry = ailment.model_dump(mode="json", by_alias=True, include=_OF_AN_AILMENT) | {"dc": ailment.target}
    if "save" in entry:
        entry["save"] = known.game.rules.sheet.save_named(str(entry["save"]))
    if isinstance(ailment, StagedAilment):
        entry["stages"] = [ailment.stage(n + 1).model_dump(include=_OF_A_STAGE) for n in range(len(ailment.stages))]
    return entry


def _cooldown(known: Knowledge, patient: Character, held: Cooldown) -> Fields:
    """A lock that waits on an unknown case has no `until`, which would be that case's timer."""
    timed = held.case is None or held.case in known.case_numbers
    shown = {"action": held.action, "until": cooldowns.opens(known.game, patient, held) if timed else None}
    if not held.everyone:
        shown["healer"] = known.name(held.healer)
    if held.power is not None:
        name = known.game.means(held.power).name
        shown["power"] = name if known.may_read(name) else A_REMEDY.capitalize()
    return shown
