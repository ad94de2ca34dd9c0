"""The dialog that makes or edits a body (J3)."""

from typing import Any

from django import forms

from patients.page_parts.command_forms import CommandForm
from patients.page_parts.patients_form import flag, text
from rules.commands.bodies import MOST_CLUES
from rules.game import Game
from rules.state import Character
from rules.time.durations import spoken

SPARE_CLUES = 3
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
        self.body, clues = body, body.clues if body else []
        self.do, self.title = ("edit_body", f"The body of {body.name}") if body else ("add_body", "A body")
        self.places = range(min(MOST_CLUES, len(clues) + SPARE_CLUES))
        for place in self.places:
            clue = clues[place] if place < len(clues) else None
            dc = clue.dc if clue else USUAL_DCS[min(place, len(USUAL_DCS) - 1)]
            self.fields[f"dc-{place}"] = forms.IntegerField(label="DC", required=False, initial=dc)
            example = "" if place else "Ink under the nails"
            self.fields[f"clue-{place}"] = text(f"Clue {place + 1}", example)
            self.initial[f"clue-{place}"] = clue.text if clue else ""
        if body:
            self._open_on(body)
        self.fields[next(iter(self.fields))].widget.attrs["autofocus"] = True

    def _open_on(self, body: Character) -> None:
        del self.fields["name"], self.fields["shown"]
        self.initial["false_clue"] = body.false_clue
        if not body.died_of:
            del self.fields["died"], self.fields["cause"]
            return
        self.initial["cause"], self.fields["died"].required = body.died_of.cause, False
        self.fields["died"].widget.attrs["placeholder"] = spoken(self.game.time - body.died_of.time)

    def about(self) -> list[forms.BoundField]:
        return [self[name] for name in ("name", "died", "cause") if name in self.fields]

    def clue_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"dc-{place}"], self[f"clue-{place}"]) for place in self.places]

    def clean_died(self) -> str:
        return self.cleaned_data["died"].lower().removesuffix(" ago")

    def clean(self) -> None:
        for place in self._written():
            if self.cleaned_data.get(f"dc-{place}", 0) is None:
                self.add_error(f"dc-{place}", "Give a DC.")

    def command(self) -> dict[str, Any]:
        given, written = self.cleaned_data, self._written()
        self.shown_as = {
            f"clues.{index}.{part}": f"{field}-{place}"
            for index, place in enumerate(written)
            for part, field in (("dc", "dc"), ("text", "clue"))
        }
        return {
            "do": self.do,
            "name": self.body.name if self.body else given["name"],
            **{name: given[name] for name in ("died", "cause", "shown") if given.get(name)},
            "clues": [{"dc": given[f"dc-{place}"], "text": given[f"clue-{place}"]} for place in written],
            "false_clue": given["false_clue"],
        }

    def _written(self) -> list[int]:
        return [place for place in self.places if self.cleaned_data.get(f"clue-{place}")]
