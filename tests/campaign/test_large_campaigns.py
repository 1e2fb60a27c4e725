"""What a large campaign may not do to the rest of the site."""

import sys

import pytest
import rustworkx
from django.db import connection
from django.test import Client

from campaign import projection
from campaign.founding import next_season
from campaign.members.services import add_names
from campaign.models import Campaign
from campaign.spreadsheets import grids, services
from campaign.transfer import services as transfer
from eventlog.dispatch import dirty_streams
from rules_core.campaign.rounds.matching import cheapest_pairs
from tests.campaign.club import END, Club, points
from titanledger.audit.projections import check_projections, replace_projections

pytestmark = pytest.mark.django_db

HEADINGS = "Round,Player 1,Score 1,Player 2,Score 2,Status\n"


def sheet(games, status="confirmed"):
    return HEADINGS + "".join(f"1,Red {game},5,Blue {game},{game % 6},{status}\n" for game in range(games))


@pytest.fixture
def depths(monkeypatch):
    """`depths(module, name)` lists, for each call, how many transactions were open beyond the test's own."""

    def watch(module, name):
        seen, real, own = [], getattr(module, name), len(connection.atomic_blocks)

        def watched(*args, **kwargs):
            seen.append(len(connection.atomic_blocks) - own)
            return real(*args, **kwargs)

        monkeypatch.setattr(module, name, watched)
        return seen

    return watch


def browser_of(club):
    browser = Client()
    browser.force_login(club.users["Ada"])
    return browser, club.api.removeprefix("/api/v1")


@pytest.mark.parametrize("proposed", [False, True])
def test_a_round_is_solved_once_and_outside_the_lock(depths, proposed):
    club = Club("Ada", "Bo")
    club.organiser.post(club.api + "sheets/", {"text": HEADINGS + "1,Ada,1,Bo,0"})
    cheapest_pairs.cache_clear()
    solved, address = depths(rustworkx, "max_weight_matching"), club.api + "rounds/2/pairings/"

    draft = {"teams": [each["teams"] for each in club.organiser.get(address).json()["pairings"]]} if proposed else {}
    cheapest_pairs.cache_clear()
    [game] = club.organiser.post(address, draft).json()["pairings"]

    assert solved == [0]
    assert game["why"] == "A rematch of round 1: no new opponent is left."


def test_imports_and_checks_decide_outside_the_lock(depths):
    club = Club("Ada", "Bo")
    club.fight("Ada", "Bo", points("red", 1), END)
    watched = [depths(services, "plan_import"), depths(transfer, "proven_battle"), depths(projection, "read_season")]

    club.organiser.post(club.api + "sheets/", {"text": sheet(3)})
    assert not dirty_streams().exists()
    file = club.organiser.get(club.api + "export/").content
    stream = transfer.import_campaign(organiser=club.users["Ada"], data=file).stream
    replace_projections(stream)

    assert list(check_projections(stream)) == []
    assert watched == [[0], [0], [1, 0, 0, 0]]  # The dispatcher's code adds a savepoint inside a test.


def test_a_sheet_is_decided_again_if_the_campaign_moves_meanwhile(monkeypatch):
    club, real, arrivals = Club("Ada", "Bo"), services.plan_import, ["Blue 0"]

    def interrupted(*args):
        if arrivals:
            add_names(actor=Campaign.objects.get().members.get(name="Ada"), names=[arrivals.pop()], side="")
        return real(*args)

    monkeypatch.setattr(services, "plan_import", interrupted)
    done = club.organiser.post(club.api + "sheets/", {"text": sheet(1)}).json()

    assert (done["added"], done["new_players"]) == (1, ["Red 0"])
    assert sorted(Campaign.objects.get().members.values_list("number", flat=True)) == [1, 2, 3, 4]


def test_a_sheet_of_too_many_games_is_refused_before_most_are_read(depths):
    club = Club("Ada")
    tidied = depths(grids, "_tidy")
    reply = club.organiser.post(club.api + "sheets/", {"text": sheet(49_999)})
    assert "2,000 games" in reply.json()["message"]
    assert len(tidied) < 3000 * 6


def test_a_full_campaign_takes_no_more_players():
    club = Club("Ada", "Bo")
    add_names(actor=Campaign.objects.get().members.get(name="Ada"), names=map(str, range(998)), side="")
    for reply in (
        club.organiser.post(club.api + "members/", {"name": "Cy"}),
        club.organiser.post(club.api + "sheets/", {"text": sheet(1)}),
    ):
        assert (reply.status_code, reply.json()["code"]) == (400, "campaign_full")
    assert Campaign.objects.get().members.count() == 1000


def test_organise_shows_a_long_list_a_page_at_a_time():
    club = Club("Ada")
    club.organiser.post(club.api + "sheets/", {"text": sheet(90, "disputed")})
    browser, page = browser_of(club)

    shown = [browser.get(page + "organise/", {"games": at, "rulings": at}).text for at in (1, 2, 3)]

    assert [text.count('class="cover"') for text in shown] == [40, 40, 10]
    assert [text.count("is disputed.") for text in shown] == [40, 40, 10]
    assert 'href="?games=3&amp;rulings=2#games"' in shown[1]  # The other list stays where it is.


def test_a_next_season_that_was_cut_short_is_finished_by_asking_again(league, monkeypatch):
    ada, real = Campaign.objects.get().members.get(name="Ada"), next_season.carry_over

    def dying_at_cy(old, *args, **more):
        return sys.exit() if old.name == "Cy" else real(old, *args, **more)

    def armed():
        return list(
            Campaign.objects.get(name="Again").members.filter(force__isnull=False).values_list("name", flat=True)
        )

    monkeypatch.setattr("eventlog.turns.TURN_SECONDS", -1)
    monkeypatch.setattr(next_season, "carry_over", dying_at_cy)
    with pytest.raises(SystemExit):
        next_season.start_next_season(actor=ada, name="Again")
    assert armed() == ["Bo"]
    monkeypatch.undo()

    next_season.start_next_season(actor=ada, name="Again")

    assert armed() == ["Bo", "Cy"]
