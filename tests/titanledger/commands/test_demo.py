import pytest
from django.contrib.auth.models import User
from django.core.cache import cache
from django.db import transaction

from battles.models import Battle
from battles.selectors import current_log
from campaign import journal
from campaign.models import Campaign
from campaign.selectors import crews_of, sample_campaigns, standings_of
from campaign.transfer.campaign_file import unpack_battle, write_campaign_file
from campaign.transfer.export import pack
from campaign.transfer.services import import_campaign
from titanledger.demo.campaigns import add_sample_campaigns

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module", autouse=True)
def _samples(django_db_setup, django_db_blocker):
    """Played once for all these tests, on a site where a real player already has a sample player's name."""
    cache.clear()
    with django_db_blocker.unblock(), transaction.atomic():
        User.objects.create_user("aurum")
        add_sample_campaigns()
        yield
        transaction.set_rollback(True)


def test_the_sample_is_played_once_through_the_rules_and_is_open_to_visitors(client):
    add_sample_campaigns()

    campaign = sample_campaigns().get(ruleset="titanicus-2018")
    assert [row.played for row in standings_of(campaign)] == [4] * 8
    assert not User.objects.get(username="aurum").places.exists()
    assert crews_of(campaign)[0].experience >= 10
    assert any(crew.honours for crew in crews_of(campaign))
    assert "Traitors" in client.get(campaign.get_absolute_url()).text

    battle = Battle.objects.filter(campaign_id=campaign.pk).first()
    log = current_log(battle)
    assert log.outcomes[0].warnings == ()
    assert log.state.mission.name == "Hold the Ridge"
    assert len(log.state.played) == 2
    assert not log.warnings
    assert any(award.objective == "Markers" for award in log.state.awards)
    assert "Storm the Line" in client.get(campaign.get_absolute_url()).text
    assert any(record.entry.get("rolled") for record in log.records)
    for address in (campaign.get_absolute_url(), battle.get_absolute_url()):
        assert client.get(address).status_code == 200

    for ruleset in ("titan-legions", "titanicus-ii"):
        other = sample_campaigns().get(ruleset=ruleset)
        assert [row.played for row in standings_of(other)] == [2] * 4
        assert crews_of(other)[0].experience > 0
        battle = Battle.objects.filter(campaign_id=other.pk).first()
        assert current_log(battle).outcomes[0].warnings == ()
        for address in (other.get_absolute_url(), battle.get_absolute_url()):
            assert client.get(address).status_code == 200


def test_the_sample_campaigns_keep_their_dates_crews_armoury_and_map_when_exported_and_imported():
    def state(campaign):
        season, packed = journal.season_now(campaign), pack(campaign)
        names = dict(campaign.members.values_list("number", "name"))
        return (
            [event.at for log in (packed, *map(unpack_battle, packed.battles)) for event in log.events],
            season.standings(names),
            {key: veteran.career for key, veteran in season.barracks.veterans.items()},
            [(season.armoury.balance(member), season.armoury.damage(member)) for member in names],
            season.territories,
        )

    zed, originals = User.objects.create_user("Zed"), list(Campaign.objects.all())
    assert originals
    for original in originals:
        file = write_campaign_file(pack(original))
        copy = import_campaign(organiser=zed, data=file, player=original.members.get(number=1).name)
        assert state(copy) == state(original)
