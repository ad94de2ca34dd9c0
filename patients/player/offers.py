"""What a player can ask to do for a patient.

The rules weigh each action on stand-ins made from the projection, so no offer, reason or chance holds a secret.
"""

from dataclasses import replace

from patients.player import remedy_offers, stand_ins, work_offers
from patients.player.knowledge import Knowledge
from patients.player.offer import Offer
from patients.wording import words
from rules.care import advice, treatments
from rules.care.action import Action
from rules.care.odds import odds
from rules.care.on_oneself import OwnAction
from rules.care.procedure import unfit
from rules.care.visit import Visit
from rules.refusal import foremost
from rules.state import Character, Treatment

A_HEALER = Offer("", "A healer", is_a_guess=True)


def offers(known: Knowledge, patient: Character) -> list[Offer]:
    """Actions that the character is not trained for are left out."""
    seen = stand_ins.visit(known, patient)
    others = {}
    for person in (known.me, *known.company):
        if person is not patient and not person.foe:
            others[person.number] = person.name

    found = [*_follow_ups(known, patient), *remedy_offers.offers(known, seen, others)]
    for visit in _visits(seen):
        if _is_blind(visit):
            found.append(_guess(known, patient, visit))
            continue
        offer = _offer(visit)
        if offer:
            found.append(offer)
    rest_care = _rest_care(known, patient)
    if rest_care:
        hint = f"By the best healer, in a {rest_care.during} rest"
        found.append(Offer(rest_care.name, rest_care.label, chance=hint, for_the_gm=True))
    found += _lore(seen)
    if patient is known.me:
        found += work_offers.brews(known)
    return found


def with_key(known: Knowledge, patient: Character, key: str) -> Offer | None:
    for offer in (A_HEALER, *offers(known, patient), *work_offers.for_towns(known)):
        if offer.key == key:
            return offer
    return None


def pressing(known: Knowledge) -> list[tuple[Character, Offer]]:
    """What is open for this moment only, or only they can do for themselves. These stand on the page itself."""
    me = known.me
    found = []
    for person in known.people.values():
        follow_ups = _follow_ups(known, person)
        if follow_ups:
            # It is for all of its patients at once.
            found.append((person, follow_ups[0]))
            break

    own_actions = [action for action in known.game.rules.actions.values() if isinstance(action, OwnAction)]
    if not own_actions or (me.status == "alive" and not known.conditions()):
        return found
    seen = stand_ins.visit(known, me)
    for action in own_actions:
        offer = _offer(replace(seen, treatment=Treatment(action.name)))
        if offer and not offer.obstacle:
            found.append((me, replace(offer, chance="")))
    return found


def is_offered(known: Knowledge, patient: Character, action: str, subject: int) -> bool:
    """Whether the patient still seems to call for it, whatever stands in the healer's way."""
    asked = known.game.rules.actions[action]
    if asked.during:
        return _rest_care(known, patient) is asked
    seen = stand_ins.visit(known, patient)
    for offer in (*_follow_ups(known, patient), *remedy_offers.offers(known, seen, {}), *_lore(seen)):
        if (offer.action, offer.subject) == (action, subject):
            return True
    return any((visit.treatment.action, _subject(visit.treatment)) == (action, subject) for visit in _visits(seen))


def _visits(seen: Visit) -> list[Visit]:
    """What the patient's state calls for, and what can be tried on a case that may not be there."""
    game, actions = seen.game, seen.game.rules.actions
    wanted = []
    for treatment in advice.treatments_for(game, seen.patient):
        action = actions[treatment.action]
        if action.on_a_phone != "never" and not action.is_held:
            wanted.append(treatment)
    for action in actions.values():
        may_try = game.rules.sheet.knows_medicine(seen.healer) or not action.trained
        if action.on_a_phone == "blind" and may_try and not action.is_off(game) and not seen.patient.dead:
            wanted.append(Treatment(action.name))
    return [replace(seen, treatment=treatment) for treatment in wanted]


