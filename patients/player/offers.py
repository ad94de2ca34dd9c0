"""What a player can ask to do for a patient.

The rules weigh each action on stand-ins made from the projection, so no offer, reason or chance holds a secret.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from patients.journal.words import percent
from patients.player import projection
from patients.player.knowledge import Knowledge
from rules.body.interruptions import subject_of
from rules.care import advice, treatments
from rules.care.action import Action, Visit, unfit
from rules.care.odds import odds
from rules.cast import Cast
from rules.refusal import foremost
from rules.state import Bleed, Character, Treatment


@dataclass(frozen=True, slots=True)
class Offer:
    action: str
    label: str
    subject: int = 0  # a power, or a known ailment
    obstacle: str = ""
    chance: str = ""
    is_a_guess: bool = False  # it is for a case that the player doesn't know, if there is one at all
    by_anyone: bool = False  # the GM picks the healer

    @property
    def key(self) -> str:
        return f"{self.action}-{self.subject}"

    @property
    def needs_the_gm(self) -> bool:
        """To pick the case, or the healer."""
        return self.is_a_guess or self.by_anyone


A_HEALER = Offer("", "A healer", is_a_guess=True)


def offers(known: Knowledge, patient: Character) -> list[Offer]:
    """Actions that the character is not trained for are left out."""
    visits = _visits(known, patient)
    found = [offer for visit in visits if not _is_blind(visit) and (offer := _offer(visit))]
    if action := _rest_care(known, patient):
        found.append(
            Offer(action.name, action.label, chance=f"By the best healer, in a {action.during} rest", by_anyone=True)
        )
    return [*found, *(_guess(known, patient, visit) for visit in visits if _is_blind(visit))]


def is_offered(known: Knowledge, patient: Character, action: str, subject: int) -> bool:
    """Whether the patient still seems to call for it, whatever stands in the healer's way."""
    asked = known.game.rules.actions[action]
    if asked.during:
        return _rest_care(known, patient) is asked
    return any(visit.treatment == asked.aimed_at(subject) for visit in _visits(known, patient))


def _visits(known: Knowledge, patient: Character) -> list[Visit]:
    healer = _healer(known)
    game = replace(known.game, cast=Cast([healer]))
    stand_in = healer if patient is known.me else _patient(known, patient)
    actions = game.rules.actions
    ways = [way for way in advice.treatments_for(game, stand_in) if actions[way.action].on_a_phone != "never"]
    for action in () if stand_in.dead else actions.values():
        if action.on_a_phone == "blind" and (game.rules.sheet.knows_medicine(healer) or not action.trained):
            ways.append(Treatment(action.name))
    return [Visit(game, healer, [stand_in], way) for way in ways]


def _is_blind(visit: Visit) -> bool:
    return visit.action.on_a_phone == "blind" and visit.treatment.ailment is None


def _rest_care(known: Knowledge, patient: Character) -> Action | None:
    return advice.rest_care(known.game, patient) if patient is known.me else None


def _offer(visit: Visit) -> Offer | None:
    found, way, label = treatments.obstacles(visit), visit.treatment, visit.action.label
    if any(refusal.code == "untrained" for refusal in found):
        return None
    if subject := subject_of(visit.game, way):
        label = subject if way.power else f"{label}: {subject}"
    offer = Offer(way.action, label, way.ailment or way.power or 0, is_a_guess=visit.action.diagnoses)
    if refusal := foremost(found):
        return replace(offer, obstacle=refusal.message)
    return replace(offer, chance=" · ".join(_chances(visit)))


def _guess(known: Knowledge, patient: Character, visit: Visit) -> Offer:
    """Only what the healer lacks can stand in its way. Whatever the ailment needs is for the GM to say."""
    action, mine = visit.action, (held for held in known.cooldowns(patient) if held.healer == known.me.number)
    refusal = foremost([*unfit(visit.game, visit.healer), *Action.lacks(action, visit)])
    obstacle = refusal.message if refusal else ""
    if not obstacle and action.trained and any(held.action == action.name for held in mine):
        obstacle = f"Again after {patient.name}'s next save."
    return Offer(action.name, action.label, obstacle=obstacle, is_a_guess=True)


def _chances(visit: Visit) -> Iterator[str]:
    """Only where the player knows the target. First Aid's can be a poison's DC, and Forensics is a secret check."""
    action = visit.action
    if action.odds_are_secret:
        return
    case = visit.patient.case_of(visit.treatment.ailment)
    if dcs := action.dcs(visit):
        for dc in dcs:
            yield f"{percent(odds(replace(visit, treatment=replace(visit.treatment, dc=dc))).success)} at DC {dc}"
    elif case and action.progress(visit.game, case):
        yield f"{percent(odds(visit).success)} to end it now; hits add up"
    else:
        yield f"{percent(odds(visit).success)} to succeed"


def _healer(known: Knowledge) -> Character:
    sheet = projection.sheet(known, known.me)
    as_seen = _as_seen(known, known.me, sheet)
    return replace(known.me, **as_seen, conditions=sheet["conditions"], effects=[], sup=sheet["stock"])


def _patient(known: Knowledge, patient: Character) -> Character:
    """Someone whose state the player can't see may need anything."""
    sheet = projection.sheet(known, patient)
    status = sheet.get("status", "dying")
    return Character(patient.number, patient.name, status=status, wound_penalties=1, **_as_seen(known, patient, sheet))


def _as_seen(known: Knowledge, character: Character, sheet: projection.Fields) -> dict[str, Any]:
    maybe = 0 if sheet.get("word") == "unhurt" else 1
    return {
        "max_health": sheet.get("max_health", 1) + 2,
        "wound_damage": sheet.get("wound_damage", maybe),
        "ailment_damage": sheet.get("ailment_damage", maybe),
        "bleeds": [Bleed(sheet["bleeding"], 0)] if sheet["bleeding"] else [],
        "cases": known.known_cases(character),
        "cooldowns": [held for held in known.cooldowns(character) if held.case in (None, *known.case_numbers)],
    }
