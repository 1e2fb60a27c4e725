"""The odds for an attack form as it is filled in now."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from battles import selectors
from battles.access import battle_to_watch
from battles.forms.offers import filled, offer_named
from rules_core.odds.exact import odds_of, odds_table
from rules_core.refusal import Refusal
from sitekit.lanes import ODDS, in_lane


@in_lane(ODDS)
@require_safe
def odds(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    """Takes the form's `offer` and fields. With `table`, gives every weapon and aim instead, which takes longer."""
    battle, _ = battle_to_watch(battle_id, request.user)
    log = selectors.log_seen_by(battle, request.user)
    context: dict[str, Any] = {"battle": battle, "query": request.GET.urlencode(), "whole": "table" in request.GET}
    try:
        offer = offer_named(log, request.GET.get("offer", ""))
        if offer is None:
            raise Refusal("no_offer", "That attack is no longer on offer. Open it again from the terminal.")
        entry = filled(offer.form.entry, offer.form.fields, request.GET)
        context |= {"table": odds_table(log, entry)} if context["whole"] else {"odds": odds_of(log, entry)}
    except Refusal as refusal:
        # A form that is half filled in is no error, so the reason simply stands where the odds would.
        context["reason"] = refusal.message
    return render(request, "battles/odds/odds.html", context)
