"""The seal on a campaign's lists, for whoever is asking. `rules_core.campaign.forces.seal` says what it hides."""

from django.core.exceptions import PermissionDenied

from campaign.models import Member
from rules_core.campaign.forces.seal import SEALED, Seal, is_sealed
from rules_core.campaign.season import Season


def seal_for(season: Season, reader: Member | None) -> Seal:
    """An organiser has every list to check, so nothing is kept from them."""
    if reader is None:
        return Seal(is_sealed(season))
    return Seal(is_sealed(season) and not reader.organiser, reader.number)


def check_unsealed(season: Season, reader: Member | None, member: int) -> None:
    """For a page that is all about one member's Titans."""
    if seal_for(season, reader).hides(member):
        raise PermissionDenied(SEALED)
