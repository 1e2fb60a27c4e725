"""Saving a previewed force so that it is what the preview showed."""

from django.contrib.auth.models import User
from django.db import transaction

from catalogues.models import Catalogue
from legions.forces.services import create_force
from legions.models import Force, Legion, Titan
from legions.rosters.previews import RosterPreview
from legions.titans.services import update_titan
from rules_core.forces import ForceReport
from sitekit.names import visible


def renamings(owner: User, report: ForceReport) -> list[tuple[Titan, str]]:
    """The player's Titans that the force holds under other names, as an edited download does."""
    units = {unit.id: unit for unit in report.units if unit.crewed}
    return [
        (titan, name)
        for titan in Titan.objects.filter(legion__owner=owner, tag__in=units).select_related("legion")
        if titan.kind == units[titan.tag].kind and (name := visible(units[titan.tag].name)) and name != titan.name
    ]


@transaction.atomic
def keep_force(*, owner: User, preview: RosterPreview, legion: Legion | None, catalogue: Catalogue | None) -> Force:
    for titan, name in renamings(owner, preview.report):
        if titan.legion == legion:
            update_titan(titan=titan, name=name)
    return create_force(owner=owner, document=preview.force, legion=legion, catalogue=catalogue)
