"""An entry's editor: its form beside its stat block. One address takes the typing, the row buttons and Save."""

import secrets
from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django_htmx.http import replace_url, retarget, trigger_client_event

from ailments.library import cautions, reading, rows, shelves
from ailments.library.controls import Fields
from ailments.library.forms import EntryForm
from ailments.library.layouts import layout_of, layouts_in
from campaigns.access import campaigns_of, gm_page
from campaigns.models import Campaign
from campaigns.views.common import signed_in
from patients import engine
from patients.acting import act
from patients.wording.forms import presenter_of
from patients.wording.forms.layout import Layout
from patients.wording.words import percent
from rules.game import Game
from rules.library import Ailment, BaseAilment, as_fields
from rules.library.catalogue import LibraryEntry
from rules.odds.clues import chance_to_reach
from rules.refusal import Refusal

UNNAMED = "Unnamed"  # stands in for the name in a preview, until there is one
MOST_CHANCES = 8


@gm_page
def edit(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    game = engine.load(campaign)
    saved = shelves.find(shelves.of_game(game), number)
    return Editor(request, campaign, game, layout_of(saved), as_fields(saved), number, saved).respond()


@gm_page
def new(request: HttpRequest, campaign: Campaign, form: str) -> HttpResponse:
    game = engine.load(campaign)
    layout = layouts_in(game.rules).get(form)
    if not layout:
        raise Http404
    return Editor(request, campaign, game, layout, layout.start).respond()


@gm_page
def copy(request: HttpRequest, campaign: Campaign, source: int, number: int) -> HttpResponse:
    """Opens a new entry that starts as one of this campaign's, or of another of this GM's."""
    game = engine.load(campaign)
    source_campaign = get_object_or_404(campaigns_of(signed_in(request)), pk=source)
    original = shelves.find(shelves.read(source_campaign), number)
    layout = layout_of(original)
    if layout.name not in layouts_in(game.rules):
        raise Http404
    name = shelves.free_name(shelves.of_game(game), layout.shelf, original.name)
    return Editor(request, campaign, game, layout, as_fields(original) | {"name": name, "retired": False}).respond()


@dataclass(frozen=True)
class Editor:
    """`number` and `saved` are None until the entry is in the library."""

    request: HttpRequest
    campaign: Campaign
    game: Game
    layout: Layout
    start: Fields
    number: int | None = None
    saved: LibraryEntry | None = None

    def respond(self) -> HttpResponse:
        if self.request.method != "POST":
            return self._page()
        typed = self.request.POST.dict()
        if typed.get("step"):
            return self._draft(rows.after_step(self.layout, typed))
        return self._save(EntryForm(self.game, self.layout, self.start, typed))

    def _page(self) -> HttpResponse:
        form = EntryForm(self.game, self.layout, self.start)
        if not self.saved:
            form.fields["name"].widget.attrs["autofocus"] = True
        shown = self.saved or self.layout.schema.model_validate({"name": UNNAMED} | self.start)
        if isinstance(shown, BaseAilment):
            shown = shown.with_saves_named(self.game.rules.sheet.save_named)
        context = self._context(form, shown)
        context["suggestions"] = self._ailment_names()
        return render(self.request, "library/edit.html", context)

    def _draft(self, typed: rows.Typed) -> HttpResponse:
        """The form with its faults so far, and a new preview if there are none. A name can wait."""
        name = typed.get("name", "").strip() or UNNAMED
        form = EntryForm(self.game, self.layout, self.start, typed | {"name": name})
        form.full_clean()
        form.data = typed
        if form.step == "add":
            form.focus_on_the_new_row()
        context = self._context(form, form.entry)
        if form.step == "preview":
            # The answer to a keystroke finds its form by id, so it can't overwrite a later one that has other rows.
            context["form_id"] = self.request.headers.get("HX-Target") or context["form_id"]
        return render(self.request, "library/draft.html", context)

    def _save(self, form: EntryForm) -> HttpResponse:
        if form.is_valid() and form.entry and self.saved and as_fields(form.entry) != self.start:
            form.doubt_overwriting(self.saved.name)
        if form.is_valid() and form.entry:
            try:
                outcome = act(self.request, self.campaign, form.command_for(self.saved))
            except Refusal as refusal:
                form.refuse(refusal)
            else:
                return self._page_to_read(outcome.game, form.entry)
        return render(self.request, "library/draft.html", self._context(form, form.entry), status=422)

    def _page_to_read(self, game: Game, entry: LibraryEntry) -> HttpResponse:
        """It takes the editor's place, so that the browser has nothing unsaved to ask about."""
        number = shelves.number_of(shelves.of_game(game), entry)
        response = retarget(reading.page(self.request, self.campaign, game, number, "#entry"), "#entry")
        replace_url(response, reverse("ailment", args=[self.campaign.pk, number]))
        return trigger_client_event(response, "toast", {"text": f"{entry.name} is saved.", "kind": "good"})

    def _context(self, form: EntryForm, shown: LibraryEntry | None) -> dict[str, Any]:
        """`shown` is the entry as typed so far, or None while it has faults."""
        context = {
            "campaign": self.campaign,
            "editor": self,
            "address": self.request.path,
            "layout": self.layout,
            "form": form,
            "form_id": f"editor-{secrets.token_hex(4)}",
            "entry": shown,
        }
        if shown:
            context["entry_json"] = reading.as_json(shown)
            context["cautions"] = cautions.about(shown, self.game)
        if isinstance(shown, BaseAilment):
            context["spread"] = presenter_of(shown).spread()
            self._show_chances(form, shown)
        return context

    def _show_chances(self, form: EntryForm, ailment: Ailment) -> None:
        """Under each clue, how likely the best few heroes are to reach it."""
        heroes = [hero for hero in self.game.cast.party() if hero.in_play]
        for index, clue in enumerate(ailment.clues):
            chances = [(chance_to_reach(self.game, hero, ailment, clue.depth), hero.name) for hero in heroes]
            best = sorted(chances, key=lambda pair: -pair[0])[:MOST_CHANCES]
            if best:
                said = ", ".join(f"{name} {percent(chance)}" for chance, name in best)
                form.explain(f"clues.{index}.text", f"Chance to find it: {said}.")

    def _ailment_names(self) -> list[str]:
        """What to suggest in a box that takes an ailment's name."""
        in_use = [ailment for ailment in self.game.library.ailments.values() if not ailment.retired]
        if self.layout.is_ailment:
            # It can only be mistaken for another of its own form.
            in_use = [other for other in in_use if layout_of(other) is self.layout and other is not self.saved]
        return sorted(ailment.name for ailment in in_use)

    @property
    def running(self) -> int:
        return shelves.running_cases(self.campaign).get(self.number or 0, 0)

    @property
    def holders(self) -> list[str]:
        if self.number and self.saved:
            return reading.holders(self.game, self.number, self.saved)
        return []

    @property
    def after_an_edit(self) -> str:
        """What saving does to this form's running cases."""
        if isinstance(self.saved, BaseAilment):
            return presenter_of(self.saved).after_an_edit()
        return ""
