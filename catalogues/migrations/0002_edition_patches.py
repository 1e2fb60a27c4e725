import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalogues", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="edition",
            name="parent",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="catalogues.edition",
            ),
        ),
    ]
