"""What of campaigns rests on a Titan or a catalogue, for whoever would delete one."""

from collections.abc import Iterator
from typing import Any

from campaign.models import Campaign, Enrolment
from catalogues.models import Catalogue
from legions.models import Titan
from rules_core.names import counted


def uses_of_titan(*, titan: Titan, **_: Any) -> Iterator[str]:
    if Enrolment.objects.filter(titan=titan).exists():
        yield "It has been entered in a campaign."


def uses_of_catalogue(*, catalogue: Catalogue, **_: Any) -> Iterator[str]:
    """Campaigns are counted and not named, since the catalogue's owner may have no right to see them."""
    if campaigns := Campaign.objects.filter(catalogue=catalogue).count():
        yield f"Its cards are those of {counted(campaigns, 'campaign')}. An organiser can adopt others."
