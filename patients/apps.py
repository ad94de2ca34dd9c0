from django.apps import AppConfig


class PatientsConfig(AppConfig):
    name = "patients"

    def ready(self) -> None:
        from patients.engine.signals import played
        from patients.player import closing

        played.connect(closing.after_a_command)
