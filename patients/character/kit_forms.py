"""The forms of a sheet's remedies and stocks."""

from collections.abc import Iterable
from typing import Any

from django import forms

from patients.page_parts.command_forms import CommandForm, KindsField
from patients.page_parts.pickers import Picker
from rules.game import Game
from rules.state import Character


def _refills() -> forms.CharField:
    widget = forms.TextInput({"placeholder": "never", "list": "suggest-refills", "autocomplete": "off"})
    return forms.CharField(required=False, widget=widget, help_text="At a rest, or 1 each so long.")


class KitForm(CommandForm):
    title: str
    submit: str

    def __init__(self, game: Game, character: Character, data: Any = None) -> None:
        super().__init__(game, data, auto_id=f"{self.do}-%s")
        self.character = character
        self.fit()

    def fit(self) -> None:
        """Fills in the choices."""

    @property
    def is_offered(self) -> bool:
        return True

    def command(self) -> dict[str, Any]:
        return super().command() | {"character": self.character.name}


class GiveForm(KitForm):
    do, title, submit = "give_remedy", "Give a remedy", "Give it"

    remedy = forms.ChoiceField()
    count = forms.IntegerField(label="How many", required=False, widget=forms.NumberInput({"placeholder": "1"}))
    refills = _refills()
    stock = forms.ChoiceField()
    rank = forms.IntegerField(required=False, help_text="Its lowest if blank.")
    mod = forms.IntegerField(label="Casting modifier", required=False)
    at_will = forms.BooleanField(label="At will: it never runs out", required=False)

    def fit(self) -> None:
        picker = self.fields["remedy"] = Picker(self.game, "remedies", self.data.get("remedy"), label="Remedy")
        self.shelf = list(picker.entries.values())
        stocks = [("", "No stock"), *_choices(self.character.stocks)]
        self.fields["stock"] = forms.ChoiceField(label="Or paid from", required=False, choices=stocks)
        self.fields["rank"].label = self.game.rules.sheet.spell_rank.capitalize()
        if not self.character.stocks:
            del self.fields["stock"]
        if not any(remedy.has_ranks for remedy in self.shelf):
            del self.fields["rank"]
        if not any("mod" in f"{remedy.heals} {remedy.per_rank} {remedy.temp_health}" for remedy in self.shelf):
            del self.fields["mod"]

    @property
    def is_offered(self) -> bool:
        return bool(self.shelf)

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("at_will") and (given.get("count") or given.get("stock") or given.get("refills")):
            self.add_error("at_will", "What never runs out has no count or stock. Untick this, or clear those.")

    def command(self) -> dict[str, Any]:
        """A blank count is one dose. To the rules, no count and no stock would be without end."""
        fields = super().command()
        is_at_will = fields.pop("at_will")
        if not is_at_will and "stock" not in fields:
            fields.setdefault("count", 1)
        return fields


class StockForm(KitForm):
    do, title, submit = "set_stock", "Add or change a stock", "Save the stock"
    suggestions = {"refills": ("never", "long rest", "any rest", "10 minutes", "1 day")}

    stock = forms.CharField(label="Name", widget=forms.TextInput({"placeholder": "Rations", "autocomplete": "off"}))
    left = forms.IntegerField(label="How many")
    max = forms.IntegerField(label="At most", required=False)
    refills = _refills()


class HandOverForm(KitForm):
    do, title, submit = "hand_over", "Hand over to someone", "Hand it over"

    def fit(self) -> None:
        self.loose = [name for name, stock in self.character.stocks.items() if stock.left and not stock.refills]
        living = [other for other in self.game.cast.principals() if not other.dead and not other.foe]
        self.others = [other.name for other in living if other is not self.character]
        self.fields["count"] = forms.IntegerField(label="How many", initial=1)
        self.fields["stock"] = forms.ChoiceField(label="Of", choices=_choices(self.loose))
        self.fields["receiver"] = forms.ChoiceField(label="To", choices=_choices(self.others))

    @property
    def is_offered(self) -> bool:
        return bool(self.loose and self.others)


class WardForm(KitForm):
    do, title, submit = "give_ward", "Add a ward", "Add the ward"

    source = forms.CharField(label="From", required=False, widget=forms.TextInput({"placeholder": "e.g. an amulet"}))
    against = KindsField(widget=forms.TextInput({"placeholder": "e.g. disease"}))
    bonus = forms.IntegerField(label="Bonus on saves", required=False)
    advantage = forms.IntegerField(required=False, help_text="Levels, on those saves.")
    lasts = forms.CharField(label="For", required=False, widget=forms.TextInput({"placeholder": "for good"}))

    def fit(self) -> None:
        if not self.game.rules.checks.has_advantage:
            del self.fields["advantage"]


def _choices(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


KIT_FORMS = (GiveForm, HandOverForm, StockForm, WardForm)
