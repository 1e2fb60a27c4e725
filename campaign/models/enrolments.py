"""Which Titan of a legion stands behind each unit of a campaign."""

from django.db import models
from django.utils import timezone

from campaign.models.campaigns import Member
from legions.models import Titan


class Enrolment(models.Model):
    """Like a `Member`, it ties the log to an account and is no part of the log: a campaign file reaches no career."""

    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="enrolments")
    unit = models.TextField()
    titan = models.ForeignKey(Titan, on_delete=models.CASCADE, related_name="+")
    life = models.PositiveIntegerField(default=0)  # The `Veteran.life` that it is. Later ones are its replacements.
    began = models.DateTimeField(default=timezone.now)
    counts = models.BooleanField(default=True)  # If not, it fights here as a copy.
    restates = models.BooleanField(default=False)  # Its career takes this campaign's opening record as its own.
    until = models.PositiveIntegerField(null=True)  # The last event that its career takes, once it is released.

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.titan} as {self.unit}"
