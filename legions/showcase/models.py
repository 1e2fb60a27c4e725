"""What an owner adds to the pages of a legion and its Titans. All of it goes when their account does."""

import secrets

from django.db import models
from django.urls import reverse

from legions.models import Legion, Titan
from legions.showcase.colours import Colours


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Livery(models.Model):
    legion = models.OneToOneField(Legion, on_delete=models.CASCADE, primary_key=True, related_name="livery")
    armour = models.CharField(max_length=7)
    panels = models.CharField(max_length=7)
    trim = models.CharField(max_length=7)

    def __str__(self) -> str:
        return f"colours of legion {self.legion_id}"

    @property
    def colours(self) -> Colours:
        return Colours(self.armour, self.panels, self.trim)


class Picture(models.Model):
    """It lives in the database, so that a backup holds the whole site."""

    titan = models.OneToOneField(Titan, on_delete=models.CASCADE, primary_key=True, related_name="picture")
    jpeg = models.BinaryField()
    changed = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"picture of Titan {self.titan_id}"


class Inscription(models.Model):
    titan = models.OneToOneField(Titan, on_delete=models.CASCADE, primary_key=True, related_name="inscription")
    words = models.TextField(default="")
    epitaph = models.TextField(default="")

    def __str__(self) -> str:
        return f"words about Titan {self.titan_id}"


class BattleNote(models.Model):
    titan = models.ForeignKey(Titan, on_delete=models.CASCADE, related_name="battle_notes", db_index=False)
    battle = models.UUIDField()  # Not a foreign key, since battles belong to a higher app.
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(name="legions_one_note_a_battle", fields=["titan", "battle"])]

    def __str__(self) -> str:
        return f"note on battle {self.battle}"


class PageLink(models.Model):
    """Opens one Titan's page to whoever has it. With no Titan, it opens the legion's page and all its Titans'."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    legion = models.ForeignKey(Legion, on_delete=models.CASCADE, related_name="page_links")
    titan = models.OneToOneField(Titan, on_delete=models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="legions_one_link_a_legion", fields=["legion"], condition=models.Q(titan=None))
        ]

    def __str__(self) -> str:
        return f"link to legion {self.legion_id}"

    def get_absolute_url(self) -> str:
        if self.titan:
            return reverse("legions:shared_titan", args=[self.token, self.titan.tag])
        return reverse("legions:shared_legion", args=[self.token])
