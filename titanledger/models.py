"""What the site keeps about an account, beside Django's own user."""

from django.conf import settings
from django.db import models


class ApiToken(models.Model):
    """A key to the API. Only its hash is kept, so a copy of the database opens nothing."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="api_tokens")
    label = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.label


class RecoveryCode(models.Model):
    """What lets a player replace a lost password, once. Only its hash is kept."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64)
    made_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"recovery code of user {self.user_id}"


class Probation(models.Model):
    """The time after a password was set without the old one, in which that one can take the account back."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, primary_key=True, related_name="+")
    former_password = models.CharField(max_length=128)  # Its hash.
    ends = models.DateTimeField()

    def __str__(self) -> str:
        return f"probation of user {self.user_id}"


class StorageUsed(models.Model):
    """About how many bytes an account's requests have added to the database."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, primary_key=True, related_name="+")
    size = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.size:,} bytes of user {self.user_id}"


class NameClaim(models.Model):
    """A player's name with its case folded, which lets the database refuse "émile" beside "Émile".

    SQLite folds only ASCII letters, so an index on the user's own name would not do.
    """

    user = models.OneToOneField(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="name_claim")
    folded = models.TextField(unique=True)

    def __str__(self) -> str:
        return self.folded
