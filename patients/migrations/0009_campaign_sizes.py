from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Count, Sum
from django.db.models.functions import Length

ROW_BYTES = 60
# Each model, its way to the campaign, and its long columns.
STORED = (
    ("patients.Entry", "campaign", ("label", "command", "summary", "preview", "changes")),
    ("patients.Record", "entry__campaign", ("events", "packed")),
    ("patients.Character", "campaign", ("name", "name_key", "group_keys", "details")),
    ("patients.Case", "character__campaign", ("details",)),
    ("ailments.Ailment", "campaign", ("definition",)),
)


def measure(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    sizes: dict[int, int] = {}
    for model, campaign, columns in STORED:
        totals = {f"{column}_size": Sum(Length(column), default=0) for column in columns}
        for pk, rows, *lengths in (
            apps.get_model(model).objects.values_list(campaign).annotate(rows=Count("pk"), **totals)
        ):
            sizes[pk] = sizes.get(pk, 0) + rows * ROW_BYTES + sum(lengths)
    for pk, size in sizes.items():
        apps.get_model("campaigns.Campaign").objects.filter(pk=pk).update(size=size)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_sizes_and_removals"), ("patients", "0008_notes_and_search")]

    operations = [migrations.RunPython(measure, migrations.RunPython.noop)]
