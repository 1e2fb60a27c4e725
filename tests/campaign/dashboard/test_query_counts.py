"""Walks the routes themselves, so that a new page is covered without being listed here."""

from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign import actions, journal, urls
from campaign.forces.services import enter_force
from campaign.members import services
from campaign.models import Campaign
from campaign.rounds import services as rounds
from eventlog.dispatch import catch_up
from rules_core.campaign.armoury.events import EconomySet
from rules_core.campaign.armoury.prices import Economy
from rules_core.campaign.fixtures.result_events import Reported
from tests.campaign.club import END, Club, kill, warhounds


def queries_by_page(client, size):
    names = [f"P{size}x{number}" for number in range(size)]
    club = Club(*names[:2])
    campaign, user = Campaign.objects.get(pk=club.id), club.users[names[0]]
    organiser = campaign.members.get(number=1)
    actions.act(actor=organiser, events=[EconomySet(Economy(damage=True, armoury=True, territories=True))])
    for name in names[2:]:
        services.join(campaign=campaign, user=User.objects.create_user(name), invite=club.invite)
    for member in campaign.members.all():
        enter_force(member=member, actor=user, force=warhounds(member.name))
    battle = club.fight(*names[:2], kill(f"p{size}x1-1", f"p{size}x0-1", fate="fell"), END)
    rounds.pair_round(campaign=campaign, actor=user, number=2)
    fought, *paired = journal.read_season(campaign).schedule.fixtures.values()
    actions.act(actor=organiser, events=[Reported(each.members[0], each.id, (5, 2)) for each in paired])
    rounds.pair_round(campaign=campaign, actor=user, number=3)
    catch_up()

    known = {"campaign_id": club.id, "invite": club.invite, "fixture_id": fought.id, "unit": f"p{size}x0-1"}
    known |= {"battle_id": battle.split("/")[-2], "kind": "csv", "webhook_id": club.id}
    client.force_login(user)
    counts = {}
    for route in urls.urlpatterns:
        address = reverse(f"campaign:{route.name}", kwargs={n: known.get(n, 1) for n in route.pattern.converters})
        with CaptureQueriesContext(connection) as made:
            counts[route.name] = client.get(address).status_code, len(made)
    return counts


def test_every_page_makes_as_many_queries_for_64_players_as_for_4(db, client):
    few = queries_by_page(client, 4)
    assert {few[page][0] for page in ("dashboard", "organise", "fixture", "after_battle", "titan", "history")} == {200}
    assert queries_by_page(client, 64) == few
