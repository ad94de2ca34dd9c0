from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0008_seen_links"),
        # It takes over the ids in `rewinds`.
        ("patients", "0010_seen_commands"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="campaign",
            name="rewinds",
        ),
        migrations.AddField(
            model_name="campaign",
            name="deleted",
            field=models.DateTimeField(
                blank=True, help_text="Its owner can bring it back for a while after.", null=True
            ),
        ),
    ]
