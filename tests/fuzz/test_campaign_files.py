"""Campaign files that were edited and given a new checksum. FUZZ_CAMPAIGNS sets how many."""

import os
from random import Random

import msgspec
import pytest
from django.db import transaction
from django.test import Client

from battles.models import Battle
from campaign.models import Campaign
from campaign.selectors import campaigns_of
from campaign.transfer.campaign_file import PackedCampaign, pack_battle, unpack_battle, write_campaign_file
from campaign.transfer.export import pack
from campaign.transfer.services import import_campaign
from rules_core.refusal import Refusal
from tests.campaign.club import END, Club, kill, points
from tests.fuzz.mutating import mutated_json

pytestmark = pytest.mark.django_db

PAGES = ("", "crews/", "history/", "organise/", "sheets/")


@pytest.fixture
def club():
    club = Club("Ada", "Bo")
    club.fight("Ada", "Bo", kill("bo-1", "ada-1", fate="meltdown"), points("red", 5), END, experience=9)
    club.fight("Bo", "Ada", {"type": "adjust", "unit": "ada-1", "change": {"reactor": 1}})
    club.organiser.post(club.api + "sheets/", {"text": "Round,Player 1,Player 2,Score\n2,Cy,Bo,3-8"})
    return club


def edited(packed, random):
    """Each part is as likely as any other, or the many figures of a Titan would take most of the damage."""
    document = msgspec.json.decode(msgspec.json.encode(packed))
    battle = random.choice(document["battles"])
    parts = random.choice(
        (document["events"], document["events"], document["members"], battle["events"], battle["seats"])
    )
    at = random.randrange(len(parts))
    if random.random() < 0.15:
        parts.insert(random.randrange(len(parts)), parts.pop(at))
    else:
        parts[at] = mutated_json(parts[at], random, donor=document["events"])
    return write_campaign_file(msgspec.json.decode(msgspec.json.encode(document), type=PackedCampaign))


def failing_pages(user, campaign):
    browser = Client()
    browser.force_login(user)
    pages = [f"/campaigns/{campaign.pk}/{page}" for page in PAGES]
    for battle in Battle.objects.filter(campaign_id=campaign.pk):
        pages += [battle.get_absolute_url(), f"/api/v1/battles/{battle.pk}/"]
    return [page for page in pages if browser.get(page).status_code != 200]


def test_a_battle_whose_figures_do_not_hang_together_is_refused(club):
    packed = pack(Campaign.objects.get())
    battle = unpack_battle(packed.battles[1])
    del battle.events[0].body["setup"]["units"][0]["tracks"]["body.critical"]
    packed.battles[1] = pack_battle(battle)

    with pytest.raises(Refusal, match="damaged"):
        import_campaign(organiser=club.users["Ada"], data=write_campaign_file(packed))


def test_an_edited_campaign_file_is_refused_or_gives_a_campaign_that_works(club):
    packed, ada, outcomes = pack(Campaign.objects.get()), club.users["Ada"], set()

    for seed in range(int(os.environ.get("FUZZ_CAMPAIGNS", 8))):
        try:
            data = edited(packed, Random(seed))
        except (msgspec.ValidationError, UnicodeError):
            continue
        with transaction.atomic():
            try:
                copy = import_campaign(organiser=ada, data=data)
            except Refusal:
                assert campaigns_of(ada).count() == 1
                outcomes.add("refused")
            else:
                assert failing_pages(ada, copy) == [], f"Seed {seed}"
                outcomes.add("accepted")
            transaction.set_rollback(True)

    assert outcomes == {"accepted", "refused"}
