"""Rebuilding one campaign, and rebuilding on the workers."""

import shutil
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from battles.models import BattleResult
from campaign.models import Standing
from eventlog.dispatch import dirty_streams
from tests.campaign.club import END, Club, points
from tests.support.services import private_redis
from tests.support.site import Site, free_port, with_database
from titanledger.audit import rebuilding


def rebuild(*args):
    said = StringIO()
    call_command("rebuild", *args, stdout=said, stderr=said)
    return said.getvalue()


def spoilt_club(*players, battles=1):
    club = Club(*players)
    for _ in range(battles):
        club.fight(*players, points("red", 3), END)
    BattleResult.objects.filter(battle__campaign_id=club.id).update(winner="blue")
    Standing.objects.filter(campaign=club.id).update(points=99)
    return club


def test_one_campaign_is_rebuilt_alone(db):
    mended, left = spoilt_club("Ada", "Bo"), spoilt_club("Cy", "Di")

    assert rebuild("--campaign", mended.id) == "Rebuilt 1 battle and 1 campaign.\n"

    assert (mended.points(), left.points()) == ({"Ada": 3, "Bo": 0}, {"Cy": 99, "Di": 99})
    assert sorted(BattleResult.objects.values_list("winner", flat=True)) == ["blue", "red"]


@pytest.mark.parametrize(
    ("args", "named"), [(["--campaign", "Ash Wastes"], "No campaign has the id"), (["--workers"], "needs REDIS_URL")]
)
def test_a_wrong_option_is_refused_with_its_cure(db, settings, args, named):
    settings.REDIS_URL = ""
    with pytest.raises(CommandError, match=named):
        rebuild(*args)


def test_with_redis_down_the_command_does_the_work_itself(db, settings):
    club = spoilt_club("Ada", "Bo")
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"

    assert rebuild("--workers").count("No worker answers") == 1
    assert not dirty_streams().exists()
    assert club.points() == {"Ada": 3, "Bo": 0}


@pytest.mark.skipif(not shutil.which("redis-server"), reason="redis-server is not on PATH")
def test_a_worker_rebuilds(transactional_db, settings, tmp_path, monkeypatch):
    club = spoilt_club("Ada", "Bo", battles=3)
    monkeypatch.setattr(rebuilding, "BATTLES_A_BATCH", 1)
    with private_redis() as broker:
        settings.REDIS_URL = broker.url
        site = Site(tmp_path, REDIS_URL=broker.url, TITANLEDGER_QUEUE=settings.PROJECTION_QUEUE)
        if settings.DATABASE_URL:
            site.environment["DATABASE_URL"] = with_database(settings.DATABASE_URL, connection.settings_dict["NAME"])
        else:
            site.home.mkdir()
            (site.home / "titanledger.sqlite3").symlink_to(connection.settings_dict["NAME"])
        with site.working():
            said = rebuild("--workers")

    assert "No worker answers" not in said
    assert "Rebuilt 3 battles" in said
    assert club.points() == {"Ada": 9, "Bo": 0}
    assert set(BattleResult.objects.values_list("winner", flat=True)) == {"red"}
