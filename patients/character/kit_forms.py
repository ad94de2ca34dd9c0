"""The forms of a sheet's remedies and stocks (R6)."""

from typing import Any

from django import forms

from patients.page_parts.command_forms import CommandForm, KindsField
from rules.game import Game
from rules.state import Character
from rules.values.fields import name_key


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
    count = forms.IntegerField(label="How many", required=False, help_text="A potion is 1 if blank.")
    refills = _refills()
    stock = forms.ChoiceField()
    rank = forms.IntegerField(required=False, help_text="Its lowest if blank.")
    mod = forms.IntegerField(label="Casting modifier", required=False)

    def fit(self) -> None:
        self.shelf = {one.name: one for one in self.game.remedies.values() if not one.retired}
        self.fields["remedy"] = forms.ChoiceField(choices=_choices("Choose…", sorted(self.shelf, key=name_key)))
        self.fields["stock"] = forms.ChoiceField(
            label="Or paid from", required=False, choices=_choices("No stock", list(self.character.stocks))
        )
        self.fields["rank"].label = self.game.rules.sheet.spell_rank.capitalize()
        formulas = (f"{one.heals} {one.per_rank} {one.temp_health}" for one in self.shelf.values())
        wanted = {
            "stock": bool(self.character.stocks),
            "rank": any(one.has_ranks for one in self.shelf.values()),
            "mod": any("mod" in formula for formula in formulas),
        }
        self.keep_only(name for name in self.fields if wanted.get(name, True))

    @property
    def is_offered(self) -> bool:
        return bool(self.shelf)

    def command(self) -> dict[str, Any]:
        fields = super().command()
        return {"count": 1} | fields if self.shelf[fields["remedy"]].swallowed and "stock" not in fields else fields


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
        self.others = [one.name for one in self.game.cast.principals() if one is not self.character and not one.dead]
        self.fields["count"] = forms.IntegerField(label="How many", initial=1)
        self.fields["stock"] = forms.ChoiceField(label="Of", choices=[(name, name) for name in self.loose])
        self.fields["receiver"] = forms.ChoiceField(label="To", choices=[(name, name) for name in self.others])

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


def _choices(blank: str, names: list[str]) -> list[tuple[str, str]]:
    return [("", blank), *((name, name) for name in names)]


KIT_FORMS = (GiveForm, HandOverForm, StockForm, WardForm)
