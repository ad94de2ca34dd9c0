"""Typing in real dice, and changing a roll of the last command (D4, D5)."""

from typing import Any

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
from rules.dice.source import Need
from rules.game import Game
from rules.refusal import Refusal, invalid
from rules.values.fields import listed

MOST_ROLLS_LISTED = 60
FEWEST_COUNTED = 3


@gm_page
@shows_refusals
def dice_tray(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if request.method != "POST":
        return HttpResponse(tray.render(campaign))
    pending, then = real_dice.pending(campaign.pk), request.POST.get("then", "")
    if then == "give_up":
        return done(request, real_dice.give_up(campaign.pk), f"Cancelled: {pending.label}." if pending else "")
    if not pending:
        return done(request, real_dice.give_up(campaign.pk), "No roll is waited for any more.", on_board=False)
    if then == "stop":
        return done(request, real_dice.supply(campaign.pk, [], stop_at=max(0, pending.needs[0].time - 1)))
    game, answers, unread = engine.load(campaign), [], []
    for need in pending.needs:
        try:
            if entries := _answer(game, need, request.POST):
                answers.append((need, entries))
        except Refusal:
            if then != "roll_the_rest":
                raise
            unread.append(f"“{request.POST[typed_rolls.field_name(need)].strip()[:40]}”")
    if not (answers or then):
        if any(request.POST.get(name, "").strip() for name in request.POST if name.startswith("roll-")):
            raise Refusal("stale", "That roll has been made meanwhile, so what you typed was not used.")
        raise invalid("Type what the dice show, or have the app roll them.")
    response = done(request, real_dice.supply(campaign.pk, answers, roll_the_rest=then == "roll_the_rest"))
    if unread:
        text = f"The app rolled in place of {listed(unread[:5])}, which didn't fit the dice."
        trigger_client_event(response, "toast", {"text": text, "kind": "warn"})
    return response


@gm_page
@require_safe
def rolls_left(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """It plays the rest of the command, so the tray asks for it apart."""
    left = tray.rolls_left(campaign)
    return HttpResponse(f"About {left:,} rolls to go" if left >= FEWEST_COUNTED else "")


@gm_page
@shows_refusals
def rolls(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    made = [roll for roll in real_dice.last_rolls(campaign) if rerolls.can_reroll(roll)]
    if request.method != "POST":
        shown = [(roll, words.faces(roll), words.result(roll)) for roll in made[:MOST_ROLLS_LISTED]]
        return render(request, "table/rolls.html", {"campaign": campaign, "rolls": shown})
    roll = next((roll for roll in made if str(roll.number) == request.POST.get("roll")), None)
    if not roll or request.POST.get("revision") != str(campaign.revision):
        raise Refusal("stale", "Only a roll of the last command can be changed, and the table has moved on.")
    text = "" if "anew" in request.POST else request.POST.get("faces", "").strip()
    entries = typed_rolls.read_again(roll, text) if text else None
    sent = command_id(request)
    outcome = real_dice.reroll(campaign.pk, campaign.revision, roll.number, entries, sent, insist=insists(request))
    return done(request, outcome)


def _answer(game: Game, need: Need, posted: QueryDict) -> list[Any]:
    name = typed_rolls.field_name(need)
    if posted.get("then") == name:
        return real_dice.throw(need)
    natural = {"20": 20, "1": 1}.get(posted.get(f"{name}-natural", ""))
    text = posted.get(name, "").strip()
    whole = posted.get("typing") == "totals"
    need = typed_rolls.as_rolled(game, need)
    if not whole and need.sides == 20 and text.isdecimal() and len(text) == 2 and int(text) > 20:
        raise invalid(f"{typed_rolls.title(need)}: a d20 can't show {text}. If that is the total, type ={text}.")
    return typed_rolls.read(need, text, whole=whole, natural=natural) if text else []
