"""Players' pictures of their Titans. They live in the database, so that a backup holds the whole site."""

from django.db import models

from campaign.models.campaigns import Member


class Picture(models.Model):
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="pictures")
    unit = models.TextField()
    jpeg = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(name="campaign_one_picture_a_titan", fields=["member", "unit"])]

    def __str__(self) -> str:
        return f"Picture of {self.unit}"
