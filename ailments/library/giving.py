"""Giving an entry to someone, from its page or its line in the list. An ailment has the table's own dialog."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse

from ailments.library import shelves
from ailments.library.layouts import layout_of
from campaigns.access import gm_page
from campaigns.models import Campaign
from patients import engine
from patients.acting import form_dialog
from patients.page_parts.command_forms import CommandForm
from rules.game import Game
from rules.library import Remedy

_REFILLS = {"": "Never: they are used up", "long rest": "After a night's rest"}


class GiveForm(CommandForm):
    """Asks who gets the entry. Heroes come first."""

    submit = "Give it"

    character = forms.ChoiceField(label="To", widget=forms.Select({"autofocus": True}))

    def __init__(self, game: Game, entry: Any, data: Any = None) -> None:
        super().__init__(game, data)
        self.entry = entry
        self.title = f"Give {entry.name}"
        people = [person for person in game.cast.principals() if not person.dead and not person.foe]
        people.sort(key=lambda person: person.npc)
        choices = [(person.name, person.name) for person in people] or [("", "Add a character first")]
        self.fields["character"].choices = choices  # type: ignore[attr-defined]


class GiveRemedyForm(GiveForm):
    do = "give_remedy"

    count = forms.IntegerField(label="How many uses", initial=1, min_value=1)
    refills = forms.ChoiceField(label="They come back", choices=_REFILLS.items(), required=False)
    rank = forms.IntegerField(required=False)
    mod = forms.IntegerField(label="Casting modifier", required=False)

    def __init__(self, game: Game, entry: Remedy, data: Any = None) -> None:
        super().__init__(game, entry, data)
        self.fields["rank"].label = game.rules.sheet.spell_rank.capitalize()
        self.fields["rank"].initial = entry.rank
        if entry.has_ranks:
            self.fields["refills"].initial = "long rest"
            self.fields["count"].help_text = "To pay with spell slots, give it from their sheet."
        else:
            del self.fields["rank"]
        if "mod" not in f"{entry.heals} {entry.per_rank} {entry.temp_health}":
            del self.fields["mod"]

    def command(self) -> dict[str, Any]:
        fields = super().command()
        # Its stock is counted in what a use costs, which is seldom more than 1.
        return fields | {"remedy": self.entry.name, "count": fields["count"] * self.entry.cost}


class GivePowerForm(GiveForm):
    def command(self) -> dict[str, Any]:
        holder = self.game.cast.named(self.cleaned_data["character"])
        return {"do": "edit_character", "name": holder.name, "powers": [*holder.powers, self.entry.name]}


class GiveInjuryForm(GiveForm):
    shown_as = {"patient": "character"}

    def command(self) -> dict[str, Any]:
        return {"do": "injure", "patient": self.cleaned_data["character"], "injury": self.entry.name}


_FORMS: dict[str, type[GiveForm]] = {"remedy": GiveRemedyForm, "power": GivePowerForm, "injury": GiveInjuryForm}


@gm_page
def give(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    game = engine.load(campaign)
    entry = shelves.find(shelves.of_game(game), number)
    form_class = _FORMS.get(layout_of(entry).noun)
    if not form_class:
        raise Http404
    return form_dialog(request, campaign, form_class(game, entry, request.POST or None))
