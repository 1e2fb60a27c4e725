from urllib.parse import unquote

import pytest

from campaign.models import Campaign
from sitekit.downloads import download
from tests.campaign.club import Club


def name_of(reply):
    return unquote(reply["Content-Disposition"].partition("=")[2].removeprefix("utf-8''")).strip('"')


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("Ada’s Ash - Wastes", "adas-ash-wastes.csv"),
        ("Cœur de Braise", "cœur-de-braise.csv"),
        ("लोहे का युद्ध", "लोहे-का-युद्ध.csv"),
        ('../"a"\r\n\u202eb', "a-b.csv"),
        ("⚔️", "unnamed.csv"),
        ("鉄" * 100, "鉄" * 66 + ".csv"),
    ],
)
def test_a_files_name_keeps_the_letters_of_any_script_and_fits_a_disk(name, file):
    assert name_of(download(b"", "text/csv", name=name, suffix=".csv")) == file


def test_a_campaigns_and_a_battles_files_are_named_for_them(db):
    club = Club("Ада", "Бо")
    battle = club.fight("Ада", "Бо")
    Campaign.objects.update(name="Железная война")

    assert name_of(club.organiser.get(f"{club.api}export/")) == "железная-война.campaign.json"
    assert "ада" in name_of(club.organiser.get(f"{battle}export/"))
