"""What a newer release has stored in a campaign, or in a legion, is refused clearly and left as it is."""

import pytest
from django.core.management import CommandError, call_command

from campaign.models import Campaign
from campaign.transfer.campaign_file import pack_battle, read_campaign_file, unpack_battle, write_campaign_file
from eventlog import store
from eventlog.models import Event, Stream
from legions.models import Legion
from tests.campaign.club import END, kill, points
from tests.campaign.transfer.test_transfer import upload
from tests.careers.players import Player, ok

NEWER = pytest.mark.parametrize(("name", "version"), [("withdrew", 99), ("ambushed", 1)])


def append(stream_id, name, version, body):
    after = store.head(stream_id)
    store.append(stream_id=stream_id, after=after, name=name, version=version, body=body, actor_id=None, key="newer")


def asks_for_an_upgrade(response):
    return response.status_code == 400 and "must upgrade it" in response.text


def check_that_verify_asks_for_an_upgrade(capsys):
    with pytest.raises(CommandError, match="1 fault"):
        call_command("verify")
    assert "must upgrade it" in capsys.readouterr().err


@NEWER
def test_a_campaign_with_a_newer_event_is_neither_read_nor_added_to(league, capsys, name, version):
    campaign, browser = Campaign.objects.get(), league.browser("Ada")
    append(campaign.stream_id, name, version, {"type": name, "member": 2})
    events = Event.objects.count()

    for page in ("history/", "organise/", "crews/", "armoury/", "export/"):
        assert asks_for_an_upgrade(browser.get(campaign.get_absolute_url() + page)), page
    for reply in (league.organiser.get(league.api + "events/"), league.say("Ada", "finished")):
        assert (reply.status_code, reply.json()["code"]) == (400, "newer_format")
    check_that_verify_asks_for_an_upgrade(capsys)
    assert Event.objects.count() == events


@NEWER
@pytest.mark.parametrize("in_a_battle", [False, True])
def test_a_campaign_file_with_a_newer_event_is_refused_whole(club, in_a_battle, name, version):
    club.fight("Ada", "Bo", points("red", 3), END)
    packed, streams = read_campaign_file(club.organiser.get(club.api + "export/").content), Stream.objects.count()
    battle = unpack_battle(packed.battles[0])
    last = (battle if in_a_battle else packed).events[-1]
    last.name, last.version = name if version == 1 else last.name, version
    packed.battles[0] = pack_battle(battle)

    reply = upload(club.organiser, write_campaign_file(packed))

    assert (reply.status_code, reply.json()["code"]) == (400, "other_version")
    assert Stream.objects.count() == streams


@pytest.mark.parametrize(("name", "version"), [("honour-rolled", 2), ("fate-given", 1)])
def test_a_newer_choice_for_a_crew_is_refused(db, capsys, name, version):
    cy, bo = Player("Cy", experience=9), Player("Bo")
    cy.one_off(bo, kill(bo.first, cy.first))
    ok(cy.api.post(f"/api/v1{cy.address()}honours/", {"total": 7, "honour": "Legend"}))
    append(Legion.objects.exclude(stream=None).get().stream_id, name, version, {"event": {"type": name}})

    assert asks_for_an_upgrade(cy.pages.get(cy.address()))
    assert asks_for_an_upgrade(cy.api.post(f"/api/v1{cy.address()}honours/", {}))
    check_that_verify_asks_for_an_upgrade(capsys)
