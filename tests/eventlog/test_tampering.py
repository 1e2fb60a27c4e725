import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection

from eventlog import store, triggers
from eventlog.chain import check_chain
from eventlog.models import Event, FreeText, Stream
from tests.eventlog.support import add, amounts

pytestmark = pytest.mark.django_db(transaction=True)

WHOLESALE = {
    "sqlite": "INSERT OR REPLACE INTO eventlog_event SELECT * FROM eventlog_event",
    "postgresql": "TRUNCATE eventlog_event",
}


@pytest.fixture
def stream():
    stream = store.open_stream(kind="tally")
    for amount in (1, 2, 3):
        add(stream, amount, actor_id=None, texts={"reason": "as played"})
    return stream


@pytest.fixture
def events(stream):
    """The stream's events, as open to change as they are to someone who owns the database."""
    triggers.remove(connection)
    return Event.objects.filter(stream=stream)


@pytest.mark.parametrize(
    "statement", ["UPDATE eventlog_event SET text = '{}'", "DELETE FROM eventlog_event", WHOLESALE[connection.vendor]]
)
def test_the_database_itself_refuses_to_rewrite_events(stream, statement):
    with pytest.raises(IntegrityError, match="append-only"), connection.cursor() as cursor:
        cursor.execute(statement)

    assert amounts(stream) == [1, 2, 3]


def test_migrating_restores_lost_triggers(events):
    call_command("migrate", verbosity=0)

    with pytest.raises(IntegrityError, match="append-only"):
        events.update(text="{}")


def test_an_altered_event_is_found(stream, events):
    events.filter(number=2).update(text=events.get(number=2).text.replace('"amount":2', '"amount":9'))

    assert check_chain(stream.pk) == ["Event 2 does not match its hash: it was altered or moved."]


@pytest.mark.parametrize(
    ("numbers", "fault"),
    [([1], "Event 1 is missing."), ([2], "Event 2 is missing."), ([2, 3], "Events 2 to 3 are missing.")],
)
def test_a_missing_event_is_found(stream, events, numbers, fault):
    events.filter(number__in=numbers).delete()

    assert check_chain(stream.pk) == [fault]


def test_swapped_events_are_found(stream, events):
    for old, new in ((1, 9), (2, 1), (9, 2)):
        events.filter(number=old).update(number=new)

    assert check_chain(stream.pk)[0].startswith("Event 1 does not match its hash")


def test_a_head_wound_back_is_found(stream):
    Stream.objects.update(head=2, hash=stream.events.get(number=2).hash)

    assert check_chain(stream.pk) == ["Event 3 lies past the stream's head: it was not added by an append."]


def test_a_log_that_ends_on_another_hash_is_found(stream):
    Stream.objects.update(hash="0" * 64)

    assert check_chain(stream.pk) == ["Event 3 is not the one that the stream ends on: the log was rewritten."]


def test_altered_free_text_is_found(stream):
    FreeText.objects.filter(number=3).update(text="as I wish it had been")

    assert check_chain(stream.pk) == ["The text 'reason' of event 3 was altered."]
