"""Starting an outbreak, and the pages of the ready mysteries."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.text import capfirst
from django.views.decorators.http import require_safe

from ailments.cases import census, investigation
from campaigns.access import gm_page
from campaigns.models import Campaign
from campaigns.views.common import posted
from patients import engine
from patients.acting import form_dialog
from patients.character.ailment_forms import ailment_picker
from patients.page_parts import body_clues
from patients.page_parts.command_forms import CommandForm
from patients.page_parts.fragments import url, values
from patients.table import live_pages
from rules.commands.outbreaks import VILLAGERS_HEALTH, missing_parts
from rules.game import Game
from rules.library import Ailment, mysteries, number_of
from rules.values.fields import listed
from rules.values.names import name_key

USUAL_TOWN = 100


class OutbreakForm(CommandForm):
    do, title, submit, rule = "start_outbreak", "Start an outbreak", "Start it", "m6"
    in_the_fold, fold_title = ("max_health",), "A new town's people"

    ailment = forms.ChoiceField()
    group = forms.CharField(
        label="Town",
        help_text="A new name, or a group that you have.",
        widget=forms.TextInput({"placeholder": "e.g. Millbrook", "list": "suggest-group", "autocomplete": "off"}),
    )
    people = forms.IntegerField(
        required=False, help_text="If the town is new.", widget=forms.NumberInput({"placeholder": USUAL_TOWN})
    )
    count = forms.IntegerField(label="How many are ill", initial=5)
    ago = forms.CharField(
        label="Since",
        required=False,
        help_text="Such as 4 days. The others fell ill in turn.",
        widget=forms.TextInput({"placeholder": "just now", "autocomplete": "off"}),
    )
    ongoing = forms.BooleanField(label="Its source is still there, and everyone stays exposed", required=False)
    shown = forms.BooleanField(label="Show the players the town's numbers", required=False, initial=True)
    max_health = forms.IntegerField(required=False, widget=forms.NumberInput({"placeholder": VILLAGERS_HEALTH}))

    def __init__(self, game: Game, groups: list[str], initial: dict[str, Any], data: Any = None) -> None:
        super().__init__(game, data, initial=initial)
        self.suggestions = {"group": groups}
        self.fields["max_health"].label = f"{capfirst(game.rules.sheet.health_word)} of each"
        picker = self.fields["ailment"] = ailment_picker(self, "Ailment", order=_likeliest_to_spread)
        if not any(ailment.exposure_spacing for ailment in picker.entries.values()):
            del self.fields["ago"], self.fields["ongoing"]

    def clean_ago(self) -> str:
        """People answer "since when?" with "4 days ago", or with "now"."""
        typed: str = self.cleaned_data["ago"].lower()
        if typed in ("now", "just now", "today", "0"):
            return ""
        if typed == "yesterday":
            return "1 day"
        return typed.removesuffix(" ago")

    def command(self) -> dict[str, Any]:
        command = super().command()
        if name_key(command["group"]) not in map(name_key, self.suggestions["group"]):
            command.setdefault("people", USUAL_TOWN)
        return command


def _likeliest_to_spread(ailment: Ailment) -> tuple[bool, bool, str]:
    """What passes between people comes first, and then what a lasting source can spread."""
    return ailment.carried_by is None, ailment.has_save, name_key(ailment.name)


@gm_page
def start_outbreak(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """It opens on a ready mystery's town, or on an ailment or a group, if the address names one."""
    groups = sorted(group.name for group in census.groups(campaign).values())
    initial: dict[str, Any] = {name: request.GET[name] for name in ("ailment", "group") if name in request.GET}
    mystery = mysteries.ready().get(request.GET.get("mystery", ""))
    if mystery:
        initial = mystery.town.model_dump() | {"ailment": mystery.disease["name"]}
        if mystery.town.group in groups:
            del initial["people"]
    form = OutbreakForm(engine.load(campaign), groups, initial, posted(request))
    response = form_dialog(request, campaign, form)
    if response.status_code == 204:
        response["HX-Redirect"] = _group_page(campaign, form.cleaned_data["group"])
    return response


@gm_page
@require_safe
def ready_mysteries(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = engine.load(campaign)
    cards = [_card(game, key) for key in mysteries.ready()]
    return live_pages.live_page(request, "cases/mysteries.html", {"campaign": campaign, "cards": cards})


@gm_page
@require_safe
def ready_mystery(request: HttpRequest, campaign: Campaign, key: str) -> HttpResponse:
    """The GM's page, which can be read before the mystery is added."""
    if key not in mysteries.ready():
        raise Http404
    game, mystery = engine.load(campaign), mysteries.ready()[key]
    card = _card(game, key)
    context: dict[str, Any] = {
        "campaign": campaign,
        "card": card,
        "mystery": mystery,
        "ingredients": listed(f"{count} {stock}" for stock, count in mystery.specific["recipe"]["needs"].items()),
        "brewing_check": f"{mystery.brewing_hits} hits of Medicine",
        "has_forensics": "forensics" in game.rules.actions,
    }
    if game.rules.checks.has_d20:
        context["brewing_check"] = f"a DC {mystery.brewing_dc} Medicine check"
    if card["number"] is not None:
        context["missing"] = listed(fields["name"] for _, fields in missing_parts(game, mystery))
        context["clue_rows"] = investigation.clue_rows(game, card["number"])
        context["spreads_by_hand"] = not game.library.ailments[card["number"]].exposure_spacing
        context |= _body(campaign, game, mystery.body["name"])
        if census.members(campaign, mystery.town.group).exists():
            context["town_page"] = _group_page(campaign, mystery.town.group)
    return live_pages.live_page(request, "cases/mystery.html", context)


def _body(campaign: Campaign, game: Game, name: str) -> dict[str, Any]:
    """Nothing if the GM has removed or renamed it."""
    for character in game.cast.principals():
        if character.name == name and character.clues:
            return {"body": character, "body_clues": body_clues.render(campaign.pk, game, character)}
    return {}


def _card(game: Game, key: str) -> dict[str, Any]:
    mystery = mysteries.ready()[key]
    return {
        "key": key,
        "mystery": mystery,
        "number": number_of(game.library.ailments, mystery.disease["name"]),
        "add": values({"do": "add_mystery", "mystery": key}),
    }


def _group_page(campaign: Campaign, group: str) -> str:
    return f"{url('group', campaign.pk)}?{urlencode({'name': group})}"
