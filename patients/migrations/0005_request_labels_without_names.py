from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def drop_names(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A label ended in " for" and the patient's name, which is now looked up when it is shown."""
    alias = schema_editor.connection.alias
    characters = apps.get_model("patients", "Character").objects.using(alias)
    for request in apps.get_model("patients", "PlayerRequest").objects.using(alias):
        patient = characters.filter(campaign_id=request.campaign_id, number=request.patient).first()
        if patient and request.label.endswith(ending := f" for {patient.name}"):
            request.label = request.label.removesuffix(ending)
        else:
            request.label = request.label.rsplit(" for ", 1)[0]
        request.save(update_fields=["label"])


class Migration(migrations.Migration):
    dependencies = [("patients", "0004_straight_group_keys")]

    operations = [migrations.RunPython(drop_names, migrations.RunPython.noop)]
