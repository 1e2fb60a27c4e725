"""A force's terminals, ready for the browser to print."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from legions import selectors
from legions.printing import Link, printout
from legions.views.onward import onward_query
from rules_core.refusal import Refusal


@require_safe
def terminals(request: HttpRequest, force_id: UUID) -> HttpResponse:
    force = get_object_or_404(selectors.forces_visible_to(request.user), pk=force_id)
    document = selectors.marching_document(force)
    link = Link(request.build_absolute_uri(force.get_absolute_url()), "This force")
    chosen = request.GET.getlist("unit") if request.GET.keys() & {"unit", "chosen"} else None
    context = {"force": force, "report": force.game.forces.check(document), "query": onward_query(request)}
    try:
        printed = printout(force.game, document, only=chosen, link=link, catalogue=force.catalogue)
    except Refusal as refusal:
        return render(request, "legions/print.html", context | {"error": refusal.message}, status=400)
    shown = {unit.line.id for unit in printed.units}
    return render(request, "legions/print.html", context | {"printouts": [printed], "shown": shown})
