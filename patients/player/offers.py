"""What a player can ask to do for a patient.

The rules weigh each action on stand-ins made from the projection, so no offer, reason or chance holds a secret.
"""

from collections.abc import Iterator
from dataclasses import replace

from patients.player import remedy_offers, stand_ins
from patients.player.knowledge import Knowledge
from patients.player.offer import Offer
from patients.wording.words import percent
from rules.body.interruptions import subject_of
from rules.care import advice, treatments
from rules.care.action import Action, Visit, unfit
from rules.care.odds import odds
from rules.care.on_oneself import OwnAction
from rules.refusal import foremost
from rules.state import Character, Treatment

A_HEALER = Offer("", "A healer", is_a_guess=True)


def offers(known: Knowledge, patient: Character) -> list[Offer]:
    """Actions that the character is not trained for are left out."""
    seen = stand_ins.visit(known, patient)
    visits = _visits(seen)
    found = [offer for visit in visits if not _is_blind(visit) and (offer := _offer(visit))]
    if action := _rest_care(known, patient):
        found.append(
            Offer(action.name, action.label, chance=f"By the best healer, in a {action.during} rest", for_the_gm=True)
        )
    guesses = [_guess(known, patient, visit) for visit in visits if _is_blind(visit)]
    others = {one.number: one.name for one in (known.me, *known.company) if one is not patient}
    return [*_follow_ups(known, patient), *remedy_offers.offers(seen, others), *found, *guesses, *_lore(seen)]


def pressing(known: Knowledge) -> list[tuple[Character, Offer]]:
    """What is open for this moment only, or only they can do for themselves. These stand on the page itself."""
    me, actions = known.me, known.game.rules.actions
    found = [(one, offer) for one in known.people.values() for offer in _follow_ups(known, one)][:1]
    own = [action for action in actions.values() if isinstance(action, OwnAction)]
    if own and (me.status != "alive" or known.conditions()):
        seen = stand_ins.visit(known, me)
        visits = (replace(seen, treatment=Treatment(action.name)) for action in own)
        found += [(me, offer) for visit in visits if (offer := _offer(visit)) and not offer.obstacle]
    return found


def is_offered(known: Knowledge, patient: Character, action: str, subject: int) -> bool:
    """Whether the patient still seems to call for it, whatever stands in the healer's way."""
    asked = known.game.rules.actions[action]
    if asked.during:
        return _rest_care(known, patient) is asked
    seen = stand_ins.visit(known, patient)
    others = [*_follow_ups(known, patient), *remedy_offers.offers(seen, {}), *_lore(seen)]
    open_to_them = [(offer.action, offer.subject) for offer in others]
    open_to_them += [(visit.treatment.action, _subject(visit.treatment)) for visit in _visits(seen)]
    return (action, subject) in open_to_them


def _visits(seen: Visit) -> list[Visit]:
    game, actions = seen.game, seen.game.rules.actions
    ways = [
        way
        for way in advice.treatments_for(game, seen.patient)
        if actions[way.action].on_a_phone != "never" and way.action != remedy_offers.ACTION
    ]
    for action in () if seen.patient.dead else actions.values():
        may_try = game.rules.sheet.knows_medicine(seen.healer) or not action.trained
        if action.on_a_phone == "blind" and may_try and not action.is_off(game):
            ways.append(Treatment(action.name))
    return [replace(seen, treatment=way) for way in ways]


def _subject(way: Treatment) -> int:
    return way.power or way.ailment or 0


def _is_blind(visit: Visit) -> bool:
    return visit.action.on_a_phone == "blind" and visit.treatment.ailment is None


def _rest_care(known: Knowledge, patient: Character) -> Action | None:
    return advice.rest_care(known.game, patient) if patient is known.me else None


def _follow_ups(known: Knowledge, patient: Character) -> list[Offer]:
    game, earlier = known.game, known.me.full_hour
    if not earlier or patient.number not in earlier.patients:
        return []
    action = game.rules.actions[earlier.action]
    hint = "" if action.is_off(game) else action.follow_up(game, known.me)
    return [Offer(action.name, action.label, chance=hint)] if hint else []


def _lore(seen: Visit) -> Iterator[Offer]:
    """The GM says what it is about: a list of the library's ailments would be full of secrets."""
    for action in seen.game.rules.actions.values():
        if action.takes_no_patient and not action.is_off(seen.game):
            refusal = foremost(list(unfit(seen.game, seen.healer)))
            obstacle = refusal.message if refusal else ""
            yield Offer(action.name, action.label, 0, obstacle, "Recall what you know of it", is_a_guess=True)


def _offer(visit: Visit) -> Offer | None:
    found, way, action = treatments.obstacles(visit), visit.treatment, visit.action
    if any(refusal.code == "untrained" for refusal in found):
        return None
    label = action.title(visit.game, way)
    if way.ailment:
        label = f"{label}: {subject_of(visit.game, way)}"
    picks = {"choice": way.choice} if way.choice else {}
    offer = Offer(way.action, label, _subject(way), is_a_guess=action.diagnoses, picks=picks)
    if refusal := foremost(found):
        return replace(offer, obstacle=refusal.message)
    offer = replace(offer, chance=" · ".join(_chances(visit)))
    if len(dcs := action.dcs(visit)) < 2:
        return offer
    return replace(offer, pick="dc", choices={0: "the best DC"} | {dc: f"DC {dc}" for dc in dcs})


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
