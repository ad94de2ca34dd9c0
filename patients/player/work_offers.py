"""What a player can ask to do that has no one patient: brewing (M5), and examining, nursing or dosing a town."""

from dataclasses import replace

from patients.player import remedy_offers, stand_ins
from patients.player.knowledge import Knowledge
from patients.player.offer import Offer
from patients.wording import remedy_words, words
from rules.care import brewing, holdings, orders, treatments
from rules.care.odds import odds
from rules.care.procedure import unfit
from rules.care.visit import Visit
from rules.library import Remedy
from rules.refusal import foremost
from rules.state import Treatment
from rules.values.names import name_key

MOST_BATCHES_LISTED = 20
NURSING = "nurse"  # as a request's action. It is a command, and no action of the rules.


def for_towns(known: Knowledge) -> list[Offer]:
    """Each has its town's name among its picks, as "group"."""
    found = []
    for town in known.towns.towns:
        if town.sick:
            found += _care_for(known, town.name)
    return [*found, *_doses(known)]


def _care_for(known: Knowledge, town: str) -> list[Offer]:
    seen = stand_ins.visit(known, known.me)
    asked = Offer("", "", for_the_gm=True, has_a_patient=False, picks={"group": town})
    refusal = foremost(list(unfit(seen.game, seen.healer)))
    if refusal:
        asked = replace(asked, obstacle=refusal.message)

    found = []
    for action in known.game.rules.actions.values():
        if action.diagnoses and action.on_a_phone != "never" and not action.is_off(known.game):
            label = f"Examine one of the sick of {town}"
            found.append(replace(asked, action=action.name, label=label, chance="May name the ailment, or find clues"))
    if orders.possible(known.game.rules):
        hint = "Diagnose and treat them day by day, the sickest first"
        nursing = replace(asked, action=NURSING, label=f"Nurse {town}", chance=hint)
        if any(name_key(order.group) == name_key(town) for order in known.me.orders):
            nursing = replace(nursing, obstacle="You are nursing them.")
        found.append(nursing)
    return found


def brews(known: Knowledge) -> list[Offer]:
    numbers = [number for number in brewing.recipes(known.game) if _knows_the_recipe(known, number)]
    if not numbers:
        return []
    seen = stand_ins.visit(known, known.me)
    visits = [brewing.visit(seen.game, seen.healer, number) for number in numbers]
    return [_brew(visit) for visit in visits if not visit.action.is_off(seen.game)]


def _doses(known: Knowledge) -> list[Offer]:
    """Each remedy that they hold, for each shown town. Whom it would really help is for the GM alone to see."""
    game = known.game
    if not game.underway.shown_groups or game.rules.actions[remedy_offers.ACTION].is_off(game):
        return []
    seen = stand_ins.visit(known, known.me)
    found = []
    for number in dict.fromkeys(held.remedy for held in known.me.remedies):
        remedy = remedy_offers.as_told(known, game.remedy(number))
        if remedy.self_only:
            continue
        for town in game.underway.shown_groups:
            treatment = Treatment(remedy_offers.ACTION, power=number, group=town)
            found.append(_dose(replace(seen, treatment=treatment), remedy))
    return found


def _knows_the_recipe(known: Knowledge, number: int) -> bool:
    """A recipe may be the answer to a mystery, so it shows only to someone who has the remedy or its ingredients.

    Ingredients alone don't tell them of a specific against an ailment that they have never heard of.
    """
    game, remedy = known.game, known.game.remedy(number)
    if any(held.remedy == number for held in known.me.remedies):
        return True
    if not brewing.most_batches(game, known.me, number):
        return False
    if remedy.cures:
        return not known.ailment_names_with_towns.isdisjoint(remedy.cures)
    return known.may_read(remedy.name)


def _brew(visit: Visit) -> Offer:
    game, action, number = visit.game, visit.action, visit.treatment.power or 0
    offer = Offer(action.name, action.title(game, visit.treatment), number, has_a_patient=False)
    refusal = treatments.refusal(visit)
    if refusal:
        return replace(offer, obstacle=refusal.message)

    recipe = game.remedy(number).recipe
    assert recipe
    facts = [recipe.takes, f"a batch {action.promise(visit)}"]
    if recipe.check and recipe.check.dc != "ailment":
        facts.append(f"{words.percent(odds(visit).success)} to succeed")
    offer = replace(offer, chance=" · ".join(filter(None, facts)))

    most = brewing.most_batches(game, visit.healer, number)
    if most == 1:
        return offer
    batches = list(range(1, min(most, MOST_BATCHES_LISTED) + 1))
    if recipe.needs:
        batches.append(most)
    return replace(offer, pick="amount", choices={count: words.count(count, "batch", "batches") for count in batches})


def _dose(visit: Visit, remedy: Remedy) -> Offer:
    treatment = visit.treatment
    label = f"Dose {treatment.group} with {remedy.name}"
    picks = {"group": treatment.group}
    offer = Offer(treatment.action, label, treatment.power or 0, for_the_gm=True, has_a_patient=False, picks=picks)
    refusal = foremost([*unfit(visit.game, visit.healer), *holdings.lacks(visit)])
    if refusal:
        return replace(offer, obstacle=refusal.message)
    left = holdings.uses_left(visit)
    reach = "reaches all who need it"
    if left is not None:
        reach = f"reaches up to {words.count(left, 'person', 'people')}, the weakest first"
    facts = [remedy.takes, remedy_words.does(remedy, visit.game.rules), reach]
    return replace(offer, chance=" · ".join(filter(None, facts)))
