"""Beating an outbreak with a remedy: finding its ingredients, brewing it, and dosing the group."""

from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import gm_page
from campaigns.models import Campaign
from campaigns.views.common import posted
from patients import engine
from patients.acting import form_dialog
from patients.page_parts.command_forms import CommandForm
from patients.wording import words
from rules.body import stocks
from rules.care import advice, brewing, group_doses, treatments
from rules.commands import parse
from rules.commands.healers import HealersCommand
from rules.game import Game
from rules.library import Remedy, references
from rules.refusal import Refusal
from rules.state import Character
from rules.values.fields import listed


def panel(game: Game, group: str, running: list[str]) -> list[dict[str, Any]]:
    """A row for each remedy that names an ailment which the group has, with who holds it or its ingredients."""
    rows = []
    for number, remedy in game.remedies.items():
        if remedy.retired or set(references.named_by(remedy)).isdisjoint(running):
            continue
        doses = [(healer.name, stocks.left(healer, remedy.name)) for healer in _healers(game)]
        batches = []
        if remedy.recipe:
            batches = [(healer.name, brewing.most_batches(game, healer, number)) for healer in _healers(game)]
        rows.append(
            {
                "number": number,
                "name": remedy.name,
                "doses": listed(f"{name} has {words.count(left, 'dose')}" for name, left in doses if left),
                "batches": listed(f"{name} can brew {_batches(most)}" for name, most in batches if most),
                "has_recipe": bool(remedy.recipe),
                "query": urlencode({"group": group, "remedy": remedy.name}),
            }
        )
    return rows


class _RemedyForm(CommandForm):
    """Picks a remedy and its user, and says beforehand what would come of it."""

    title = ""

    remedy = forms.ChoiceField()
    healer = forms.ChoiceField(label="Who")

    def __init__(self, game: Game, group: str, wanted: str, data: Any = None) -> None:
        super().__init__(game, data)
        self.group = group
        # Those that are for named ailments come first.
        offered = sorted(self.remedies(), key=lambda number: not references.named_by(game.remedy(number)))
        names = [game.remedy(number).name for number in offered]
        _offer(self.fields["remedy"], names)
        _offer(self.fields["healer"], [healer.name for healer in _healers(game)])
        if wanted in names:
            self.open_on(offered[names.index(wanted)])
        elif offered:
            self.open_on(offered[0])

    def remedies(self) -> list[int]:
        return brewing.recipes(self.game)

    def open_on(self, remedy: int) -> None:
        self.initial["remedy"] = self.game.remedy(remedy).name
        best = max(_healers(self.game), key=lambda healer: self.fitness(healer, remedy), default=None)
        if best:
            self.initial["healer"] = best.name

    def fitness(self, healer: Character, remedy: int) -> tuple[int, ...]:
        """The healer for whom this is highest is picked at first."""
        return (self.game.rules.sheet.knows_medicine(healer), not healer.npc, healer.medicine_ranks)

    def outlook(self) -> tuple[str, str]:
        """For a valid form: what would come of it, and what stands in its way."""
        raise NotImplementedError

    @property
    def chosen(self) -> tuple[int, Remedy]:
        number = self.game.remedy_number(self.cleaned_data["remedy"])
        return number, self.game.remedy(number)

    def weighed(self) -> advice.Option:
        command = parse(self.command())
        assert isinstance(command, HealersCommand)
        return advice.weigh(command.visit(self.game))


