"""The state as one player may see it, in the API's shape. A field reaches a player only by being listed here."""

from dataclasses import asdict, replace
from typing import Any

from patients.page_parts import figure
from patients.player.knowledge import A_REMEDY, Knowledge
from patients.wording.findings import for_its_player
from rules.body import cooldowns, effects, illness, supplies, wards
from rules.cases.towns import Town
from rules.clock import fights
from rules.library import Ailment
from rules.state import Case, Character, Cooldown
from rules.time import calendar

Fields = dict[str, Any]

_OF_THEIR_OWN_SHEET = (
    *("status", "dying", "exhaustion", "wound_penalties", "temp_health", "sup", "benched", "own_dice"),
    *("medicine_ranks", "lore_bonus", "fortitude", "reflex", "will", "level", "constitution"),
    *("physical", "mental", "social", "spiritual_awareness", "equipment", "powers", "feats"),
    *("resistances", "weaknesses", "immunities"),
)
_OF_AN_AILMENT = {
    *("name", "kind", "symptoms", "onset", "difficulty", "diagnosed_by", "conditions"),
    *("mortality", "transmission", "vectors", "interval", "max_intervals", "curable", "changes", "resisted_by"),
    *("save", "max_duration", "virulent", "blocks_healing", "stages"),
    *("effect", "repeat", "drains", "immune_for", "spares", "keeps_exhaustion"),
}
_OF_A_STAGE = ("duration", "damage", "conditions", "kills")


def state(known: Knowledge, revision: int, towns: list[Town]) -> Fields:
    game = known.game
    people = known.company
    you = None
    if known.me.number in known.people:
        people = [known.me, *people]
        you = known.me.name
    return {
        "revision": revision,
        "time": game.time,
        "date": calendar.moment(game.settings, game.time),
        "you": you,
        "fight": _fight(known),
        "characters": {person.name: sheet(known, person) for person in people},
        "library": _library(known, people),
        "groups": {town.name: {"members": town.members, "sick": town.sick, "dead": town.dead} for town in towns},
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
        "groups": {},
    }


def sheet(known: Knowledge, character: Character) -> Fields:
    if character is known.me:
        return _own(known)
    if character.foe:
        return _foe(known, character)
    return _companion(known, character)


def _fight(known: Knowledge) -> Fields | None:
    """Whoever they may not see has no name."""
    fight = known.game.underway.fight
    if not fight:
        return None
    following = fights.up_next(known.game, fight)
    foes = {}
    for place in fight.order:
        seen = [known.people[number].name for number in place.foes if number in known.people]
        if seen:
            foes[place.name] = seen
    return {
        "order": [known.name_in_the_order(place) for place in fight.order],
        "turn": known.name_in_the_order(fight.current),
        "next": following and known.name_in_the_order(following),
        "round": fight.round,
        "foes": foes,
    }


def _word(character: Character) -> str:
    if character.status != "alive":
        return character.status
    if not character.hurt:
        return "unhurt"
    if 2 * character.health > character.full_health:
        return "hurt"
    return "badly hurt"


def _own(known: Knowledge) -> Fields:
    game, me = known.game, known.me
    conditions = known.conditions()
    return {
        **{name: getattr(me, name) for name in _OF_THEIR_OWN_SHEET},
        **game.rules.sheet.own_values(me),
        **_signs(known, me),
        **_numbers(known, me),
        **_conditions(known, me, conditions),
        **_belongings(known),
        "word": _word(me),
        "dying_is_counted": game.rules.dying.has_value,
        "medicine_bonus": game.rules.sheet.medicine_bonus(me),
        "persistent": {bleed.type: bleed.damage for bleed in me.bleeds},
        "findings": [*map(for_its_player, me.findings), *(clue.text for clue in me.known_clues)],
        "cooldowns": [_cooldown(known, me, held) for held in known.cooldowns(me)],
        "cooldowns_as_healer": _cooldowns_as_healer(known),
        "treatment": me.treatment and {"action": me.treatment.action, "until": me.treatment.ends},
        "rest": me.rest and {"kind": me.rest.kind, "until": me.rest.ends},
    }


def _belongings(known: Knowledge) -> Fields:
    game, me = known.game, known.me
    remedies = []
    for held in me.remedies:
        remedies.append({"remedy": game.remedy(held.remedy).name, "rank": held.rank, "stock": held.stock})
    return {
        "stock": supplies.stock(game, me),
        "stocks": {name: {"left": stock.left, "max": stock.max} for name, stock in me.stocks.items()},
        "remedies": remedies,
        "wards": [asdict(known.ward_as_told(ward)) | {"until": until} for ward, until in wards.held_by(me)],
    }


