"""The pictures that a campaign keeps itself, since no legion can: see `campaign.crews.portraits`."""

from django.db import models

from campaign.models.campaigns import Member


class Picture(models.Model):
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="pictures")
    unit = models.TextField()
    # The `Veteran.life` that it shows. If null, it shows every life that had begun by event number `upto`.
    life = models.PositiveIntegerField(null=True)
    upto = models.PositiveIntegerField(default=0)
    jpeg = models.BinaryField()
    removed = models.BooleanField(default=False)  # It is empty, and keeps the Titan's own out of this campaign.
    changed = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="campaign_one_picture_a_life", fields=["member", "unit", "life"])]

    def __str__(self) -> str:
        return f"Picture of {self.unit}"
