from django.contrib.auth.models import User

from battles.models import Battle
from battles.selectors import current_log
from campaign.selectors import crews_of, sample_campaigns, standings_of
from titanledger.demo import add_sample_campaigns


def test_the_sample_is_played_once_through_the_rules_and_is_open_to_visitors(db, client):
    real_player = User.objects.create_user("aurum")
    add_sample_campaigns()
    add_sample_campaigns()

    campaign = sample_campaigns().get(ruleset="titanicus-2018")
    assert [row.played for row in standings_of(campaign)] == [4] * 8
    assert not real_player.places.exists()
    assert crews_of(campaign)[0].experience >= 10
    assert any(crew.honours for crew in crews_of(campaign))
    assert "Traitors" in client.get(campaign.get_absolute_url()).text

    battle = Battle.objects.filter(campaign_id=campaign.pk).first()
    log = current_log(battle)
    assert log.outcomes[0].warnings == ()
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
