import pytest
from django.contrib.auth.models import User
from django.core.cache import cache
from django.db import transaction
from django.utils import timezone

from battles.models import Battle
from battles.selectors import current_log
from campaign import journal
from campaign.crews.portraits import colours_in
from campaign.models import Campaign
from campaign.posts.selectors import posts_for, with_words
from campaign.round_dates import date_of
from campaign.selectors import crews_of, sample_campaigns, standings_of
from campaign.transfer.campaign_file import unpack_battle, write_campaign_file
from campaign.transfer.export import pack
from campaign.transfer.services import import_campaign
from rules_core.campaign.war.tide import tide_of
from rules_core.registry import rulesets
from titanledger.demo.campaigns import add_sample_campaigns, sample_of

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
    assert sorted(row.played for row in standings_of(campaign)) == [3, 3] + [4] * 6  # An absence, and so a bye.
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


def test_both_sides_win_battles_in_every_sample_and_each_battle_was_fought_on_the_site():
    for game in rulesets():
        campaign = sample_campaigns().get(ruleset=game.id)
        season = journal.season_now(campaign)
        assert [side.won > 0 for side in tide_of(season).sides] == [True, True], campaign.name
        fought = [fixture for fixture in season.schedule.fixtures.values() if fixture.result]
        assert len(fought) == sample_of(game.id).battles
        assert not any(fixture.report or fixture.ruling for fixture in season.schedule.fixtures.values())


def test_the_narrative_sample_is_a_war_whose_lead_has_changed_hands_and_whose_next_round_is_to_come():
    campaign = sample_campaigns().get(ruleset="titanicus-2018")
    season = journal.season_now(campaign)

    assert season.settings.at_war
    leads = [first - second for first, second in (each.scores for each in tide_of(season).rounds)]
    assert min(leads) < 0 < max(leads), "The dice fall differently now: give the sample another seed."
    assert date_of(season.dates, 4) < timezone.localdate() < date_of(season.dates, 5)
    fought = [fixture for fixture in season.schedule.fixtures.values() if fixture.result]
    assert all(fixture.date == date_of(season.dates, fixture.round).isoformat() for fixture in fought)
    assert [len(fixture.members) for fixture in fought if fixture.paired.name] == [4]
    assert len(set(colours_in(campaign).values())) == 8


def test_a_visitor_reads_battle_reports_that_agree_with_their_results():
    campaign = sample_campaigns().get(ruleset="titanicus-2018")
    fixtures = journal.season_now(campaign).schedule.fixtures
    reports = [post for post in with_words(campaign, posts_for(campaign, None)) if post.fixture]

    assert len(reports) == 4
    for post in reports:
        fixture = fixtures[post.fixture]
        ours = fixture.team_of(post.member)
        assert f"**{fixture.scores[ours]}–{fixture.scores[1 - ours]}**" in post.text
        for _, _, unit in fixture.units():
            assert not unit.service.destroyed or f"*{unit.name}*" in post.text


def test_nobody_can_sign_in_as_a_sample_player():
    players = User.objects.filter(places__campaign__sample=True)

    assert len(players) == 16
    assert not any(player.has_usable_password() for player in players)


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
