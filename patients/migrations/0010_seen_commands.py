import django.db.models.deletion
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def remember_the_ids(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    Entry = apps.get_model("patients", "Entry")
    SeenCommand = apps.get_model("patients", "SeenCommand")
    ids = set(Entry.objects.exclude(command_id="").values_list("campaign_id", "command_id"))
    for campaign_id, rewinds in apps.get_model("campaigns", "Campaign").objects.values_list("id", "rewinds"):
        ids.update((campaign_id, command_id) for command_id in rewinds)
    seen = [SeenCommand(campaign_id=campaign_id, command_id=command_id) for campaign_id, command_id in ids]
    SeenCommand.objects.bulk_create(seen, batch_size=1000)
    if schema_editor.connection.vendor == "postgresql":
        # It alters no table while checks of these rows are pending.
        schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_sizes_and_removals"), ("patients", "0009_campaign_sizes")]

    operations = [
        migrations.CreateModel(
            name="SeenCommand",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("command_id", models.CharField(max_length=64)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "command_id"), name="a_command_id_is_seen_once")
                ]
            },
        ),
        migrations.RunPython(remember_the_ids, migrations.RunPython.noop),
        migrations.RemoveConstraint(model_name="entry", name="a_command_acts_once"),
        migrations.RemoveField(model_name="entry", name="command_id"),
    ]
