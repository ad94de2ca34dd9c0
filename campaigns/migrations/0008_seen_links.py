"""Notes which players' links each GM has been shown. Earlier releases kept no such note, so all count as seen."""

import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def count_every_link_as_seen(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    members = apps.get_model("campaigns", "Member").objects.using(editor.connection.alias)
    seen_link = apps.get_model("campaigns", "SeenLink")
    pairs = members.filter(campaign__player_links__isnull=False).values_list("pk", "campaign__player_links__digest")
    rows = [seen_link(member_id=member, digest=digest) for member, digest in pairs]
    seen_link.objects.using(editor.connection.alias).bulk_create(rows, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_sizes_and_removals"), ("patients", "0002_players")]

    operations = [
        migrations.CreateModel(
            name="SeenLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64)),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seen_links",
                        to="campaigns.member",
                    ),
                ),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("member", "digest"), name="seen_once")]},
        ),
        migrations.RunPython(count_every_link_as_seen, migrations.RunPython.noop),
    ]
