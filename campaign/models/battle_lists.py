"""What the log must not hold of a list for one battle."""

from django.db import models

from campaign.models.campaigns import Member
from legions.models import Force


class BattleList(models.Model):
    """The list itself is in the log, as a `force-chosen` event."""

    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="battle_lists")
    fixture = models.PositiveIntegerField()
    source = models.ForeignKey(Force, on_delete=models.SET_NULL, null=True, related_name="+")  # What it is a copy of.
    copy = models.ForeignKey(Force, on_delete=models.SET_NULL, null=True, related_name="+")  # Made to edit for it.
    hand = models.JSONField(default=dict)  # Its stratagems, which only the battle reads.

    class Meta:
        constraints = [models.UniqueConstraint(name="campaign_one_list_a_battle", fields=["member", "fixture"])]

    def __str__(self) -> str:
        return f"{self.member}’s list for pairing {self.fixture}"
