"""The Patch up dialog: a goal, its plan, and then one click. After a halt, Go on."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.access import gm_page
from campaigns.models import Campaign
from campaigns.rows import row_id
from patients import engine
from patients.acting import act, command_id, done, insists, shows_refusals
from patients.engine import documents
from patients.foresight.remembered import remembered
from patients.foresight.sickbed_choices import GOALS, Choices
from patients.foresight.sickbed_outlook import Outlook
from patients.journal import reading
from patients.models import Entry
from rules.body import illness
from rules.clock import turns
from rules.events import PatchUpEnded
from rules.game import Game
from rules.odds.patching import estimate
from rules.refusal import Refusal, invalid
from rules.state import Character
from rules.values.fields import listed

TEMPLATE = "foresight/patch_up.html"


@gm_page
@require_http_methods(["GET", "HEAD", "POST"])
@shows_refusals
@remembered
def dialog(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """It opens without the trial runs, which it then asks for with `trials`.

    With `chosen`, it gives only the plan for what is ticked. Posted, it plays that plan.
    """
    game = engine.load(campaign)
    if request.method == "POST":
        return _play(request, campaign, Choices(game, request.POST))

    is_chosen = "chosen" in request.GET
    choices = Choices(game, request.GET if is_chosen else None)
    context = _plan(campaign, game, choices)
    if "trials" in request.GET:
        if not context["refusal"]:
            found = estimate(game, choices.plan, is_thorough="thorough" in request.GET)
            outlook = context["outlook"] = Outlook(game, choices.plan, found)
            if "thorough" not in request.GET and outlook.has_few_runs:
                context["more_runs"] = f"{request.get_full_path()}&thorough=1"
        return render(request, f"{TEMPLATE}#trials", context)

    context["trials_query"] = f"{request.GET.urlencode()}&trials=1".removeprefix("&")
    if is_chosen:
        return render(request, f"{TEMPLATE}#plan", context)
    return render(request, TEMPLATE, context | _options(game, choices))


@gm_page
@require_POST
@shows_refusals
def go_on(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Takes up a Patch up that has just halted, with the time and SUP that it had left. The two undo as one."""
    ended = how_it_halted(campaign, campaign.head)
    if ended is None:
        raise Refusal("stale", "The table has changed since then. Open Patch up again.")
    entry = Entry.objects.only("command").get(pk=row_id(campaign.pk, campaign.head))
    command = msgspec.json.decode(entry.command)
    for spent_with_that_part in ("dice", "roll_the_rest", "revision", "stop_at", "keep"):
        command.pop(spent_with_that_part, None)
    command |= {"within": f"{ended.time_left} seconds", "safe_first": True, "interrupt": True}
    if command.get("sup") is not None:
        command["sup"] = max(0, int(command["sup"]) - ended.sup)
    outcome = engine.run_or_wait(
        campaign.pk, command, command_id(request), continues=campaign.head, insist=insists(request)
    )
    return done(request, outcome)


def how_it_halted(campaign: Campaign, entry_number: int) -> PatchUpEnded | None:
    """The end of that entry's Patch up, if it has one that halted with time left."""
    stored = reading.all_events(campaign.pk, entry_number, 0)
    for _, event in documents.placed(event for event in stored if event[1] == PatchUpEnded.kind):
        if isinstance(event, PatchUpEnded) and event.halt not in (None, "gave_up") and event.time_left:
            return event
    return None


def _play(request: HttpRequest, campaign: Campaign, choices: Choices) -> HttpResponse:
    refusal = choices.refusal()
    if refusal:
        raise invalid(refusal)
    # The dialog has already said who is in danger, and that a fight would end.
    return done(request, act(request, campaign, choices.command() | {"confirmed": True}))


def _plan(campaign: Campaign, game: Game, choices: Choices) -> dict[str, Any]:
    """What changes with the choices."""
    treated = {patient.number for patient in choices.patients}
    left_out = [hero for hero in game.cast.party() if hero.number not in treated and turns.in_danger(game, hero)]
    return {
        "campaign": campaign,
        "choices": choices,
        "patching": game.rules.patching,
        "refusal": choices.refusal(),
        "in_danger": listed(patient.name for patient in choices.in_danger),
        "left_out": listed(hero.name for hero in left_out),
        "ailing": listed(patient.name for patient in choices.patients if patient.ailment_damage),
        "fight": game.underway.fight,
        "notes": list(_notes(game, choices.patients)),
    }


def _options(game: Game, choices: Choices) -> dict[str, Any]:
    """What the dialog offers only where it has a use."""
    patching = game.rules.patching
    harmful = patching.harmful_switches(game, choices.medics)
    return {
        "goals": GOALS,
        "harmful": [(switch, listed(user.name for user in users)) for switch, users in harmful.items()],
        "at_risk": listed(patient.name for patient in patching.at_risk(game, choices.plan)),
        "has_sup": game.rules.has("sup"),
    }


def _notes(game: Game, patients: list[Character]) -> Iterator[str]:
    """What limits healing, or may: a stage's text is the GM's to apply, and Patch up leaves no moment for it."""
    for patient in patients:
        if illness.blocks_healing(game, patient):
            yield f"{patient.name} can't be healed for now."
        for case in patient.cases:
            ailment = game.ailment(case)
            if case.hidden:
                yield f"The healers leave {patient.name}'s hidden {ailment.name} alone."
            for text in ailment.left_to_the_gm(case):
                yield (
                    f"Patch up doesn't apply this of {patient.name}'s {ailment.name}: “{text}” "
                    f"If it limits healing, untick {patient.name}."
                )
