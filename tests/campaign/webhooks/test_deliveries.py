"""What happens when a receiver answers badly, late or not at all."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.models import Webhook
from campaign.webhooks.deliveries import MOST_FAILURES, finish, take_deliveries
from campaign.webhooks.sending import send
from tests.campaign.club import Club
from tests.campaign.webhooks.receiver import deliver

PAIRING = ["Ash Wastes: Pairings for round 1", "Bo v Cy"]


def pause_of(hook):
    hook.refresh_from_db()
    return (hook.not_before - hook.tried).total_seconds()


def send_test(league, hook):
    return league.organiser.post(f"{league.api}webhooks/{hook.pk}/test/")


@pytest.mark.parametrize(
    ("answer", "wait"),
    [
        ((429, {"Retry-After": "30"}, b"rate_limited"), 30),
        ((429, {}, b'{"retry_after": 64.5, "global": false}'), 64.5),
        ((429, {"Retry-After": "nan"}, b"x" * 10_000), 2),
        ((204, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "7.5"}, b""), 7.5),
    ],
)
def test_the_wait_that_a_receiver_asks_for_is_kept_even_for_a_test(league, hook, receiver, answer, wait):
    receiver.answers.append(answer)
    league.pair()
    deliver()
    send_test(league, hook)
    assert (pause_of(hook), deliver()) == (wait, 0)
    assert (PAIRING in receiver.news()) == (answer[0] == 429)


def test_failures_wait_ever_longer_and_lose_nothing(league, hook, receiver):
    receiver.answers += [(503, {}, b"")] * 3
    league.pair()
    assert [deliver(hurry=True) and pause_of(hook) for _ in range(3)] == [2, 4, 8]
    assert receiver.news() == [PAIRING]


def test_a_receiver_that_stays_down_is_given_up(league, hook, receiver):
    receiver.answers.append((500, {}, b""))
    Webhook.objects.update(failures=MOST_FAILURES - 1)
    league.pair()
    deliver()
    assert Webhook.objects.values_list("active", "outcome").get() == (False, "given-up")


@pytest.mark.parametrize("status", [307, 404, 410])
def test_a_receiver_that_has_gone_is_switched_off_until_the_organiser_tests_it(league, hook, receiver, status):
    receiver.answers.append((status, {"Location": f"{receiver.root}/elsewhere"}, b""))
    league.pair()
    assert receiver.news() == [PAIRING]
    league.pair()
    assert receiver.news() == []
    assert "has stopped getting news" in league.browser("Ada").get(league.page).text

    assert send_test(league, hook).json()["active"]
    assert [message[0] for message in receiver.news()] == ["Ash Wastes: Test from Titan Ledger"]


def test_a_refused_message_does_not_block_the_next(league, hook, receiver):
    receiver.answers.append((400, {}, b"invalid_payload"))
    fixture = league.pair()
    assert receiver.news() == [PAIRING]
    league.report("Bo", fixture, scores=[1, 0])
    assert len(receiver.news()) == 1


def test_a_message_that_may_have_arrived_is_not_sent_again(league, receiver, monkeypatch):
    monkeypatch.setattr("campaign.webhooks.sending.ANSWER_SECONDS", 0.05)
    league.organiser.post(league.api + "webhooks/", {"url": f"{receiver.root}/slow"})
    league.pair()
    assert (deliver(), deliver(hurry=True), Webhook.objects.get().outcome) == (1, 0, "unanswered")


def test_no_other_process_takes_a_message_until_the_lease_of_a_dead_one_ends(league, hook):
    league.pair()
    assert [len(list(take_deliveries())) for _ in range(2)] == [1, 0]
    Webhook.objects.update(leased_until=timezone.now() - timedelta(seconds=1))
    assert deliver() == 1


def test_a_host_taken_off_the_list_gets_nothing_more(league, hook, receiver, settings):
    settings.WEBHOOK_HOSTS = []
    league.pair()
    assert (receiver.news(), Webhook.objects.get().outcome) == ([], "not-allowed")


def test_webhooks_and_tests_are_limited_and_a_repeat_adds_nothing(league, hook, receiver):
    add = league.api + "webhooks/"
    assert league.organiser.post(add, {"url": f" {receiver.url}\n"}).json()["id"] == str(hook.pk)
    statuses = [league.organiser.post(add, {"url": f"{receiver.url}{number}"}).status_code for number in range(5)]
    assert statuses == [201] * 4 + [400]
    assert [send_test(league, hook).status_code for _ in range(6)] == [202] * 5 + [429]

    assert league.organiser.delete(f"{add}{hook.pk}/").status_code == 204
    assert (league.organiser.get(add).json()["count"], receiver.news()) == (4, [])


def test_a_deleted_campaign_takes_its_webhook_along_even_in_mid_request(db, receiver):
    club = Club("Ada")
    club.organiser.post(club.api + "webhooks/", {"url": receiver.url})
    send_test(club, Webhook.objects.get())
    [under_way] = take_deliveries()
    assert club.organiser.delete(club.api).status_code == 204
    finish(under_way, send(under_way.address, under_way.payload))
    assert not Webhook.objects.exists()
