"""What Treat offers against a plague: brewing its remedy, and dosing the patient's group."""

from typing import NamedTuple

from patients.page_parts.fragments import values
from patients.treat import options
from patients.treat.offer import Offer
from rules.care import advice, group_doses
from rules.care.visit import Visit
from rules.game import Game
from rules.library import Remedy
from rules.state import Character
from rules.values.names import name_key

MOST_BREWS = 8


class GroupDose(NamedTuple):
    remedy: str
    group: str
    giver: str
    reach: group_doses.Reach
    command: str


def brews(game: Game, patient: Character, healer: Character | None) -> list[tuple[Offer, bool]]:
    """Each recipe that is of use, and whether it cures this patient. Others are listed if someone has an ingredient."""
    action = game.rules.actions.get("brew")
    if healer:
        brewers = [healer]
    else:
        brewers = options.healers(game)
    if not action or action.is_off(game) or not brewers:
        return []
    in_stock: set[str] = set()
    for helper in options.helpers(game):
        in_stock.update(map(name_key, helper.stocks))
    found = []
    for number, remedy in game.remedies.items():
        if remedy.retired or not remedy.recipe:
            continue
        is_for_them = _cures(game, remedy, patient)
        if is_for_them or not remedy.recipe.needs or in_stock & set(map(name_key, remedy.recipe.needs)):
            found.append((number, is_for_them))

    found.sort(key=lambda recipe: not recipe[1])
    offers = []
    for number, is_for_them in found[:MOST_BREWS]:
        tries = [advice.weigh(Visit(game, brewer, [], action.aimed_at(number))) for brewer in brewers]
        offers.append((Offer(max(tries, key=_promise), {}), is_for_them))
    return offers


def doses(game: Game, patient: Character, healer: Character | None) -> list[GroupDose]:
    """Each held remedy that cures this patient, for each of their groups in which it would help others too."""
    found = []
    for giver in options.helpers(game):
        if healer and giver is not healer:
            continue
        for number in dict.fromkeys(held.remedy for held in giver.remedies):
            remedy = game.remedy(number)
            if not _cures(game, remedy, patient):
                continue
            for group in patient.groups:
                reach = group_doses.reach(game, giver, number, group)
                if reach.could_help > 1 and reach.reached:
                    command = {"do": "use_remedy", "remedy": remedy.name, "healer": giver.name, "group": group}
                    found.append(GroupDose(remedy.name, group, giver.name, reach, values(command)))
    return found


def _cures(game: Game, remedy: Remedy, patient: Character) -> bool:
    """Whether it is a specific against one of their cases, or against what someone takes a case for."""
    cured = set(map(name_key, remedy.cures))
    for case in patient.cases:
        for number in (case.ailment, *(mistake.ailment for mistake in case.mistakes)):
            if name_key(game.library.ailments[number].name) in cured:
                return True
    return False


def _promise(option: advice.Option) -> tuple[bool, int, float]:
    """Whoever can start now, or else has the most stocks, and then the best odds."""
    stocks = 0
    if option.refusal:
        stocks = len(option.visit.healer.stocks)
    return not option.refusal, stocks, option.odds.success if option.odds else 0
