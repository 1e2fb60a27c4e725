"""The tables that `campaign.projection` computes from the logs."""

from django.db import models

from campaign.models.campaigns import Campaign, Member


class Projection(models.Model):
    """A row that can be dropped and rebuilt from the logs."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="+")

    class Meta:
        abstract = True


class Standing(Projection):
    position = models.PositiveIntegerField()
    rank = models.PositiveIntegerField()
    played = models.PositiveIntegerField()
    won = models.PositiveIntegerField()
    drawn = models.PositiveIntegerField()
    lost = models.PositiveIntegerField()
    points = models.IntegerField()
    vp_for = models.BigIntegerField()
    vp_against = models.BigIntegerField()
    byes = models.PositiveIntegerField()
    forfeits_won = models.PositiveIntegerField()
    forfeits_lost = models.PositiveIntegerField()
    void = models.PositiveIntegerField()
    unplayed = models.PositiveIntegerField()
    unreported = models.PositiveIntegerField()
    adjustment = models.IntegerField()

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(name="campaign_one_standing_a_member", fields=["member"])]

    def __str__(self) -> str:
        return f"{self.rank}. {self.member}"


class CrewRecord(Projection):
    unit = models.TextField()
    name = models.TextField()
    kind = models.TextField()
    experience = models.BigIntegerField()
    level = models.TextField()
    honours = models.JSONField()
    rolls_owed = models.PositiveIntegerField()
    alive = models.BooleanField()
    battles = models.PositiveIntegerField()
    kills = models.PositiveIntegerField()

    class Meta:
        ordering = ["-experience", "-kills", "name", "pk"]
        constraints = [models.UniqueConstraint(name="campaign_one_record_a_crew", fields=["member", "unit"])]

    def __str__(self) -> str:
        return self.name
