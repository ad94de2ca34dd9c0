"""The dashboard's card of players: their requests with the ways to grant each, withheld causes, and Hold."""

from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from campaigns.models import Campaign
from patients.models import PlayerLink
from patients.models.players import ENTRY, PlayerRequest
from patients.page_parts.fragments import html, url, values
from patients.player import asking, granting, new_codes, own_entries
from patients.player.work_offers import NURSING
from patients.treat.options import healers
from patients.wording import words
from rules.care import advice, group_doses, triage
from rules.care.advice import Option
from rules.care.visit import Visit
from rules.game import Game
from rules.state import Character, Treatment
from rules.time.durations import spoken

HEALERS_SUGGESTED = 3
MOST_WITHHELD_SHOWN = 3


class Grant(NamedTuple):
    """One way to grant a request."""

    button: str
    note: str
    command: str  # empty if the rules refuse it


class Request(NamedTuple):
    id: int
    asker: str
    patient: str
    label: str
    grants: tuple[Grant, ...]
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
    requests: tuple[Request, ...]
    withheld: tuple[WithheldCause, ...]
    initiative: str
    codes_needed: SafeString
    hold_url: str
    do_url: str


def render(campaign: Campaign, game: Game) -> SafeString:
    """Nothing at a table where no player has a link and nothing waits."""
    links = list(PlayerLink.objects.filter(campaign=campaign).values_list("character", "initiative", "opened"))
    withheld = _withheld_causes(game)
    if not (campaign.held or links or withheld):
        return mark_safe("")
    requests = []
    for asked in asking.at_the_table(campaign.pk):
        request = _request(campaign.pk, game, asked)
        if request:
            requests.append(request)
    # This runs at every click, so the usual table, where all have joined, is spared the query.
    codes_needed = mark_safe("")
    if not all(opened for _, _, opened in links):
        codes_needed = new_codes.notice(campaign)
    panel = Panel(
        held=campaign.held,
        requests=tuple(requests),
        withheld=withheld,
        initiative=_initiative(game, {number: value for number, value, _ in links if value is not None}),
        codes_needed=codes_needed,
        hold_url=url("hold", campaign.pk),
        do_url=url("do", campaign.pk),
    )
    return html("players/panel.html", panel)


def render_if_asked(campaign: Campaign, game: Game) -> SafeString:
    """For a page other than the dashboard, which shows the card only while a request waits."""
    if all(request.declined for request in asking.at_the_table(campaign.pk)):
        return mark_safe("")
    return render(campaign, game)


def _initiative(game: Game, sent: dict[int, int]) -> str:
    """Such as "Mira 18, Bram 9"."""
    said = []
    for number in sorted(sent, key=lambda number: -sent[number]):
        character = game.cast.get(number)
        if character:
            said.append(f"{character.name} {sent[number]}")
    return ", ".join(said)


def _withheld_causes(game: Game) -> tuple[WithheldCause, ...]:
    """The causes that players' findings left out, which the GM may reword and pass on (J3)."""
    found = []
    for hero in game.cast.party():
        for withheld in hero.withheld_causes:
            found.append(WithheldCause(hero.name, withheld.patient.name, withheld.cause))
    return tuple(found[-MOST_WITHHELD_SHOWN:])


def _request(campaign_id: int, game: Game, asked: PlayerRequest) -> Request | None:
    asker = game.cast.get(asked.asker)
    if asked.declined or not asker:
        return None
    patient, patient_name, treat_url = None, "", ""
    if asked.patient != asking.NO_PATIENT:
        patient = game.cast.get(asked.patient)
        if not patient:
            return None
        patient_name = patient.name
    if patient and asked.action != ENTRY:
        treat_url = url("character", campaign_id, patient.number)
    return Request(
        id=asked.pk,
        asker=asker.name,
        patient=patient_name,
        label=asking.in_words(asked, patient_name),
        grants=tuple(_grants(game, asked, asker, patient)),
        grant_url=url("grant-request", campaign_id, asked.pk),
        decline_url=url("decline-request", campaign_id, asked.pk),
        close_url=url("close-request", campaign_id, asked.pk),
        treat_url=treat_url,
    )


