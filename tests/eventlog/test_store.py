from contextlib import suppress

import msgspec
import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from eventlog import store
from eventlog.chain import check_chain
from eventlog.models import Event
from tests.eventlog.support import KNOWN, Tally, add, amounts, together

pytestmark = pytest.mark.django_db


@pytest.fixture
def stream():
    return store.open_stream(kind="tally")


def test_an_event_reads_back_as_it_was_appended(stream):
    appended = add(stream, 3, key="tap-1", version=2)

    assert store.read(stream.pk, Tally, KNOWN) == [appended]
    assert (appended.number, appended.name, appended.version, appended.actor_id) == (1, "tally", 2, 7)
    assert store.sent_with(stream.pk, "tap-1").number == appended.number
    assert store.sent_with(stream.pk, "tap-2") is None


def test_a_span_of_events_can_be_read(stream):
    for amount in (10, 20, 30, 40):
        add(stream, amount)

    assert amounts(stream, after=1, upto=3) == [20, 30]
    assert amounts(stream, upto=0) == []
    assert amounts(stream, upto=10**30) == [10, 20, 30, 40]


@pytest.mark.parametrize("after", [0, 2])
def test_an_append_that_is_not_at_the_head_stores_nothing(stream, after):
    add(stream, 1)

    with pytest.raises(store.StreamMoved):
        add(stream, 2, after=after, texts={"reason": "late"})

    assert (amounts(stream), store.texts_of(stream.pk)) == ([1], {})


@pytest.mark.parametrize("after", [0, 1], ids=["resent as it was", "resent at the new head"])
def test_a_repeated_key_gives_the_first_event_and_spares_the_outer_transaction(stream, after):
    first = add(stream, 1, key="tap")

    with transaction.atomic():
        again = add(stream, 99, key="tap", after=after)
        add(stream, 2)

    assert again == first
    assert amounts(stream) == [1, 2]
    assert check_chain(stream.pk) == []


def test_a_key_first_used_for_another_kind_of_event_gives_that_event(stream):
    store.append(stream_id=stream.pk, after=0, name="note", body=["a"], actor_id=None, key="tap")

    assert add(stream, key="tap").body == ["a"]


def test_a_key_belongs_to_one_stream(stream):
    other = store.open_stream(kind="tally")

    add(stream, 1, key="tap")
    add(other, 2, key="tap")

    assert amounts(other) == [2]


def test_an_empty_key_is_refused_since_it_would_swallow_later_events(stream):
    with pytest.raises(ValueError, match="idempotency key"):
        add(stream, key="")


def test_an_append_is_undone_with_its_outer_transaction(stream):
    with transaction.atomic():
        add(stream)
        transaction.set_rollback(True)

    assert (store.head(stream.pk), amounts(stream)) == (0, [])


@settings(max_examples=30)
@given(body=st.dictionaries(st.text(), st.text() | st.integers(-(2**63), 2**63) | st.floats(-1e30, 1e30)))
def test_any_body_and_key_survive_exactly(body):
    stream = store.open_stream(kind="anything")

    store.append(stream_id=stream.pk, after=0, name="any", body=body, actor_id=None, key="\0é" * 3000)

    assert bytes(store.read(stream.pk, msgspec.Raw, {"any": 1})[0].body) == msgspec.json.encode(body)
    assert check_chain(stream.pk) == []


def test_free_text_is_kept_out_of_the_event(stream):
    add(stream)
    add(stream, texts={"reason": "Ada said so"})

    assert store.texts_of(stream.pk) == {2: {"reason": "Ada said so"}}
    assert store.texts_of(stream.pk, after=2) == {}
    assert "Ada said" not in Event.objects.get(stream=stream, number=2).text


def test_erasing_one_persons_text_leaves_the_chain_sound(stream):
    add(stream, actor_id=1, texts={"reason": "mine"})
    add(stream, actor_id=2, texts={"reason": "theirs"})

    store.erase_texts(actor_id=1)

    assert store.texts_of(stream.pk) == {2: {"reason": "theirs"}}
    assert check_chain(stream.pk) == []


@pytest.mark.django_db(transaction=True)
def test_of_writers_racing_for_one_place_exactly_one_wins(stream):
    def race(writer):
        with suppress(store.StreamMoved):
            return add(stream, writer, after=0)

    winners = [event for event in together(6, race) if event]

    assert winners == store.read(stream.pk, Tally, KNOWN)
    assert len(winners) == 1


@pytest.mark.django_db(transaction=True)
def test_racing_writers_who_try_again_lose_nothing(stream):
    def write_ten(writer):
        waiting = list(range(writer * 10, writer * 10 + 10))
        while waiting:
            with suppress(store.StreamMoved):
                add(stream, waiting[-1])
                waiting.pop()

    together(6, write_ten)

    assert sorted(amounts(stream)) == list(range(60))
    assert check_chain(stream.pk) == []


@pytest.mark.django_db(transaction=True)
def test_one_key_sent_by_racing_writers_is_stored_once(stream):
    replies = together(6, lambda writer: add(stream, writer, key="double tap"))

    assert set(replies) == set(store.read(stream.pk, Tally, KNOWN))
    assert store.head(stream.pk) == 1