def _subject(treatment: Treatment) -> int:
    return treatment.power or treatment.ailment or treatment.injury or 0


def _is_blind(visit: Visit) -> bool:
    return visit.action.on_a_phone == "blind" and visit.treatment.ailment is None


def _rest_care(known: Knowledge, patient: Character) -> Action | None:
    """Only for themselves, since they don't see another's Exhaustion."""
    if patient is not known.me:
        return None
    return advice.rest_care(known.game, patient)


def _follow_ups(known: Knowledge, patient: Character) -> list[Offer]:
    """Going on with the treatment that they have just given this patient, if they can."""
    game, earlier = known.game, known.me.full_hour
    if not earlier or patient.number not in earlier.patients:
        return []
    action = game.rules.actions[earlier.action]
    hint = action.follow_up(game, known.me)
    if not hint or action.is_off(game):
        return []
    return [Offer(action.name, action.label, chance=hint)]


def _lore(seen: Visit) -> list[Offer]:
    """The GM says what it is about: a list of the library's ailments would be full of secrets."""
    found = []
    for action in seen.game.rules.actions.values():
        if action.takes_no_patient and not action.is_off(seen.game):
            refusal = foremost(list(unfit(seen.game, seen.healer)))
            offer = Offer(action.name, action.label, chance="Recall what you know of it", is_a_guess=True)
            if refusal:
                offer = replace(offer, obstacle=refusal.message)
            found.append(offer)
    return found


def _offer(visit: Visit) -> Offer | None:
    """None if the healer is not trained for it."""
    treatment, action = visit.treatment, visit.action
    obstacles = treatments.obstacles(visit)
    if any(refusal.code == "untrained" for refusal in obstacles):
        return None
    label = action.title(visit.game, treatment)
    if treatment.ailment or treatment.injury:
        label = f"{action.label}: {action.subject(visit.game, treatment)}"
    if treatment.choice:
        picks = {"choice": treatment.choice}
    else:
        picks = {}
    offer = Offer(action.name, label, _subject(treatment), is_a_guess=action.diagnoses, picks=picks)

    refusal = foremost(obstacles)
    if refusal:
        return replace(offer, obstacle=refusal.message)
    offer = replace(offer, chance=" · ".join(_prospects(visit)))
    dcs = action.dcs(visit)
    if len(dcs) < 2:
        return offer
    return replace(offer, pick="dc", choices={0: "the best DC"} | {dc: f"DC {dc}" for dc in dcs})


def _guess(known: Knowledge, patient: Character, visit: Visit) -> Offer:
    """Only what the healer lacks can stand in its way. Whatever the ailment needs is for the GM to say."""
    action = visit.action
    offer = Offer(action.name, action.label, is_a_guess=True)
    refusal = foremost([*unfit(visit.game, visit.healer), *Action.lacks(action, visit)])
    if refusal:
        return replace(offer, obstacle=refusal.message)
    for held in known.cooldowns(patient):
        if action.trained and (held.healer, held.action) == (known.me.number, action.name):
            return replace(offer, obstacle=f"Again after {words.whose(patient.name)} next save.")
    return offer


def _prospects(visit: Visit) -> list[str]:
    """Its chance, where the player knows the target: First Aid's can be a poison's DC, and Forensics is secret."""
    action = visit.action
    if action.odds_are_secret:
        return []
    dcs = action.dcs(visit)
    if dcs:
        return [f"{words.percent(odds(visit.but(dc=dc)).success)} at DC {dc}" for dc in dcs]
    chance = words.percent(odds(visit).success)
    case = visit.patient.case_of(visit.treatment.ailment)
    if case and action.progress(visit.game, case):
        return [f"{chance} to end it now; hits add up"]
    prospects = [f"{chance} to succeed"]
    if visit.treatment.injury:
        prospects += filter(None, (action.promise(visit), action.risk(visit)))
    return prospects
