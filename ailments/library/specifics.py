"""One step that makes the remedy which cures an ailment, and the recipe for brewing it."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse

from ailments.library import notations
from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.acting import form_dialog
from patients.page_parts.command_forms import CommandForm
from rules.game import Game
from rules.library import Ailment

_USUAL_DC = 15
_USUAL_HITS = 2


class SpecificForm(CommandForm):
    submit = "Add it to the library"
    rule = "m3"
    shown_as = {
        "recipe.takes": "takes",
        "recipe.makes": "makes",
        "recipe.check.dc": "check",
        "recipe.check.hits": "check",
    }

    name = forms.CharField(widget=forms.TextInput({"autofocus": True}), help_text="Players see this name.")
    needs = forms.CharField(
        label="Ingredients",
        required=False,
        widget=forms.TextInput({"placeholder": "e.g. 3 marsh lily, 1 spirits"}),
        help_text="Stocks that one batch uses up. With none, it has no recipe.",
    )
    takes = forms.CharField(label="Brewing takes", required=False, initial="4 hours")
    makes = forms.IntegerField(label="Doses a batch", initial=10)
    check = forms.IntegerField(required=False, help_text="Leave it blank for no check.")

    def __init__(self, game: Game, ailment: Ailment, data: Any = None) -> None:
        super().__init__(game, data)
        self.ailment = ailment
        self.title = f"A specific against {ailment.name}"
        self.fields["name"].widget.attrs["placeholder"] = "e.g. Lily Water"
        if game.rules.checks.has_d20:
            self.target = "dc"
            self.fields["check"].label, self.fields["check"].initial = "Medicine DC to brew", _USUAL_DC
        else:
            self.target = "hits"
            self.fields["check"].label, self.fields["check"].initial = "Medicine hits to brew", _USUAL_HITS

    def clean_needs(self) -> dict[str, int]:
        counts: dict[str, int] = notations.Counts().read(self.cleaned_data["needs"])
        return counts

    def command(self) -> dict[str, Any]:
        typed = self.cleaned_data
        command = {"do": "add_remedy", "name": typed["name"], "cures": [self.ailment.name], "swallowed": True}
        if typed["needs"]:
            command["recipe"] = {"needs": typed["needs"], "takes": typed["takes"], "makes": typed["makes"]}
            if typed["check"] is not None:
                command["recipe"]["check"] = {self.target: typed["check"]}
        return command


@gm_page
def specific(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    game = engine.load(campaign)
    if number not in game.library.ailments:
        raise Http404
    form = SpecificForm(game, game.library.ailments[number], request.POST or None)
    return form_dialog(request, campaign, form)
