"""The tables that `campaign.projection` computes from the logs."""

from django.db import models

from campaign.models.campaigns import Campaign, Member


class Projection(models.Model):
    """A row that can be dropped and rebuilt from the logs."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="+")

    class Meta:
        abstract = True


class MemberProjection(Projection):
    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="+")

    class Meta:
        abstract = True


class Standing(MemberProjection):
    position = models.PositiveIntegerField()
    rank = models.PositiveIntegerField()
    played = models.PositiveIntegerField()
    won = models.PositiveIntegerField()
    drawn = models.PositiveIntegerField()
    lost = models.PositiveIntegerField()
    points = models.BigIntegerField()
    vp_for = models.BigIntegerField()
    vp_against = models.BigIntegerField()
    byes = models.PositiveIntegerField()
    forfeits_won = models.PositiveIntegerField()
    forfeits_lost = models.PositiveIntegerField()
    void = models.PositiveIntegerField()
    unplayed = models.PositiveIntegerField()
    unreported = models.PositiveIntegerField()
    adjustment = models.IntegerField()
    provisional = models.PositiveIntegerField(default=0)
    side = models.TextField(default="")
    active = models.BooleanField(default=True)
    ranks = models.JSONField(default=list)  # After round 1, 2...; null where the member was not listed.

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(name="campaign_one_standing_a_member", fields=["member"])]

    def __str__(self) -> str:
        return f"{self.rank}. {self.member}"


class PastTable(Projection):
    """The standings after a round before the current one."""

    round = models.PositiveIntegerField()
    places = models.JSONField()  # Each a list: the rank, the member's number, and the figures of a `Tally`.

    class Meta:
        ordering = ["round"]
        constraints = [models.UniqueConstraint(name="campaign_one_table_a_round", fields=["campaign", "round"])]

    def __str__(self) -> str:
        return f"standings after round {self.round}"


class FixtureRecord(Projection):
    number = models.PositiveIntegerField()
    round = models.PositiveIntegerField()
    place = models.PositiveIntegerField(null=True)  # Its order among the fixtures that count.
    teams = models.JSONField()  # Of members' numbers.
    status = models.CharField(max_length=20)
    scores = models.JSONField(null=True)
    winner = models.PositiveSmallIntegerField(null=True)
    battle = models.UUIDField(null=True)
    why = models.TextField()
    table = models.PositiveSmallIntegerField(null=True)
    date = models.TextField(default="", db_default="")
    name = models.TextField(db_default="", default="")
    side_names = models.JSONField(db_default=[], default=list)  # As in `Fixture`.
    limit = models.TextField(db_default="", default="")  # Its own, in words.

    class Meta:
        ordering = ["round", "number"]
        constraints = [models.UniqueConstraint(name="campaign_one_record_a_fixture", fields=["campaign", "number"])]

    def __str__(self) -> str:
        return f"pairing {self.number}"


class Agenda(MemberProjection):
    """What lies ahead of a member."""

    next_fixture = models.PositiveIntegerField(null=True)
    duties = models.JSONField()  # Each a `Duty`.

    class Meta:
        ordering = ["member"]
        constraints = [models.UniqueConstraint(name="campaign_one_agenda_a_member", fields=["member"])]

    def __str__(self) -> str:
        return f"agenda of {self.member}"


class Overview(Projection):
    """What the dashboard says of the campaign as a whole."""

    summary = models.JSONField()  # A `campaign.dashboard.figures.Summary`.

    class Meta:
        constraints = [models.UniqueConstraint(name="campaign_one_overview", fields=["campaign"])]

    def __str__(self) -> str:
        return f"overview of {self.campaign}"


class CrewRecord(MemberProjection):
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
        ordering = ["-experience", "-kills", "name", "member", "unit"]
        constraints = [models.UniqueConstraint(name="campaign_one_record_a_crew", fields=["member", "unit"])]

    def __str__(self) -> str:
        return self.name
