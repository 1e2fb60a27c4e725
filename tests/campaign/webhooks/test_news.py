"""What a channel hears, and what it does not."""

from campaign.models import Campaign, Webhook
from eventlog.dispatch import touch
from tests.campaign.club import END, points
from tests.campaign.webhooks.receiver import SECRET


def test_a_channel_hears_nothing_from_before_it_was_added(league, receiver):
    league.report("Bo", league.pair(), scores=[5, 3])
    league.organiser.post(league.api + "webhooks/", {"url": receiver.url})
    touch(Campaign.objects.get().stream_id)
    league.join("Di")
    assert receiver.news() == []


def test_a_pairing_its_result_and_a_correction_are_each_told_once(league, hook, receiver):
    fixture = league.pair()
    assert receiver.news() == [["Ash Wastes: Pairings for round 1", "Bo v Cy"]]
    assert receiver.payloads()[0]["content"].endswith(f"\nhttp://testserver{league.page}fixtures/{fixture}/")

    league.report("Bo", fixture, scores=[5, 3])
    assert receiver.news() == [["Ash Wastes: Results", "Bo v Cy: Bo wins, 5 to 3 (provisional)"]]
    league.report("Cy", fixture, scores=[5, 3])
    assert receiver.news() == []

    ruling = league.decree("ruled", fixture=fixture, verdict="scores", scores=[3, 5])
    assert receiver.news() == [["Ash Wastes: Correction", "Bo v Cy: Cy wins, 5 to 3"]]
    league.decree("retracted", events=[ruling])
    assert receiver.news() == [["Ash Wastes: Correction", "Bo v Cy: Bo wins, 5 to 3"]]
    league.decree("ruled", fixture=fixture, verdict="void")
    assert receiver.news() == [["Ash Wastes: Correction", "Bo v Cy: the result no longer counts."]]


def test_a_dispute_and_its_reason_stay_on_the_site(league, hook, receiver):
    fixture = league.pair()
    league.report("Bo", fixture, scores=[5, 3])
    receiver.news()
    dispute = {"type": "disputed", "member": 3, "fixture": fixture, "version": league.latest()["version"]}
    assert (
        league.clients["Cy"].post(league.api + "events/", {"events": [dispute], "reason": "Cheat"}).status_code == 201
    )
    assert receiver.news() == []


def test_a_live_battle_is_told_once_it_is_scored(league, hook, receiver):
    battle = league.fight("Bo", "Cy", points("red", 7))
    assert receiver.news() == [["Ash Wastes: Pairings for round 1", "Bo v Cy"]]
    league.log(battle, END, by="Bo")
    assert receiver.news() == [["Ash Wastes: Results", "Bo v Cy: Bo wins, 7 to 0 (provisional)"]]


def test_what_is_undone_in_time_is_never_told_and_otherwise_is_called_off(league, hook, receiver):
    league.decree("retracted", events=[league.pair()])
    assert receiver.news() == []
    fixture = league.pair()
    receiver.news()
    league.decree("retracted", events=[fixture])
    assert receiver.news() == [["Ash Wastes: Called off", "Bo v Cy"]]


def test_results_are_told_in_the_order_in_which_they_came(league, hook, receiver):
    first, second = league.pair(), league.pair()
    receiver.news()
    league.report("Bo", second, scores=[2, 0])
    league.report("Bo", first, scores=[1, 0])
    assert [line[9:24] for line in receiver.news()[0][1:]] == ["Bo wins, 2 to 0", "Bo wins, 1 to 0"]


def test_a_post_is_told_in_its_turn_unless_it_was_removed_first(league, hook, receiver):
    def post(title):
        return league.clients["Bo"].post(league.api + "posts/", {"title": title, "text": "We **held**."}).json()["id"]

    assert league.clients["Bo"].delete(f"{league.api}posts/{post('Regretted')}/").status_code == 204
    post("The ridge")
    league.pair()
    assert receiver.news() == [["Ash Wastes: New post", "Bo: The ridge — We held.", "Pairings for round 1", "Bo v Cy"]]
    league.join("Di")
    assert receiver.news() == []


def test_a_large_round_takes_few_messages_and_loses_no_pairing(league, hook, receiver):
    names = [f"Princeps Senioris of the Legio Number {number:02}" for number in range(64)]
    numbers = [league.organiser.post(league.api + "members/", {"name": name}).json()["number"] for name in names]
    events = [{"type": "paired", "round": 1, "teams": [[one], [one + 1]]} for one in numbers[::2]]
    paired = league.organiser.post(league.api + "events/", {"events": events}).json()["numbers"]
    expected = [f"{one} v {other}" for one, other in zip(names[::2], names[1::2], strict=True)]

    assert [line for message in receiver.news() for line in message[1:]] == expected
    league.decree("retracted", events=paired)
    assert [line for message in receiver.news() for line in message[1:]] == expected
    assert [len(payload["content"]) <= 2000 for payload in receiver.payloads()] == [True] * 4


def test_a_long_sheet_is_one_message(league, hook, receiver):
    rows = "".join(f"{number},Bo,{number % 7},Cy,{number % 5}\n" for number in range(1, 46))
    imported = league.organiser.post(
        league.api + "sheets/", {"text": f"Round,Player 1,Score 1,Player 2,Score 2\n{rows}"}
    )
    assert imported.status_code == 200, imported.content
    assert receiver.news() == [["Ash Wastes: Games", "45 games were added or changed."]]


def test_the_address_is_shown_nowhere_and_copied_nowhere(league, hook, receiver):
    browser = league.browser("Ada")
    replies = [browser.get(league.page + page) for page in ("webhooks/", "history/")]
    replies += [league.organiser.get(league.api + route) for route in ("webhooks/", "events/", "export/")]
    assert [(reply.status_code, SECRET[:8] in reply.text) for reply in replies] == [(200, False)] * 5
    refused = browser.post(league.page + "webhooks/", {"url": f"{receiver.url} and more"})
    assert (refused.status_code, refused.text.count("not a webhook"), SECRET[:8] in refused.text) == (400, 1, False)

    assert league.organiser.post(league.api + "next-season/", {"name": "Ash Wastes 2"}).status_code == 201
    assert list(Webhook.objects.all()) == [hook]
