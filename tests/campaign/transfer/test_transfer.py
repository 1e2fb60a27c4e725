import json
import sys
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from msgspec.structs import replace
from PIL import Image

from campaign import journal
from campaign.crews.portraits import set_picture
from campaign.models import Campaign
from campaign.transfer import services
from campaign.transfer.campaign_file import pack_battle, read_campaign_file, unpack_battle, write_campaign_file
from eventlog.chain import check_chain
from eventlog.dispatch import catch_up, dirty_streams
from eventlog.models import Stream
from tests.campaign.club import END, Club, kill, points
from titanledger.audit.checking import check_stream

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    club = Club("Ada", "Bo")
    club.fight("Ada", "Bo", kill("bo-1", "ada-1", fate="meltdown"), points("red", 5) | {"note": "At dusk"}, END)
    club.fight("Bo", "Ada", points("red", 2))
    club.organiser.post(club.api + "sheets/", {"text": "Round,Player 1,Player 2,Score\n2,Cy,Bo,3-8"})
    return club


def upload(client, data, **fields):
    body = {"file": SimpleUploadedFile("c.json", data), **fields}
    return client.post("/api/v1/campaigns/import/", body, "multipart", headers={"Idempotency-Key": "once"})


def test_a_campaign_imports_to_the_same_standings_and_crews(club):
    original, picture = Campaign.objects.get(), BytesIO()
    Image.new("RGB", (4, 4)).save(picture, "PNG")
    ada = original.members.get(name="Ada")
    set_picture(
        actor=ada, veteran=journal.season_now(original).barracks.find(ada.number, "ada-1"), upload=picture.getvalue()
    )
    before, file = (club.standings(), club.crews()), club.organiser.get(club.api + "export/").content
    assert original.invite.encode() not in file

    club.organiser = club.sign_up("Zed")
    [copy_id] = {upload(club.organiser, file, player="bo").json()["id"] for _ in range(2)}
    club.api, copy = f"/api/v1/campaigns/{copy_id}/", Campaign.objects.get(pk=copy_id)

    assert (club.standings(), club.crews()) == before
    assert (copy.round, copy.edition_id) == (2, original.edition_id)
    assert [member.name for member in copy.members.exclude(claim=None)] == ["Ada", "Cy"]
    assert copy.members.get(name="Ada").pictures.get().unit == "ada-1"
    assert check_chain(copy.stream_id) == []
    again = club.organiser.get(club.api + "export/").content
    assert b"At dusk" in again
    assert len(read_campaign_file(again).events) == len(read_campaign_file(file).events)


def test_a_damaged_file_changes_nothing(club):
    file = club.organiser.get(club.api + "export/").content
    unsound = read_campaign_file(file)
    battle = unpack_battle(unsound.battles[1])
    battle.events[1].body = {"entry": 7}
    unsound.battles[1] = pack_battle(battle)
    streams = Stream.objects.count()
    for data in (file[:-40], file.replace(b"At dusk", b"At dawn"), b"[]", b"", write_campaign_file(unsound)):
        assert upload(club.organiser, data).status_code == 400
    assert (Campaign.objects.count(), Stream.objects.count()) == (1, streams)


def test_whoever_imports_a_finished_campaign_does_not_join_its_standings(club):
    club.organiser.post(club.api + "finish/")
    before, file = club.standings(), club.organiser.get(club.api + "export/").content
    zed = club.sign_up("Zed")
    assert zed.get(f"/api/v1/campaigns/{upload(zed, file).json()['id']}/standings/").json()["standings"] == before


@pytest.mark.parametrize("kind", ["battle.logged", "counted"])
def test_a_file_with_an_event_of_a_newer_version_asks_for_an_update(club, kind):
    file = read_campaign_file(club.organiser.get(club.api + "export/").content)
    battle = unpack_battle(file.battles[0])
    events = next(each for each in (file.events, battle.events) if kind in [event.name for event in each])
    at = [event.name for event in events].index(kind)
    events[at] = replace(events[at], version=events[at].version + 1)
    file.battles[0] = pack_battle(battle)

    reply = upload(club.organiser, write_campaign_file(file))

    assert (reply.status_code, reply.json()["code"]) == (400, "other_version")
    assert Campaign.objects.count() == 1


def findings():
    return [finding.text for stream in Stream.objects.all() for finding in check_stream(stream)]


def test_an_import_leaves_the_dispatcher_nothing_to_do(club):
    catch_up()
    assert upload(club.organiser, club.organiser.get(club.api + "export/").content).status_code == 201
    assert not dirty_streams().exists()
    assert findings() == []


def test_an_import_that_is_cut_short_is_seen_by_nobody_and_can_be_sent_again(club, monkeypatch):
    catch_up()
    file, standings = club.organiser.get(club.api + "export/").content, club.standings()
    lists = [club.organiser.get(f"/api/v1/{name}/").json() for name in ("campaigns", "battles")]
    monkeypatch.setattr(services, "project", sys.exit)
    with pytest.raises(SystemExit):
        services.import_campaign(organiser=club.users["Ada"], data=file, key="once")
    monkeypatch.undo()

    assert Campaign.objects.count() == 2
    assert [club.organiser.get(f"/api/v1/{name}/").json() for name in ("campaigns", "battles")] == lists
    assert (findings(), dirty_streams().count()) == ([], 0)

    copy = services.import_campaign(organiser=club.users["Ada"], data=file, key="once")
    club.api = f"/api/v1/campaigns/{copy.pk}/"
    assert (club.standings(), Campaign.objects.count(), findings()) == (standings, 2, [])


def test_a_battle_that_had_yet_to_reach_the_log_is_counted_by_the_import(club, monkeypatch):
    battle = club.fight("Ada", "Bo", points("red", 9))
    club.organiser.post(battle + "entries/", END)
    with monkeypatch.context() as patch:
        patch.setattr(journal, "score_waiting_battles", lambda campaign: None)
        file = club.organiser.get(club.api + "export/").content
    assert [event.name for event in read_campaign_file(file).events].count("counted") == 1
    standings = club.standings()

    club.api = f"/api/v1/campaigns/{upload(club.organiser, file).json()['id']}/"

    assert club.standings() == standings


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_an_editor_saved_anew_imports(club, encoding):
    Campaign.objects.update(name="Cœur de Braise")
    document = club.organiser.get(club.api + "export/").json()
    text = "\r\n " + json.dumps(document, indent=1, sort_keys=True, ensure_ascii=False)
    assert upload(club.organiser, text.encode(encoding)).json()["name"] == "Cœur de Braise"


def test_only_a_file_that_would_import_is_exported(club, monkeypatch):
    file = club.organiser.get(club.api + "export/").content
    monkeypatch.setattr("campaign.transfer.campaign_file.MOST_PARTS", sum(map(file.count, b"{[,")) - 1)
    assert upload(club.organiser, club.organiser.get(club.api + "export/").content).status_code == 201

    for limit in ("MOST_PARTS", "MAX_BYTES"):
        monkeypatch.setattr(f"campaign.transfer.campaign_file.{limit}", 100)
        reply = club.organiser.get(club.api + "export/")
        assert (reply.status_code, reply.json()["code"]) == (400, "too_large")
        assert "with a backup" in reply.json()["message"]
