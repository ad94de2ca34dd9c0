from functools import partial

from django.apps import AppConfig


class AilmentsConfig(AppConfig):
    name = "ailments"

    def ready(self) -> None:
        """Tells the engine which tables hold the library."""
        from ailments import models
        from patients.engine.library_rows import add_shelf
        from rules import library
        from rules.library.creatures import Creature, PreparedFight
        from rules.library.injuries import Injury
        from rules.library.scheduled import Scheduled
        from rules.values.validation import validate

        add_shelf("ailments", models.Ailment, library.read_ailment)
        add_shelf("powers", models.Power, partial(validate, library.Power))
        add_shelf("remedies", models.Remedy, partial(validate, library.Remedy))
        add_shelf("scheduled", models.Scheduled, partial(validate, Scheduled))
        add_shelf("creatures", models.Creature, partial(validate, Creature))
        add_shelf("injuries", models.Injury, partial(validate, Injury))
        add_shelf("fights", models.PreparedFight, partial(validate, PreparedFight))
