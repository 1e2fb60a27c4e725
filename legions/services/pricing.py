"""Which catalogue a force is priced from."""

from typing import Any

from django.db import transaction

from catalogues.models import Catalogue
from catalogues.selectors import check_game
from legions.models import Force
from legions.services.forces import latest


@transaction.atomic
def choose_catalogue(*, force: Force, catalogue: Catalogue | None) -> Force:
    """Builds the force from a club's catalogue, at its newest version, or with None from the shipped one."""
    check_game(catalogue, force.ruleset)
    force = latest(force)
    if force.catalogue != catalogue:
        force.catalogue = catalogue
        report = force.game.forces.check(force.document | force.private)
        force.points, force.legal = report.points, report.legal
        force.save()
    return force


def reprice_forces(*, catalogue: Catalogue, **_: Any) -> None:
    """Keeps the totals that lists show in step with a catalogue's newest version."""
    for force in catalogue.forces.select_for_update(no_key=True):
        report = catalogue.game.forces.check(force.document | force.private)
        Force.objects.filter(pk=force.pk).update(points=report.points, legal=report.legal)
