import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_sizes_and_removals"),
        ("patients", "0010_seen_commands"),
    ]

    operations = [
        migrations.CreateModel(
            name="Portrait",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("character", models.BigIntegerField()),
                (
                    "version",
                    models.CharField(help_text="A digest of the picture, so that browsers may keep it.", max_length=16),
                ),
                ("picture", models.BinaryField(help_text="A small square WebP.")),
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
                "constraints": [models.UniqueConstraint(fields=("campaign", "character"), name="one_portrait_each")],
            },
        ),
    ]