class DoseForm(_RemedyForm):
    do, submit, rule = "use_remedy", "Dose them", "m4"

    healer = forms.ChoiceField(label="Given by", required=False)

    def __init__(self, game: Game, group: str, wanted: str, data: Any = None) -> None:
        super().__init__(game, group, wanted, data)
        self.title = f"Dose {group}"
        field = self.fields["healer"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [*field.widget.choices, ("", "Nobody: it costs nothing")]

    def remedies(self) -> list[int]:
        return [number for number, remedy in self.game.remedies.items() if not (remedy.retired or remedy.self_only)]

    def fitness(self, healer: Character, remedy: int) -> tuple[int, ...]:
        holds_it = any(held.remedy == remedy for held in healer.remedies)
        return (holds_it, stocks.left(healer, self.game.remedy(remedy).name), *super().fitness(healer, remedy))

    def command(self) -> dict[str, Any]:
        return super().command() | {"group": self.group}

    def outlook(self) -> tuple[str, str]:
        obstacles = treatments.obstacles(self.weighed().visit)
        if obstacles:
            one_of_each_kind = {obstacle.code: obstacle.message for obstacle in obstacles}
            return "", " ".join(one_of_each_kind.values())
        number, _ = self.chosen
        healer = None
        if self.cleaned_data["healer"]:
            healer = self.game.cast.named(self.cleaned_data["healer"])
        reach = group_doses.reach(self.game, healer, number, self.group)
        if reach.reached == reach.could_help:
            return f"It reaches all {reach.reached:,} whom it can help.", ""
        return f"It reaches {reach.reached:,} of the {reach.could_help:,} whom it can help, the sickest first.", ""


class BrewForm(_RemedyForm):
    do, title, submit, rule = "brew", "Brew", "Brew", "m5"

    batches = forms.IntegerField(min_value=1, max_value=brewing.MOST_BATCHES, initial=1)
    wait = forms.BooleanField(label="Move the clock on until it is done", required=False, initial=True)

    def fitness(self, healer: Character, remedy: int) -> tuple[int, ...]:
        return (brewing.most_batches(self.game, healer, remedy) > 0, *super().fitness(healer, remedy))

    def open_on(self, remedy: int) -> None:
        super().open_on(remedy)
        if "healer" in self.initial:
            most = brewing.most_batches(self.game, self.game.cast.named(self.initial["healer"]), remedy)
            if most < brewing.MOST_BATCHES:  # else it needs no ingredients
                self.initial["batches"] = max(1, most)

    def outlook(self) -> tuple[str, str]:
        number, remedy = self.chosen
        assert remedy.recipe
        batches, option = self.cleaned_data["batches"], self.weighed()
        doses = remedy.recipe.makes * batches
        said = f"{words.count(doses, 'dose')} in {remedy.recipe.takes}"
        if remedy.recipe.check and option.odds:
            said = f"{words.percent(option.odds.success)} chance of {said}"
        in_need = group_doses.reach(self.game, None, number, self.group).could_help
        if in_need:
            said += f", enough for {min(doses, in_need):,} of the {in_need:,} in {self.group} who need it"
        said += f". It uses up {_ingredients(remedy, batches) or 'nothing'}."
        if option.refusal:
            return said, option.refusal.message
        return said, ""


class GatherForm(_RemedyForm):
    do, title, submit, rule = "gather", "Give ingredients", "Give them", "m5"

    batches = forms.IntegerField(label="For how many batches", min_value=1, max_value=brewing.MOST_BATCHES, initial=1)

    def outlook(self) -> tuple[str, str]:
        _, remedy = self.chosen
        assert remedy.recipe
        batches = self.cleaned_data["batches"]
        doses = words.count(remedy.recipe.makes * batches, "dose")
        return f"{self.cleaned_data['healer']} gets {_ingredients(remedy, batches) or 'nothing'}, for {doses}.", ""


FORMS: dict[str, type[_RemedyForm]] = {"dose": DoseForm, "brew": BrewForm, "gather": GatherForm}


@gm_page
def dialog(request: HttpRequest, campaign: Campaign, step: str) -> HttpResponse:
    """One of FORMS. The open dialog asks here again, with `outlook` and its fields, for the line under them."""
    game = engine.load(campaign)
    group, wanted = request.GET.get("group", "")[:120], request.GET.get("remedy", "")
    if "outlook" in request.GET:
        return render(request, "cases/remedy_dialog.html#outlook", _outlook(FORMS[step](game, group, "", request.GET)))
    form = FORMS[step](game, group, wanted, posted(request))
    return form_dialog(request, campaign, form, "cases/remedy_dialog.html")


def _outlook(form: _RemedyForm) -> dict[str, str]:
    if not form.is_valid():
        return {}
    try:
        said, obstacle = form.outlook()
    except Refusal as refusal:
        said, obstacle = "", refusal.message
    return {"said": said, "obstacle": obstacle}


def _healers(game: Game) -> list[Character]:
    return [character for character in game.cast.in_play() if not character.foe]


def _offer(field: forms.Field, names: list[str]) -> None:
    assert isinstance(field, forms.ChoiceField)
    field.choices = [(name, name) for name in names]


def _batches(count: int) -> str:
    if count >= brewing.MOST_BATCHES:
        return "it"
    return words.count(count, "batch", "batches")


def _ingredients(remedy: Remedy, batches: int) -> str:
    return listed(f"{count:,} {stock}" for stock, count in brewing.ingredients(remedy, batches).items())
