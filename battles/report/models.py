"""The public link to a battle's report. It is not in the battle's log, so that revoking it leaves nothing behind."""

from django.db import models
from django.urls import reverse

from battles.models import Battle


class PublicLink(models.Model):
    battle = models.OneToOneField(Battle, on_delete=models.CASCADE, primary_key=True, related_name="+")
    token = models.CharField(max_length=32, unique=True)

    def __str__(self) -> str:
        return f"public link to battle {self.battle_id}"

    def get_absolute_url(self) -> str:
        return reverse("battles:public_report", kwargs={"token": self.token})
