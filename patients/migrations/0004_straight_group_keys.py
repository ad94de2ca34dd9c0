from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Value
from django.db.models.functions import Replace


def straighten(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A group's name is the same with curly quotation marks as with straight ones."""
    characters = apps.get_model("patients", "Character").objects.using(schema_editor.connection.alias)
    for curly, straight in zip("\u2018\u2019\u02bc\u2032\u00b4\u201c\u201d\u201e", "'''''\"\"\"", strict=True):
        characters.filter(group_keys__contains=curly).update(
            group_keys=Replace("group_keys", Value(curly), Value(straight))
        )


class Migration(migrations.Migration):
    dependencies = [("patients", "0003_waiting_revision")]

    operations = [migrations.RunPython(straighten, migrations.RunPython.noop)]
