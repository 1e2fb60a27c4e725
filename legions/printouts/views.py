"""A force's terminals, ready for the browser to print."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from legions.forces import selectors
from legions.printouts.printout import QrLink, printout
from rules_core.private_parts import HAND, NOTES
from sitekit.lanes import FILES, in_lane
from sitekit.next_page import next_query
from sitekit.visits import render_page, show_refusal


@in_lane(FILES)
@require_safe
def terminals(request: HttpRequest, force_id: UUID) -> HttpResponse:
    force = selectors.visible_force(request.user, force_id)
    document = selectors.marching_document(force)
    link = QrLink(request.build_absolute_uri(force.get_absolute_url()), "This force")
    chosen = request.GET.getlist("unit") if request.GET.keys() & {"unit", "chosen"} else None
    private = force.private if force.owner_id == request.user.pk else {}
    left_out = {page for page in ("reference", "private") if "chosen" in request.GET and page not in request.GET}
    context: dict[str, Any] = {
        "left_out": left_out,
        "has_private": any(private.get(part) for part in (HAND, NOTES)),
        "force": force,
        "report": force.game.forces.check(document),
        "query": next_query(request),
    }
    with show_refusal(context):
        printed = printout(force.game, document, only=chosen, link=link, catalogue=force.catalogue, private=private)
        context |= {"printouts": [printed], "shown": {unit.line.id for unit in printed.units}}
    return render_page(request, "legions/printouts/print.html", context)
