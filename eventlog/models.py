"""The tables of the event log. Write to them through `eventlog.store` and `eventlog.dispatch` only."""

from django.db import models

DIRTY = models.Q(marks__gt=models.F("done"))


class Stream(models.Model):
    """One log, and how far its projections have got. A battle, force or campaign holds a one-to-one link to it."""

    kind = models.CharField(max_length=40)
    head = models.PositiveIntegerField(default=0)  # The number of the last event.
    hash = models.CharField(max_length=64, default="")  # The chain's hash at that event.
    erasures = models.PositiveIntegerField(db_default=0)  # How often texts have gone, which the hash cannot tell.

    # Every append or touch adds a mark. The stream is dirty until that many marks are done.
    marks = models.PositiveBigIntegerField(default=0)
    done = models.PositiveBigIntegerField(default=0)
    dirty_since = models.DateTimeField(null=True)
    leased_until = models.DateTimeField(null=True)  # No dispatcher takes it before then.
    failures = models.PositiveSmallIntegerField(default=0)  # In a row, since the last mark.
    error = models.TextField(default="")  # Why the projection last failed; empty once it succeeds.

    class Meta:
        indexes = [models.Index(name="eventlog_dirty_streams", fields=["kind"], condition=DIRTY)]

    def __str__(self) -> str:
        return f"{self.kind} stream {self.pk}"


class Event(models.Model):
    """One thing that happened. Triggers refuse to change or delete it."""

    pk = models.CompositePrimaryKey("stream", "number")
    stream = models.ForeignKey(Stream, on_delete=models.PROTECT, related_name="events", db_index=False)
    number = models.PositiveIntegerField()
    # A hash of the idempotency key, so that whatever a client sends fits the index.
    key = models.CharField(max_length=64)
    # The exact JSON that was hashed. A JSON column would reorder keys and rewrite numbers.
    text = models.TextField()
    hash = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(name="eventlog_one_event_a_key", fields=["stream", "key"])]

    def __str__(self) -> str:
        return f"event {self.number} of stream {self.stream_id}"


class FreeText(models.Model):
    """Words that a person typed. The event holds only their salted hash, so they can go while the chain stands."""

    stream = models.ForeignKey(Stream, on_delete=models.PROTECT, related_name="texts", db_index=False)
    number = models.PositiveIntegerField()
    name = models.TextField()
    actor_id = models.BigIntegerField(null=True, db_index=True)
    salt = models.CharField(max_length=32)
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(name="eventlog_one_text_a_name", fields=["stream", "number", "name"])]

    def __str__(self) -> str:
        return f"{self.name} of event {self.number} of stream {self.stream_id}"
