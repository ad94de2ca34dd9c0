"""Typing in real dice, and changing a roll of the last command (D4, D5)."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.acting import command_id, done, insists, shows_refusals
from patients.engine import real_dice
from patients.table import tray, typed_rolls
from patients.wording import words
from rules.dice import rerolls
from rules.dice.rerolls import Entries
from rules.dice.source import Need
from rules.game import Game
from rules.refusal import Refusal, invalid
from rules.values.fields import listed

MOST_ROLLS_LISTED = 60
FEWEST_COUNTED = 3


@gm_page
@shows_refusals
def dice_tray(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """GET gives the tray. POST takes what is typed in it, and `then` names the button that was pressed."""
    if request.method != "POST":
        return HttpResponse(tray.render(campaign))
    pending = real_dice.pending(campaign.pk)
    then = request.POST.get("then", "")
    if not pending:
        return done(request, real_dice.give_up(campaign.pk), "No roll is waited for any more.", on_board=False)
    if then == "give_up":
        return done(request, real_dice.give_up(campaign.pk), _cancelled(pending))
    if then == "stop":
        just_before = max(0, pending.needs[0].time - 1)
        return done(request, real_dice.supply(campaign.pk, [], stop_at=just_before))

    rolls_the_rest = then == "roll_the_rest"
    answers, unread = _answers(engine.load(campaign), pending, request.POST, forgiving=rolls_the_rest)
    if not (answers or then):
        raise _nothing_to_take(request.POST)
    response = done(request, real_dice.supply(campaign.pk, answers, roll_the_rest=rolls_the_rest))
    if unread:
        text = f"The app rolled in place of {listed(unread[:5])}, which didn't fit the dice."
        trigger_client_event(response, "toast", {"text": text, "kind": "warn"})
    return response


@gm_page
@require_safe
def rolls_left(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """It plays the rest of the command, so the tray asks for it apart."""
    left = tray.rolls_left(campaign)
    if left < FEWEST_COUNTED:
        return HttpResponse()
    return HttpResponse(f"About {left:,} rolls to go")


@gm_page
@shows_refusals
def rolls(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """Change a roll. GET lists the last command's, and POST retypes one or throws it anew."""
    made = {str(roll.number): roll for roll in real_dice.last_rolls(campaign) if rerolls.can_reroll(roll)}
    if request.method != "POST":
        shown = [(roll, words.faces(roll), words.result(roll)) for roll in list(made.values())[:MOST_ROLLS_LISTED]]
        return render(request, "table/rolls.html", {"campaign": campaign, "rolls": shown})

    roll = made.get(request.POST.get("roll", ""))
    if not roll or request.POST.get("revision") != str(campaign.revision):
        raise Refusal("stale", "Only a roll of the last command can be changed, and the table has moved on.")
    entries = None
    text = request.POST.get("faces", "").strip()
    if text and "anew" not in request.POST:
        entries = typed_rolls.read_again(roll, text)
    sent = command_id(request)
    outcome = real_dice.reroll(campaign.pk, campaign.revision, roll.number, entries, sent, insist=insists(request))
    return done(request, outcome)


def _cancelled(pending: real_dice.Pending) -> str:
    if pending.progress.replaces is not None:
        return "The roll stays as it first fell."
    return f"Cancelled: {pending.label}."


def _answers(
    game: Game, pending: real_dice.Pending, posted: QueryDict, *, forgiving: bool
) -> tuple[list[tuple[Need, Entries]], list[str]]:
    """What was typed for each roll. With `forgiving`, what can't be read is quoted in a second list."""
    answers, unread = [], []
    for need in pending.needs:
        try:
            entries = _answer(game, need, posted)
        except Refusal:
            if not forgiving:
                raise
            unread.append(f"“{posted.get(typed_rolls.field_name(need), '').strip()[:40]}”")
            continue
        if entries:
            answers.append((need, entries))
    return answers, unread


def _answer(game: Game, need: Need, posted: QueryDict) -> Entries:
    name = typed_rolls.field_name(need)
    if posted.get("then") == name:  # its Roll it button
        return real_dice.throw(need)
    text = posted.get(name, "").strip()
    if not text:
        return []

    natural = {"20": 20, "1": 1}.get(posted.get(f"{name}-natural", ""))
    whole = posted.get("typing") == "totals"
    need = typed_rolls.as_rolled(game, need)
    looks_like_a_total = need.sides == 20 and text.isdecimal() and len(text) == 2 and int(text) > 20
    if looks_like_a_total and not whole:
        raise invalid(f"{typed_rolls.title(need)}: a d20 can't show {text}. If that is the total, type ={text}.")
    return typed_rolls.read(need, text, whole=whole, natural=natural)


def _nothing_to_take(posted: QueryDict) -> Refusal:
    for name in posted:
        if name.startswith("roll-") and posted.get(name, "").strip():
            return Refusal("stale", "That roll has been made meanwhile, so what you typed was not used.")
    return invalid("Type what the dice show, or have the app roll them.")
