from django.apps import AppConfig


class PatientsConfig(AppConfig):
    name = "patients"

    def ready(self) -> None:
        from campaigns.signals import gm_left
        from patients.engine.signals import played
        from patients.journal import search
        from patients.player import closing, initiative, links

        gm_left.connect(links.after_a_gm_left)
        played.connect(closing.after_a_command)
        played.connect(initiative.after_a_command)
        played.connect(search.after_a_command)
