"""The dialog for patching up the party: its plan first, then one click."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.acting import act, done, shows_refusals
from patients.table import alerts
from patients.wording.words import percent
from rules.body import illness
from rules.clock import turns
from rules.clock.patch_up import Plan
from rules.game import Game
from rules.odds.patching import Estimate, estimate
from rules.refusal import invalid
from rules.state import Character
from rules.time import calendar
from rules.time.durations import spoken
from rules.values.fields import listed

_STOPS_SHORT = {
    "dying": "{who} falls Dying or dies meanwhile, which stops the clock",
    "gave_up": "wounds remain that nobody can heal within a day",
    "rolls": "it stops early, because so much else is going on",
}


class Stock(NamedTuple):
    """One that is spent only if the GM ticks it."""

    holder: Character
    name: str
    remedies: str

    @property
    def key(self) -> str:
        return f"{self.holder.number}:{self.name}"

    @property
    def left(self) -> int:
        return self.holder.stocks[self.name].left


class Choices:
    """What there is to tick, and what is ticked. With no `ticks`: the party, every healer, and no stock."""

    def __init__(self, game: Game, ticks: QueryDict | None) -> None:
        patching = game.rules.patching
        self.present = game.cast.in_play()
        self.wounded = [one for one in self.present if one.wound_damage]
        held, holders = patching.stocks(game, self.present), {one.number: one for one in self.present}
        self.able = patching.able(game, self.present, frozenset(held))
        self.stocks = [
            Stock(holders[number], name, listed(dict.fromkeys(game.remedy(one).name for one in remedies)))
            for (number, name), remedies in held.items()
        ]
        self.patients, self.healers = [one for one in self.wounded if not one.npc], self.able
        self.spent: list[Stock] = []
        if ticks is not None:
            self.patients = [one for one in self.wounded if one.name in ticks.getlist("patients")]
            self.healers = [one for one in self.able if one.name in ticks.getlist("healers")]
            self.spent = [stock for stock in self.stocks if stock.key in ticks.getlist("stocks")]
        # The unhurt have their place in a rest, too.
        everyone = self.patients + [one for one in self.present if not (one.npc or one.wound_damage)]
        spend = frozenset((stock.holder.number, stock.name) for stock in self.spent)
        self.plan = Plan(everyone, self.healers, bool(ticks and ticks.get("risky_surgery") == "true"), spend=spend)
        self.at_risk = patching.at_risk(game, self.plan) if ticks is None else []
        self.plan = replace(self.plan, careful=bool(self.at_risk) if ticks is None else "careful" in ticks)

    def refusal(self, game: Game) -> str:
        if self.wounded and not self.patients:
            return "Tick at least one patient."
        if not (refusal := game.rules.patching.refusal(game, self.plan)):
            return ""
        if refusal.code == "untrained" and self.able:
            return "Tick at least one healer." if not self.healers else "Tick what may be spent: nothing here is free."
        return refusal.message

    def command(self) -> dict[str, Any]:
        stocks = defaultdict(list)
        for stock in self.spent:
            stocks[stock.holder.name].append(stock.name)
        return {
            "do": "patch_up",
            "patients": [one.name for one in self.plan.patients],
            "healers": [one.name for one in self.healers],
            "stocks": stocks,
            "risky_surgery": self.plan.risky_surgery,
            "careful": self.plan.careful,
        }


@gm_page
@require_http_methods(["GET", "HEAD", "POST"])
@shows_refusals
def dialog(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """It opens without the trial runs, which it then asks for with `trials`.

    With `chosen`, only the plan for what is ticked. Posted, it plays that plan.
    """
    game = engine.load(campaign)
    if request.method == "POST":
        choices = Choices(game, request.POST)
        if refusal := choices.refusal(game):
            raise invalid(refusal)
        return done(request, act(request, campaign, choices.command() | {"confirmed": "confirmed" in request.POST}))
    is_chosen = "chosen" in request.GET
    choices = Choices(game, request.GET if is_chosen else None)
    in_danger = [one for one in game.cast.party() if turns.in_danger(game, one)]
    context: dict[str, Any] = {"campaign": campaign, "choices": choices, "patching": game.rules.patching}
    context |= {"refusal": choices.refusal(game), "in_danger": in_danger, "fight": game.underway.fight}
    context["notes"] = list(_notes(game, choices.patients))
    if not context["refusal"] and (is_chosen or "trials" in request.GET):
        context |= _estimated(game, choices.plan)
    if "trials" in request.GET:
        return render(request, "foresight/patch_up.html#trials", context)
    if is_chosen:
        return render(request, "foresight/patch_up.html#estimate", context)
    context["surgeons"] = listed(one.name for one in game.rules.patching.surgeons(game, choices.able))
    context["at_risk"] = listed(one.name for one in choices.at_risk)
    context["urgent"] = [alerts.needs(campaign.pk, game, one) for one in in_danger]
    context["ailing"] = listed(one.name for one in choices.present if one.ailment_damage and not one.npc)
    return render(request, "foresight/patch_up.html", context)


def _notes(game: Game, patients: list[Character]) -> Iterator[str]:
    """What limits healing, or may: a stage's text is the GM's to apply, and Patch up leaves no moment for it."""
    for one in patients:
        if illness.blocks_healing(game, one):
            yield f"{one.name} can't be healed for now."
        for case in one.cases:
            for text in game.ailment(case).left_to_the_gm(case):
                yield (
                    f"Patch up doesn't apply this of {one.name}'s {game.ailment(case).name}: “{text}” "
                    f"If it limits healing, untick {one.name}."
                )


def _estimated(game: Game, plan: Plan) -> dict[str, Any]:
    found = estimate(game, plan)
    quick, likely, slow = found.seconds
    work: dict[tuple[str, str], list[str]] = defaultdict(list)
    for (healer, label, patient), mean in found.treatments.items():
        work[healer, label].append(f"{patient} {_times(mean)}")
    spent: dict[str, list[str]] = defaultdict(list)
    for (holder, stock), mean in found.spent.items():
        spent[holder].append(f"{_about(mean)} × {stock}")
    return {
        "likely": spoken(likely) if likely else "",
        "range": f"{spoken(quick) if quick else 'no time'} to {spoken(slow)}" if quick < slow else "",
        "ends": calendar.moment(game.settings, game.time + likely, game.time),
        "runs": found.runs,
        "work": [(healer, f"{label} on {listed(patients)}") for (healer, label), patients in work.items()],
        "resters": listed(found.resters),
        "spent": [f"{holder}: {listed(stocks)}" for holder, stocks in spent.items()],
        "left": ", ".join(f"{name} about {round(mean)}" for name, mean in found.wounds_left.items() if round(mean)),
        "warnings": list(_warnings(found)),
    }


def _about(mean: float) -> str:
    return "maybe 1" if mean <= 0.5 else f"{round(mean):,}"


def _times(mean: float) -> str:
    return "(maybe)" if mean <= 0.5 else f"×{round(mean):,}"


def _warnings(found: Estimate) -> Iterator[str]:
    who = " or ".join(found.fallen) or "someone"
    for halt, share in found.halts.items():
        yield f"In {percent(share)} of trial runs, {_STOPS_SHORT[halt].format(who=who)}."
