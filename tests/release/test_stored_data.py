"""All that a release stored still opens, whole. If one of these fails, mend the reader and not the fixture."""

import json
import tomllib
from io import BytesIO, StringIO
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command

from catalogues.files import read_card_set
from eventlog.dispatch import catch_up
from scripts.release.__main__ import READERS
from scripts.release.visiting import Visitor
from tests.release.releases import RELEASES, differences, expected_of, unpacked
from tests.support.site import Site

ROOT = Path(__file__).parents[2]
GAMES = ("titanicus-2018", "titan-legions", "titanicus-ii")


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def visitor(db, release):
    """On an empty site, under the name that takes the same place in an imported campaign."""
    return Visitor(User.objects.create_user(expected_of(release)["player"]))


def check_site(site, release, first=""):
    site.environment["PYTHONPATH"] = str(ROOT)
    script = f"from tests.release.opening import call_command, check_site\n{first}\ncheck_site({str(release)!r})"
    done = site.run("shell", "--no-imports", "--command", script)
    assert done.returncode == 0, done.stderr


def test_this_version_has_its_fixtures():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]

    assert RELEASES[-1].name == version, "Run `python -m scripts.release`."


def test_its_database_opens(release, tmp_path):
    site = Site(tmp_path)
    site.home.mkdir()
    (site.home / "titanledger.sqlite3").write_bytes(unpacked(release / "sqlite-database.xz"))

    check_site(site, release)


def test_its_backup_restores(release, fresh_site):
    check_site(fresh_site, release, first=f"call_command('restore', {str(release / 'site.backup')!r})")


@pytest.mark.parametrize("kind", READERS)
@pytest.mark.parametrize("game", GAMES)
def test_its_forces_and_battles_read_the_same(release, game, kind):
    name = f"{game}.{kind}"

    call_command(READERS[kind], release / name, "--json", stdout=(printed := StringIO()))

    assert differences(expected_of(release)["files"][name], json.loads(printed.getvalue())) == []


@pytest.mark.parametrize("game", GAMES)
def test_its_campaign_files_give_the_same_standings_and_crews(release, visitor, game):
    file, replies = unpacked(release / f"{game}.campaign.json.xz"), expected_of(release)["replies"]
    original = json.loads(file)["campaign"]["id"]

    copy = visitor.upload("campaigns/import/", file=BytesIO(file))["id"]
    catch_up()

    for part in ("standings/full/", "crews/", "map/"):
        assert differences(replies[f"campaigns/{original}/{part}"], visitor.get(f"campaigns/{copy}/{part}")) == []


def test_its_catalogue_file_gives_the_same_cards(release, visitor):
    with (release / "catalogue.json").open("rb") as file:
        card_set = read_card_set(file)
    address = "catalogues/{id}/".format(**visitor.send("catalogues/", {"name": "Ours", "ruleset": card_set.ruleset}))

    visitor.send(f"{address}cards/", {"cards": card_set.cards})

    assert card_set.cards["weapons"]
    assert differences(card_set.cards, visitor.get(f"{address}export/")["cards"]) == []


def test_a_changed_or_lost_value_is_a_difference_and_a_new_field_is_not():
    was = {"rows": [{"points": 3, "rank": 1}], "crews": [1]}

    assert differences(was, {"rows": [{"points": 4, "form": "W"}], "crews": [1, 2]}) == [
        ".crews was [1] and is [1, 2]",
        ".rows[0].points was 3 and is 4",
        ".rows[0].rank is gone",
    ]
