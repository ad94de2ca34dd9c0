"""Scheduling a hazard: what, when and how often."""

from typing import Any

from patients.character.ailment_forms import ailment_picker
from patients.page_parts.later import TimingForm
from patients.page_parts.patients_form import flag, text, who_field
from rules.game import Game
from rules.values import vectors


class HazardForm(TimingForm):
    """It exposes the heroes unless the GM picks others. All that is seldom wanted is in its fold."""

    in_the_fold = ("times", "dc_step", "skips_resting", "vector", "infects", "hidden", "name", "note")
    fold_title = "How many times, a rising DC, a note"
    shown_as = TimingForm.shown_as | {"command.ailment": "ailment", "command.patients": "patients"}
    suggestions = {"vector": vectors.USUAL, "every": ("hour", "8 hours", "day", "week")}
    told_after = "patients"

    vector = text("By way of", "its usual vector", list="suggest-vector")
    infects = flag("Infect, with no roll")
    hidden = flag("Hide even the symptoms from players")

    def __init__(self, game: Game, data: Any = None) -> None:
        super().__init__(game, data)
        self.title = "Schedule a hazard"
        heroes = [hero.name for hero in game.cast.party() if not hero.dead]
        self.fields["ailment"] = ailment_picker(self, "What")
        self.fields["patients"] = who_field(game, heroes)
        self.fields["note"].widget.attrs.pop("autofocus")
        self.fields["every"].label = "How often"
        self.fields["every"].widget.attrs |= {"placeholder": "once, or every hour", "list": "suggest-every"}
        if "pool" not in game.rules.ailment_forms:
            del self.fields["vector"]
        if not game.rules.checks.has_d20:
            del self.fields["dc_step"]
        self.order_fields(["ailment", "when", "every", "patients", *self.in_the_fold])

    def is_an_exposure(self) -> bool:
        return True

    def put_off(self) -> dict[str, Any]:
        given = self.cleaned_data
        command = {"do": "infect" if given["infects"] else "expose"}
        for name in ("ailment", "patients", "vector", "hidden"):
            if given.get(name):
                command[name] = given[name]
        return command
