"""The dialog that makes or edits a body (J3)."""

from typing import Any

from django import forms

from patients.page_parts.command_forms import CommandForm
from patients.page_parts.patients_form import flag, text
from rules.commands.bodies import MOST_CLUES
from rules.game import Game
from rules.past.mentions import HiddenNpcs
from rules.state import Character, Clue
from rules.time import calendar
from rules.time.durations import HOUR, spoken

SPARE_CLUES = 3
_SINCE = {"yesterday": "1 day", "the day before yesterday": "2 days", "last week": "1 week"}
USUAL_DCS = (10, 15, 20)


class BodyForm(CommandForm):
    rule = "j3"

    name = text("Whose", "Lord Ashby", required=True)
    died = text("Dead for", "6 hours", required=True)
    cause = text("Died of", "a thin blade", required=True)
    false_clue = text("False clue", "optional", help_text="Told on a critical failure, as if true.")
    shown = flag("Show it to the players now")

    def __init__(self, game: Game, body: Character | None, data: Any = None) -> None:
        super().__init__(game, data)
        self.body = body
        self.warning = ""
        self._add_clue_fields(body.clues if body else [])
        if body:
            self.do, self.title = "edit_body", f"The body of {body.name}"
            self._open_on(body)
        else:
            self.do, self.title = "add_body", "A body"
        first_field = next(iter(self.fields.values()))
        first_field.widget.attrs["autofocus"] = True

    def clean_died(self) -> str:
        """It takes "yesterday", "last night" and "2 days ago" as well as a length. Night is 22:00."""
        typed = self.cleaned_data["died"]
        said = typed.lower().removeprefix("since ").removesuffix(" ago")
        if said == "last night":
            return f"{calendar.seconds_into_the_day(self.game.settings, self.game.time) + 2 * HOUR} seconds"
        return _SINCE.get(said, said)

    def _add_clue_fields(self, clues: list[Clue]) -> None:
        """A row for each clue that it has, and a few blank ones."""
        self.places = range(min(MOST_CLUES, len(clues) + SPARE_CLUES))
        for place in self.places:
            clue = Clue(USUAL_DCS[min(place, len(USUAL_DCS) - 1)], "")
            if place < len(clues):
                clue = clues[place]
            example = "Ink under the nails" if place == 0 else ""
            self.fields[f"dc-{place}"] = forms.IntegerField(label="DC", required=False, initial=clue.dc)
            self.fields[f"clue-{place}"] = text(f"Clue {place + 1}", example)
            self.initial[f"clue-{place}"] = clue.text

    def _open_on(self, body: Character) -> None:
        del self.fields["name"], self.fields["shown"]
        self.initial["false_clue"] = body.false_clue
        if not body.died_of:
            del self.fields["died"], self.fields["cause"]
            return
        self.initial["cause"] = body.died_of.cause
        self.fields["died"].required = False
        self.fields["died"].widget.attrs["placeholder"] = spoken(self.game.time - body.died_of.time)

    def about(self) -> list[forms.BoundField]:
        return [self[name] for name in ("name", "died", "cause") if name in self.fields]

    def clue_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"dc-{place}"], self[f"clue-{place}"]) for place in self.places]

    def clean(self) -> None:
        for place in self._written():
            if self.cleaned_data.get(f"dc-{place}", 0) is None:
                self.add_error(f"dc-{place}", "Give a DC.")
        self._warn_of_hidden_names()

    def _warn_of_hidden_names(self) -> None:
        """Players are told these as typed, so new words that name a hidden NPC are queried once."""
        hidden = HiddenNpcs(self.game)
        warnings = []
        for name in ("cause", "false_clue", *(f"clue-{place}" for place in self.places)):
            typed = self.cleaned_data.get(name, "")
            if typed != self.initial.get(name):
                warnings.append(hidden.warning(typed))
        self.warning = " ".join(filter(None, warnings))
        if self.warning and self.data.get("warned") != self.warning:
            self.add_error(None, f"{self.warning} Reword it, or save again to keep it.")

    def command(self) -> dict[str, Any]:
        given, written = self.cleaned_data, self._written()
        clues = []
        self.shown_as = {}
        for index, place in enumerate(written):
            clues.append({"dc": given[f"dc-{place}"], "text": given[f"clue-{place}"]})
            # Blank rows are left out, so a refusal's clue may be further down the form.
            self.shown_as[f"clues.{index}.dc"] = f"dc-{place}"
            self.shown_as[f"clues.{index}.text"] = f"clue-{place}"
        command = {"do": self.do, "clues": clues, "false_clue": given["false_clue"]}
        if self.body:
            command["name"] = self.body.name
        else:
            command["name"] = given["name"]
        for name in ("died", "cause", "shown"):
            if given.get(name):
                command[name] = given[name]
        return command

    def _written(self) -> list[int]:
        return [place for place in self.places if self.cleaned_data.get(f"clue-{place}")]
