"""A campaign's webhooks. An address is a secret, so they are kept here and never in the log."""

import uuid

from django.db import models

from campaign.models.campaigns import Campaign


class Outcome(models.TextChoices):
    """What became of the last message, with the words that its organiser reads."""

    NONE = "none", "Nothing has been sent yet."
    DELIVERED = "delivered", "The last message was delivered."
    UNANSWERED = "unanswered", "The last message got no answer in time. It may have arrived, so it is not sent again."
    REFUSED = "refused", "The last message was refused, and is not sent again. A forum channel refuses them all."
    LIMITED = "limited", "The service asked for a pause. Messages will follow when it ends."
    FAILING = "failing", "The message could not be delivered, and will be tried again."
    GONE = "gone", "The service no longer takes this address. Remove it, and add a new one."
    GIVEN_UP = "given-up", "Nothing could be delivered for a day."
    NOT_ALLOWED = "not-allowed", "This site no longer allows this host. Ask whoever runs the site."
    RESTORED = "restored", "The site was restored from a backup."


class Webhook(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, related_name="webhooks")
    url = models.TextField()
    site = models.TextField()  # This site's address as the organiser reached it, for links. Empty if unknown.
    created = models.DateTimeField(auto_now_add=True)
    active = models.BooleanField(default=True)
    test_waiting = models.BooleanField(default=False)

    cursor = models.PositiveIntegerField()  # The last event of the campaign that it has dealt with.
    told = models.JSONField(default=dict)  # Each fixture as the chat last heard of it: see `webhooks.notices`.
    leased_until = models.DateTimeField(null=True)  # A process is sending for it, and no other may.
    not_before = models.DateTimeField(null=True)
    failures = models.PositiveSmallIntegerField(default=0)  # In a row.

    outcome = models.CharField(max_length=20, default=Outcome.NONE.value)
    status = models.PositiveSmallIntegerField(null=True)  # The HTTP status of the last answer.
    tried = models.DateTimeField(null=True)

    class Meta:
        ordering = ["created", "id"]

    def __str__(self) -> str:
        return f"webhook {self.pk}"
