"""The secret ballot. Votes are kept here and never in the log, and are destroyed once they are counted."""

from django.db import models

from campaign.models.campaigns import Member


class Vote(models.Model):
    voter = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="votes")
    category = models.TextField()  # Its `award_key`.
    choice = models.PositiveIntegerField()  # A member's number.

    class Meta:
        constraints = [models.UniqueConstraint(name="campaign_one_vote_a_category", fields=["voter", "category"])]

    def __str__(self) -> str:
        return f"{self.voter}’s vote"