def _companion(known: Knowledge, character: Character) -> Fields:
    """Another player character, or an NPC whom the GM shows (K1)."""
    fields = _signs(known, character)
    health_as = known.game.settings.party_health
    if health_as != "nothing":
        fields |= {"status": character.status, "word": _word(character)}
    if health_as == "numbers":
        fields |= _numbers(known, character)
    fields["cooldowns"] = []
    for held in known.cooldowns(character):
        if cooldowns.is_public(known.game, held):
            fields["cooldowns"].append(_cooldown(known, character, held))
    return fields


def _foe(known: Knowledge, foe: Character) -> Fields:
    """A word and no numbers, whatever the party sees of each other (E8)."""
    return {
        **_signs(known, foe),
        **_conditions(known, foe, known.conditions_from_the_gm(foe)),
        "status": foe.status,
        "word": _word(foe),
        "cooldowns": [],
    }


def _signs(known: Knowledge, patient: Character) -> Fields:
    """What anyone can see of them, and the cases that this player knows."""
    game = known.game
    running = {game.ailment(case).name: case for case in known.known_cases(patient)}
    return {
        "foe": patient.foe is not None,
        "symptoms": illness.all_symptoms(game, known.noticed_cases(patient)),
        "bleeding": patient.bleeding and patient.bleeding.damage,
        "injuries": figure.injuries_of(game, patient),
        "scars": [scar.text for scar in patient.scars],
        "scar_parts": [scar.part for scar in patient.scars],
        "ailments": {name: _case(known, case) for name, case in running.items()},
        "next_saves": {name: cooldowns.next_save(game, case) for name, case in running.items()},
        "unshared": known.unshared(patient),
    }


def _conditions(known: Knowledge, bearer: Character, conditions: dict[str, int]) -> Fields:
    """With what ends each, where the GM gave it an end."""
    endings = {}
    for effect in bearer.effects:
        if effect.kind == "condition" and effect.condition in conditions:
            endings[effect.condition] = effects.what_ends(known.game, bearer, effect, for_players=True)
    return {
        "conditions": conditions,
        "condition_endings": endings,
        "conditions_have_values": known.game.rules.conditions.have_values,
    }


def _numbers(known: Knowledge, patient: Character) -> Fields:
    numbers = {"health": patient.health, "max_health": patient.full_health}
    if known.knows_the_split(patient):
        numbers |= {"wound_damage": patient.wound_damage, "ailment_damage": patient.ailment_damage}
    return numbers


def _case(known: Knowledge, case: Case) -> Fields:
    diagnosers = [known.name(number) for number in case.diagnosed_by]
    return {**known.game.ailment(case).progress(case), "diagnosed_by": list(filter(None, diagnosers))}


def _library(known: Knowledge, people: list[Character]) -> Fields:
    """The entries that they have recalled, and those of the running cases that they know."""
    numbers = set(known.me.known_entries)
    for person in people:
        numbers.update(filter(None, map(known.belief, person.cases)))
    ailments = known.game.library.ailments
    return {ailments[number].name: _entry(known, ailments[number]) for number in sorted(numbers & ailments.keys())}


def _entry(known: Knowledge, ailment: Ailment) -> Fields:
    entry = {name: value for name, value in ailment.worked_out().items() if name in _OF_AN_AILMENT}
    entry["dc"] = ailment.target
    entry["needs"] = ailment.needs_as_told
    if "save" in entry:
        entry["save"] = known.game.rules.sheet.save_named(entry["save"])
    if "stages" in entry:
        entry["stages"] = [_stage(stage) for stage in entry["stages"]]
    return entry


def _stage(stage: Fields) -> Fields:
    """Its text is the GM's."""
    return {name: stage[name] for name in _OF_A_STAGE}


def _cooldowns_as_healer(known: Knowledge) -> list[Fields]:
    """What keeps them from treating someone again. The public ones show under the patient."""
    found = []
    for patient in known.company:
        for held in known.cooldowns(patient):
            if not cooldowns.is_public(known.game, held):
                found.append(_cooldown(known, patient, held) | {"patient": patient.name})
    return found


def _cooldown(known: Knowledge, patient: Character, held: Cooldown) -> Fields:
    fields = {"action": held.action, "until": _opens(known, patient, held)}
    if not held.everyone:
        fields["healer"] = known.name(held.healer)
    if held.injury is not None:
        fields["injury"] = known.game.library.injuries[held.injury].name
    if held.power is not None:
        name = known.game.power_or_remedy(held.power).name
        if not known.may_read(name):
            name = A_REMEDY.capitalize()
        fields["power"] = name
    return fields


def _opens(known: Knowledge, patient: Character, held: Cooldown) -> int | None:
    """A lock that waits on a case goes by the timer that they believe in. For an unknown case it has no time."""
    if held.case is None:
        return held.until
    if held.case not in known.case_names:
        return None
    return cooldowns.opens(known.game, replace(patient, cases=known.known_cases(patient)), held)
