from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from patients.upgrades.database import upgrade_all


def upgrade(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    upgrade_all(apps)


class Migration(migrations.Migration):
    dependencies = [
        ("ailments", "0004_creatures_injuries_fights_and_pending_imports"),
        ("patients", "0011_portraits"),
    ]

    operations = [migrations.RunPython(upgrade)]
