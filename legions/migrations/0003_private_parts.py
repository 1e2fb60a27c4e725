from typing import Any

from django.db import migrations, models


def part_forces(apps: Any, editor: Any) -> None:
    forces = apps.get_model("legions", "Force").objects
    for pk in list(forces.values_list("pk", flat=True)):
        document = forces.values_list("document", flat=True).get(pk=pk)
        if private := {key: document.pop(key) for key in ("stratagems", "notes") if key in document}:
            forces.filter(pk=pk).update(document=document, private=private)


class Migration(migrations.Migration):
    dependencies = [("legions", "0002_careers")]

    operations = [
        migrations.AddField(model_name="force", name="private", field=models.JSONField(default=dict)),
        # Only `restore` goes back, and only on an empty site.
        migrations.RunPython(part_forces, migrations.RunPython.noop),
    ]
