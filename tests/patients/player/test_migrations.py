from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from patients.models import PlayerRequest


def test_an_old_requests_label_loses_only_the_name(table):
    table.do("edit_character", name="Bram", new_name="Bram for short")
    for action, label in [("a", "Salve for burns for Bram for short"), ("b", "A healer for Bramwell")]:
        patient = table.character("Bram for short").number
        PlayerRequest.objects.create(
            campaign=table.campaign, asker=1, patient=patient, action=action, subject=0, label=label
        )
    migration = import_module("patients.migrations.0005_request_labels_without_names")
    migration.drop_names(apps, SimpleNamespace(connection=connection))
    assert table.requests() == ["Salve for burns for Bram for short", "A healer for Bram for short"]
