"""The prognosis of a character or a case, alone and with a treatment."""

from dataclasses import replace
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.foresight.history import health_so_far
from patients.foresight.panel import Panel, edge
from patients.foresight.remembered import remembered
from patients.page_parts.addresses import numbered
from patients.wording.words import count, percent
from rules.body.interruptions import subject_of
from rules.game import Game
from rules.odds.care import Care, on_offer
from rules.odds.copies import in_doubt, left_alone, may_fester
from rules.odds.outlook import AT_A_GLANCE, FOR_A_PAGE, THOROUGH, Prognosis
from rules.odds.prognosis import prognosis, with_care
from rules.odds.sampling import FESTERING_FOLLOWED
from rules.state import Character
from rules.time.durations import DAY, HOUR, LONGEST, WEEK

# By the `effort` in the address. A page opens at a glance, asks for more by itself, and offers the most.
EFFORTS = {"glance": AT_A_GLANCE, "page": FOR_A_PAGE, "thorough": THOROUGH}
_OFTEN = {HOUR: "hourly", DAY: "daily", WEEK: "weekly"}


@gm_page
@require_safe
@remembered
def alone(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    game = engine.load(campaign)
    character = numbered(game, number)
    patient = _with_the_case(request, character)
    effort = EFFORTS.get(request.GET.get("effort", ""), AT_A_GLANCE)
    found = prognosis(game, patient, effort)
    until = found.course[-1].time
    is_threatened = in_doubt(left_alone(game, patient))
    is_a_first_look = effort is AT_A_GLANCE and not found.exact

    offers = []
    # A first look is replaced before anything is compared with it, so it doesn't wait for the healers to be weighed.
    if is_threatened and not is_a_first_look:
        offers = [(_key(care), _described(game, patient, care)) for care in on_offer(game, patient)]
    case = request.GET.get("case", "")
    care_query = {"case": case, "ahead": until - game.time, "alone": round(found.death * 100)}
    context = {
        "campaign": campaign,
        "patient": patient,
        "panel": Panel(game, patient, found, _past(campaign, patient), until, "if nobody acts"),
        "id": f"{number}-{case or 'all'}",  # a case's page can show both
        "threatened": is_threatened,
        "marks": _marks(game, patient, found),
        "leaves_out": patient != character,
        "weeks_of_festering": may_fester(patient) and FESTERING_FOLLOWED // WEEK,
        "offers": offers,
        "offers_to_come": is_threatened and is_a_first_look,
        "care_url": f"{reverse('prognosis-with-care', args=[campaign.pk, number])}?{urlencode(care_query)}",
        "closer_look": is_a_first_look and _with_effort(request, "page"),
        "more_runs": effort is FOR_A_PAGE and not found.exact and _with_effort(request, "thorough"),
    }
    return render(request, "foresight/prognosis.html", context)


@gm_page
@require_safe
@remembered
def treated(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    game = engine.load(campaign)
    patient = _with_the_case(request, numbered(game, number))
    offers = {_key(care): care for care in on_offer(game, patient)}
    care = offers.get(request.GET.get("care", ""))
    if care is None:
        return render(request, "foresight/panel.html", {"panel": None})

    effort = EFFORTS.get(request.GET.get("effort", ""), FOR_A_PAGE)
    until = game.time + _number(request.GET.get("ahead", ""), most=LONGEST, usual=WEEK)
    found = with_care(game, patient, care, effort, edge(game.time, until))
    circumstance = f"with {_described(game, patient, care)}"
    in_vain = _is_no_better(found, request.GET.get("alone", ""))
    context = {
        "panel": Panel(game, patient, found, _past(campaign, patient), until, circumstance),
        "tone": "alone" if in_vain else "treated",
        "in_vain": in_vain,
        "more_runs": effort is not THOROUGH and _with_effort(request, "thorough"),
    }
    return render(request, "foresight/panel.html", context)


def _with_effort(request: HttpRequest, effort: str) -> str:
    """The address of the same answer, worked out with another effort."""
    return f"{request.path}?{urlencode(request.GET.dict() | {'effort': effort})}"


def _number(text: str, most: int, usual: int) -> int:
    if not text.isdecimal() or len(text) > 19:
        return usual
    return min(most, int(text))


def _marks(game: Game, patient: Character, found: Prognosis) -> str:
    """In a game that counts successes and failures, where they stand and how it may end."""
    marks = game.rules.dying.marks(patient)
    if patient.status != "dying" or not marks:
        return ""
    successes, failures = marks
    so_far = f"{count(successes, 'success', 'successes')} and {count(failures, 'failure')}"
    said = f"{game.rules.dying.next_step.capitalize()}s so far: {so_far}."
    if patient.cases or patient.bleeds or not found.exact:
        return said
    up = sum(chance for health, chance in found.course[-1].living.items() if health)
    stable = percent(1 - found.death - up)
    return f"{said} Left alone: {stable} Stable, {percent(up)} back on their feet, {percent(found.death)} dead."


def _is_no_better(found: Prognosis, alone: str) -> bool:
    """`alone` is the chance of death untreated, in percent. A sample can land on either side of it by luck."""
    untreated = _number(alone, most=100, usual=0) / 100
    return untreated > 0 and untreated - found.death <= min(found.margin, untreated / 10)


def _with_the_case(request: HttpRequest, character: Character) -> Character:
    """Asked about one running case, it leaves out whatever else is still doing harm."""
    wanted = [case for case in character.cases if str(case.number) == request.GET.get("case")]
    if not wanted:
        return character
    injuries = [replace(injury, festers_at=None) for injury in character.injuries]
    return replace(character, cases=wanted, bleeds=[], injuries=injuries)


def _past(campaign: Campaign, patient: Character) -> list[tuple[int, int]]:
    """Empty if their health has never been other than it is."""
    past = health_so_far(campaign, patient.number)
    if all(health == patient.health for _, health in past):
        return []
    return past


def _key(care: Care) -> str:
    treatment = care.treatment
    aims = (treatment.ailment, treatment.power, treatment.rank, treatment.choice, treatment.injury)
    return "-".join(str(part or 0) for part in (care.healer, treatment.action, *aims))


def _described(game: Game, patient: Character, care: Care) -> str:
    """Such as "Mira treating symptoms daily (Bubonic Plague)"."""
    treatment = care.treatment
    action = game.rules.actions[treatment.action]
    words = [game.cast.at_hand[care.healer].name, action.trying or f"giving {action.title(game, treatment)}"]
    if treatment.rank and treatment.power and game.remedy(treatment.power).has_ranks:
        words.append(f"at {game.rules.sheet.spell_rank} {treatment.rank}")
    ailment = game.library.ailments.get(treatment.ailment or 0)
    if ailment and ailment.exposure_spacing and action.by_the_interval:
        interval = ailment.exposure_spacing
        words.append(_OFTEN.get(game.seconds(interval), f"every {interval.removeprefix('1 ')}"))
    is_one_of_several = (ailment and len(patient.cases) > 1) or (treatment.injury and len(patient.injuries) > 1)
    if is_one_of_several:
        words.append(f"({subject_of(game, treatment)})")
    return " ".join(words)
