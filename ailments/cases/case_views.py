"""One case's page, while it runs and after it has ended."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from ailments.cases import case_facts, census, investigation
from ailments.cases.course import course
from ailments.cases.forms import CaseForm
from campaigns.access import gm_page
from campaigns.models import Campaign
from campaigns.views.common import posted
from patients import engine
from patients.acting import form_dialog
from patients.page_parts import addresses
from patients.page_parts.fragments import values
from patients.table import live_pages, rows
from patients.wording import words
from rules.cases.common import case_numbered
from rules.game import Game
from rules.state import Case, Character, PastCase
from rules.time import calendar
from rules.time.durations import DAY, HOUR, MINUTE

MOST_GROUPS_OFFERED = 3
ENDINGS = {
    "cured": "Cured",
    "ran_its_course": "Ran its course",
    "recovered": "Shaken off",
    "died": "Ended by death",
    "ended": "Ended by the GM",
}
SIGHTS = {"hidden": "Nothing", "symptoms": "Symptoms", "revealed": "Everything"}


@gm_page
@require_safe
def case(request: HttpRequest, campaign: Campaign, character: int, number: int) -> HttpResponse:
    game = engine.load(campaign)
    context = {"campaign": campaign, **live_pages.clock(campaign, game)}
    patient = addresses.find(game, character)
    found = None
    if patient:
        found = case_numbered(patient, number)
    if not (patient and found):  # an open page outlives an undo, and comes back with a redo
        return live_pages.live_page(request, "cases/case.html", context, status=404)
    ailment = game.library.ailments[found.ailment]
    lines, is_whole = course(campaign, patient, found, ailment.name)
    context |= {
        "patient": patient,
        "row": rows.row(campaign.pk, game, patient),
        "case": found,
        "ailment": ailment,
        "began": calendar.moment(game.settings, found.began),
        "lines": [(calendar.moment(game.settings, line.time), line) for line in lines],
        "is_whole": is_whole,
        "save_notes": values({"do": "note_case", "patient": patient.name, "case": found.number, "notes": ""}),
        "others": [_link(game, other) for other in _cases(patient) if other is not found],
    }
    if isinstance(found, PastCase):
        context |= {"ending": ENDINGS[found.how], "ended": calendar.moment(game.settings, found.ended)}
    else:
        context |= _running(game, patient, found)
        context["offers"] = _offers(campaign, game, patient, found)
    return live_pages.live_page(request, "cases/case.html", context)


@gm_page
def correct(request: HttpRequest, campaign: Campaign, character: int, number: int) -> HttpResponse:
    game = engine.load(campaign)
    patient = addresses.numbered(game, character)
    found = case_numbered(patient, number)
    if not isinstance(found, Case):
        raise Http404
    return form_dialog(request, campaign, CaseForm(game, patient, found, posted(request)))


def _cases(patient: Character) -> list[Case | PastCase]:
    return [*patient.cases, *reversed(patient.past_cases)]


def _link(game: Game, case: Case | PastCase) -> dict[str, Any]:
    if isinstance(case, PastCase):
        about = ENDINGS[case.how]
    else:
        about = case_facts.progress(game, case)
    return {"number": case.number, "name": game.library.ailments[case.ailment].name, "about": about}


def _running(game: Game, patient: Character, case: Case) -> dict[str, Any]:
    def command(do: str, **fields: Any) -> str:
        return values({"do": do, "patient": patient.name, "ailment": game.ailment(case).name, **fields})

    return {
        "progress": case_facts.progress(game, case),
        "facts": list(case_facts.facts(game, patient, case)),
        "cure": case_facts.cure(game, case),
        "wait": _wait(game, patient, case),
        "sights": [
            (name, label, command("edit_case", hidden=name == "hidden", revealed=name == "revealed"))
            for name, label in SIGHTS.items()
        ],
        "clue_rows": investigation.clue_rows(game, case.ailment),
        "end_case": command("end_case"),
        # A form leaves out what is blank, so this is what stands if it is.
        "share_diagnosis": command("share_diagnosis", to=[]),
        **case_facts.knowledge(game, case),
    }


def _offers(campaign: Campaign, game: Game, patient: Character, case: Case) -> list[investigation.Offer]:
    """For whoever has diagnosed this case, to know its ailment in the rest of the patient's groups."""
    if not case.diagnosed_by:
        return []
    offers = []
    for group in patient.groups[:MOST_GROUPS_OFFERED]:
        beliefs = census.beliefs(census.members(campaign, group))
        if case.ailment in beliefs:
            offers += investigation.offers(game, group, {case.ailment: beliefs[case.ailment]})
    return offers


def _wait(game: Game, patient: Character, case: Case) -> str:
    """How long it is until the case's next step, to the second, as a command takes it."""
    timers = [time for time in (case.due, case.ends, case.fades_at) if time is not None]
    if not timers or patient.benched:
        return ""
    seconds = min(timers) - game.time
    parts = []
    for unit, size in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(words.count(count, unit))
    return " ".join(parts)
