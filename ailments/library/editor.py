"""An entry's page: its form beside its stat block. One address takes the typing, the row buttons and Save."""

import secrets
from dataclasses import dataclass

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import replace_url, retarget, trigger_client_event

from ailments.library import rows, shelves
from ailments.library.forms import EntryForm, Values
from ailments.library.layouts import Layout, fitted, layout_of, layouts_in
from campaigns.access import campaigns_of, gm_page
from campaigns.models import Campaign
from campaigns.views.common import signed_in
from patients import engine
from patients.acting import act, shows_refusals
from patients.wording import stat_blocks
from patients.wording.stat_blocks import Shelved
from rules.game import Game
from rules.library import as_fields, number_of
from rules.refusal import Refusal
from rules.values.fields import listed

UNNAMED = "Unnamed"


@dataclass(frozen=True)
class Editor:
    """`number` and `saved` are None until the entry is in the library."""

    request: HttpRequest
    campaign: Campaign
    game: Game
    layout: Layout
    start: Values
    number: int | None = None
    saved: Shelved | None = None

    def respond(self) -> HttpResponse:
        if self.request.method != "POST":
            return self.whole("library/entry.html")
        typed = self.request.POST.dict()
        match typed.get("step"):
            case "preview":
                return self._draft(typed, form_id=self.request.headers.get("HX-Target"))
            case "add":
                return self._draft(rows.with_another(self.layout, typed), focus="row")
            case "remove":
                return self._draft(rows.without(self.layout, typed, typed.get("row", "")), focus="add")
            case "give":
                return self._save(self._form(typed), then_give=True)
        return self._save(self._form(typed))

    def whole(self, template: str, giving: bool = False) -> HttpResponse:
        form = self._form(None)
        if not self.saved:
            form.fields["name"].widget.attrs["autofocus"] = True
        shown = self.saved or self.layout.schema.model_validate({"name": UNNAMED} | self.start)
        return self._render(template, form, shown, giving=giving)

    def just_saved(self, giving: bool) -> HttpResponse:
        response = replace_url(retarget(self.whole("library/entry.html#entry", giving), "#entry"), self.address)
        return trigger_client_event(response, "toast", {"text": f"{self.start['name']} is saved.", "kind": "good"})

    def _form(self, typed: Values | None) -> EntryForm:
        return EntryForm(self.game, self.layout, self.start, typed)

    def _draft(self, typed: Values, focus: str = "", form_id: str | None = None) -> HttpResponse:
        """The form with its faults so far, and a new preview if there are none. A name can wait."""
        form = self._form(typed | {"name": typed.get("name", "").strip() or UNNAMED})
        form.full_clean()
        form.data = typed
        if focus == "row" and form.rows:
            form.rows[-1].first[0][0].field.widget.attrs["autofocus"] = True
        return self._render("library/draft.html", form, form.entry, focus=focus, form_id=form_id)

    def _save(self, form: EntryForm, then_give: bool = False) -> HttpResponse:
        if form.is_valid() and form.entry and self.saved and as_fields(form.entry) != self.start:
            form.doubt_overwriting(self.saved.name)
        if form.is_valid():
            try:
                game = act(self.request, self.campaign, form.command_for(self.saved)).game
            except Refusal as refusal:
                form.refuse(refusal)
            else:
                assert form.entry
                number = number_of(shelves.of(_entries(game), self.layout), form.entry.name)
                return _editor_of(self.request, self.campaign, game, number).just_saved(giving=then_give)
        return self._render("library/draft.html", form, form.entry, status=422)

    def _render(
        self,
        template: str,
        form: EntryForm,
        shown: Shelved | None,
        status: int = 200,
        focus: str = "",
        form_id: str | None = None,
        giving: bool = False,
    ) -> HttpResponse:
        context = {
            "campaign": self.campaign,
            "editor": self,
            "layout": self.layout,
            "layouts": layouts_in(self.game.rules).values(),
            "form": form,
            # The answer to a keystroke finds its form by id, so it can't overwrite a later one that has other rows.
            "form_id": form_id or f"editor-{secrets.token_hex(4)}",
            "focus": focus,
            "giving": giving,
            "spread": stat_blocks.spread(shown),
            "cut_short": stat_blocks.cut_short(shown, self.game.settings.round_length),
            "shown": shown,
            "shown_json": shown and msgspec.json.encode(as_fields(shown)).decode(),
        }
        return render(self.request, template, context, status=status)

    @property
    def address(self) -> str:
        if self.number:
            return reverse("ailment", args=[self.campaign.pk, self.number])
        return self.request.path

    @property
    def running(self) -> int:
        return shelves.running_cases(self.campaign).get(self.number or 0, 0)

    @property
    def holders(self) -> str:
        """The player characters who hold this power or remedy."""
        return listed(
            one.name
            for one in self.game.cast.party()
            if any(held.remedy == self.number for held in one.remedies)
            or (self.layout.noun == "power" and self.start["name"] in one.powers)
        )


@gm_page
def entry(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    return _editor_of(request, campaign, engine.load(campaign), number).respond()


@gm_page
def new(request: HttpRequest, campaign: Campaign, form: str) -> HttpResponse:
    game = engine.load(campaign)
    if not (layout := layouts_in(game.rules).get(form)):
        raise Http404
    return Editor(request, campaign, game, layout, fitted(layout.start, game.rules)).respond()


@gm_page
def copy(request: HttpRequest, campaign: Campaign, source: int, number: int) -> HttpResponse:
    """Opens a new entry that starts as one of this campaign's, or of another of this GM's."""
    game = engine.load(campaign)
    original = shelves.find(shelves.read(get_object_or_404(campaigns_of(signed_in(request)), pk=source)), number)
    if (layout := layout_of(original)).name not in layouts_in(game.rules):
        raise Http404
    name = shelves.free_name(shelves.of(_entries(game), layout), original.name)
    start = fitted(as_fields(original), game.rules) | {"name": name, "retired": False}
    return Editor(request, campaign, game, layout, start).respond()


@require_POST
@gm_page
@shows_refusals
def retire(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """Retires an entry or brings it back, and leaves the form as it is."""
    editor = _editor_of(request, campaign, engine.load(campaign), number)
    noun, retired = editor.layout.noun, request.POST.get("retired") == "true"
    game = act(request, campaign, {"do": f"edit_{noun}", noun: editor.start["name"], "retired": retired}).game
    return _editor_of(request, campaign, game, number).whole("library/entry.html#heading")


def _entries(game: Game) -> shelves.Entries:
    return shelves.entries(game.library, game.rules)


def _editor_of(request: HttpRequest, campaign: Campaign, game: Game, number: int | None) -> Editor:
    saved = shelves.find(_entries(game), number)
    return Editor(request, campaign, game, layout_of(saved), as_fields(saved), number, saved)