def _grants(game: Game, asked: PlayerRequest, asker: Character, patient: Character | None) -> list[Grant]:
    if asked.action == ENTRY:
        return [_grant_of_an_entry(asker, asked)]
    if asked.action == NURSING:
        command = {"do": NURSING, "group": asked.picks["group"], "healers": [asker.name]}
        return [Grant("Grant", "Standing orders, until you end them", values(command))]
    if patient and not asked.action:
        return [_grant(option, names_the_healer=True) for option in _best_help(game, patient)]
    if patient and game.rules.actions[asked.action].during:
        return [_grant(option, names_the_healer=True) for option in _rest_care(game, patient)]
    grants = []
    for option in granting.options(game, asker, patient, asked):
        grant = _grant(option)
        if not patient and option.visit.action.diagnoses:
            grant = grant._replace(note=f"{option.visit.patient.name} · {grant.note}")
        grants.append(grant)
    return grants


def _best_help(game: Game, patient: Character) -> list[Option]:
    """For a player who asks for any healer: the best few things that someone could do now."""
    able = healers(game) or [patient]
    options = [advice.best_healer(game, able, patient, treatment) for treatment in advice.treatments_for(game, patient)]
    open_now = [option for option in triage.best_first(options) if not option.refusal]
    with_a_rest = [option for option in _rest_care(game, patient) if not option.refusal]
    return [*open_now[:HEALERS_SUGGESTED], *with_a_rest]


def _rest_care(game: Game, patient: Character) -> list[Option]:
    action = advice.rest_care(game, patient)
    if not action:
        return []
    return [advice.best_healer(game, healers(game) or [patient], patient, Treatment(action.name))]


def _grant(option: Option, names_the_healer: bool = False) -> Grant:
    visit = option.visit
    notes = []
    if names_the_healer:
        notes.append(f"{words.whose(visit.healer.name)} {visit.action.title(visit.game, visit.treatment)}")
    notes += _aim(visit)
    if not option.refusal:
        notes += _prospects(option)
        return Grant("Grant", " · ".join(notes), values(granting.command(option)))
    note = " · ".join([*notes, option.refusal.message])
    if not option.overridable:
        return Grant("", note, "")
    return Grant("Override", note, values(granting.command(option)))


def _aim(visit: Visit) -> list[str]:
    """What tells this grant from the request's others."""
    game, treatment = visit.game, visit.treatment
    notes = []
    if treatment.ailment:
        notes.append(game.library.ailments[treatment.ailment].name)
    if treatment.ailment and visit.patients:
        case = visit.patient.case_of(treatment.ailment)
        mistake = case and case.mistake_of(visit.healer.number)
        if mistake:
            notes.append(f"mistaken for {game.library.ailments[mistake.ailment].name}")
    if treatment.injury:
        notes.append(game.library.injuries[treatment.injury].name)
    if treatment.choice:
        notes.append(treatment.choice)
    if treatment.skill != "medicine":
        notes.append("with Spiritual Awareness")
    return notes


def _prospects(option: Option) -> list[str]:
    visit = option.visit
    game, action, treatment = visit.game, visit.action, visit.treatment
    notes = []
    if treatment.dc and action.takes_no_patient:
        notes.append(f"Another question, DC {treatment.dc}")
    elif treatment.dc:
        notes.append(f"DC {treatment.dc}")
    if treatment.group:
        reach = group_doses.reach(game, visit.healer, treatment.power or 0, treatment.group)
        notes.append(f"reaches {reach.reached:,} of the {reach.could_help:,} whom it could help")
    elif option.odds and (action.foreseen_check(visit) or action.flat_dc(visit)):
        notes.append(words.percent(option.odds.success))
        if not visit.patients and not action.takes_no_patient:
            notes.append(action.promise(visit))
    else:
        notes.append(action.promise(visit))
    seconds = action.seconds(visit)
    if seconds:
        notes.append(spoken(seconds))
    return list(filter(None, notes))


def _grant_of_an_entry(asker: Character, asked: PlayerRequest) -> Grant:
    now = f"{asker.health:,} of {asker.full_health:,} now"
    stock = asker.stocks.get(asked.picks.get("stock", ""))
    if stock:
        now = f"{stock.left:,} now"
    return Grant("Grant", now, values(own_entries.command(asked.picks, asker.name)))
