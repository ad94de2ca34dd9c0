"""The dashboard's side: players' requests, each with the ways to grant it, and Hold."""

from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from campaigns.models import Campaign
from patients.engine import sql
from patients.models import PlayerLink
from patients.models.players import ENTRY, PlayerRequest
from patients.page_parts.fragments import html, url, values
from patients.player import asking, new_codes, own_entries, ways
from patients.treat import options
from patients.wording.words import percent
from rules.care import advice
from rules.game import Game
from rules.state import Character, Treatment

HEALERS_SUGGESTED = 3
MOST_WITHHELD_SHOWN = 3


class Way(NamedTuple):
    button: str
    note: str
    command: str  # empty if the rules refuse it


class Request(NamedTuple):
    id: int
    asker: str
    patient: str
    label: str
    ways: tuple[Way, ...]
    grant_url: str
    decline_url: str
    close_url: str
    treat_url: str


class WithheldCause(NamedTuple):
    finder: str
    patient: str
    cause: str


class Panel(NamedTuple):
    held: bool
    hold_url: str
    requests: tuple[Request, ...]
    initiative: str
    codes_needed: SafeString
    withheld: tuple[WithheldCause, ...]
    do_url: str


def render(campaign: Campaign, game: Game) -> SafeString:
    """Nothing at a table where no player has a link."""
    query = f"SELECT character, initiative, opened FROM {sql.table(PlayerLink)} WHERE campaign_id = %s"
    links = sql.rows(f"{query} ORDER BY initiative DESC", campaign.pk)
    withheld = _withheld_causes(game)
    if not (campaign.held or links or withheld):
        return mark_safe("")
    waiting = (asked for asked in asking.at_the_table(campaign.pk) if not asked.declined)
    requests = tuple(request for asked in waiting if (request := _request(campaign.pk, game, asked)))
    sent = {one.name: value for number, value, _ in links if value is not None and (one := game.cast.get(number))}
    initiative = ", ".join(f"{name} {value}" for name, value in sent.items())
    # This runs at every click, so the usual table, where all have joined, is spared the query.
    all_joined = all(opened for _, _, opened in links)
    codes_needed = mark_safe("") if all_joined else new_codes.notice(campaign)
    panel = Panel(
        campaign.held, url("hold", campaign.pk), requests, initiative, codes_needed, withheld, url("do", campaign.pk)
    )
    return html("players/panel.html", panel)


def _withheld_causes(game: Game) -> tuple[WithheldCause, ...]:
    """The causes that players' findings left out, which the GM may reword and pass on (J3)."""
    found = []
    for hero in game.cast.party():
        for withheld in hero.withheld_causes:
            found.append(WithheldCause(hero.name, withheld.patient.name, withheld.cause))
    return tuple(found[-MOST_WITHHELD_SHOWN:])


def _request(campaign_id: int, game: Game, asked: PlayerRequest) -> Request | None:
    number, action = asked.pk, asked.action
    if not ((asker := game.cast.get(asked.asker)) and (patient := game.cast.get(asked.patient))):
        return None
    if action == ENTRY:
        answers = [_entry(asker, asked)]
    elif not action or game.rules.actions[action].during:
        found = _rest_care(game, patient) if action else _healers(game, patient)
        answers = [_way(option, names_the_healer=True) for option in found]
    else:
        found = ways.of(game, asker, patient, action, asked.subject, asked.picks)
        answers = [_way(option, names_the_healer=False) for option in found]
    grant, decline, close = (url(f"{answer}-request", campaign_id, number) for answer in ("grant", "decline", "close"))
    treat = "" if action == ENTRY else url("character", campaign_id, patient.number)
    return Request(
        number, asker.name, patient.name, asked.worded(patient.name), tuple(answers), grant, decline, close, treat
    )


def _healers(game: Game, patient: Character) -> list[advice.Option]:
    able = (offer.option for offer in options.offers(game, patient) if not offer.option.refusal)
    return [*list(able)[:HEALERS_SUGGESTED], *(option for option in _rest_care(game, patient) if not option.refusal)]


def _rest_care(game: Game, patient: Character) -> list[advice.Option]:
    if not (action := advice.rest_care(game, patient)):
        return []
    return [advice.best_healer(game, options.healers(game) or [patient], patient, Treatment(action.name))]


def _way(option: advice.Option, names_the_healer: bool) -> Way:
    visit, refusal = option.visit, option.refusal
    offer, treatment = options.Offer(option, {}), visit.treatment
    notes = [f"{visit.healer.name}'s {offer.label}"] if names_the_healer else []
    notes += [visit.game.library.ailments[treatment.ailment].name] if treatment.ailment else []
    notes += [treatment.choice, "with Spiritual Awareness" if treatment.skill != "medicine" else ""]
    if refusal:
        notes.append(refusal.message)
    elif visit.action.takes_no_patient:
        notes += [f"Another question, DC {treatment.dc}" if treatment.dc else ""]
        notes += [percent(option.odds.success)] if option.odds else []
    else:
        is_rolled = visit.action.foreseen_check(visit) or visit.action.flat_dc(visit)
        notes += [
            f"DC {treatment.dc}" if treatment.dc else "",
            offer.chance if is_rolled else offer.stakes,
            offer.takes,
        ]
    command = values(ways.command(option)) if option.overridable or not refusal else ""
    return Way("Override" if refusal else "Grant", " · ".join(filter(None, notes)), command)


def _entry(asker: Character, asked: PlayerRequest) -> Way:
    stock = asker.stocks.get(asked.picks.get("stock", ""))
    now = f"{stock.left:,} now" if stock else f"{asker.health:,} of {asker.full_health:,} now"
    return Way("Grant", now, values(own_entries.command(asked.picks, asker.name)))
