from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0005_part_forces"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="picture",
            name="campaign_one_picture_a_titan",
        ),
        migrations.AddField(
            model_name="picture",
            name="changed",
            field=models.DateTimeField(auto_now=True),
        ),
        migrations.AddField(
            model_name="picture",
            name="life",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="picture",
            name="removed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="picture",
            name="upto",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddConstraint(
            model_name="picture",
            constraint=models.UniqueConstraint(fields=("member", "unit", "life"), name="campaign_one_picture_a_life"),
        ),
    ]
