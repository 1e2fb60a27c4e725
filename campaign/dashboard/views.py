"""The dashboard, which keeps itself up to date, and the pages behind it."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET, require_POST, require_safe

from campaign import selectors
from campaign.dashboard import queries, stalls
from campaign.dashboard.campaign_list import campaigns_for
from campaign.dashboard.chart import chart_of
from campaign.dashboard.chat import chat_text
from campaign.dashboard.editions import BEHIND, edition_of
from campaign.dashboard.front_page import front_page
from campaign.models import Campaign, Member
from sitekit.posts import number_in
from sitekit.visits import render_page, show_refusal

BATTLES_A_PAGE = 50


@require_safe
def dashboard(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    return render(request, "campaign/dashboard/dashboard.html", _figures(campaign, member, edition_of(campaign)))


@gzip_page
@require_safe
def news(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The dashboard's figures again, or 204 while they are those of the edition `after`."""
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    edition = edition_of(campaign)
    if request.GET.get("after") == edition:
        return HttpResponse(status=204)
    return render(request, "campaign/dashboard/figures.html", _figures(campaign, member, edition))


@require_safe
def standings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    queries.check_sees_ladder(summary := queries.summary_of(campaign), member)
    context = _frame(campaign, member) | {"summary": summary}
    after, table = campaign.round, None
    with show_refusal(context):
        asked = (number_in(request.GET, "round") or 0) if request.GET.get("round") else campaign.round
        after, table = asked, queries.table_of(campaign, asked)
    table = queries.table_of(campaign) if table is None else table
    context |= {"after": after, "rounds": range(1, campaign.round + 1), "table": table}
    context["chart"] = chart_of(table, member.number if member else None)
    return render_page(request, "campaign/dashboard/standings.html", context)


@require_safe
def battles(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    page = Paginator(queries.fixtures_of(campaign).reverse(), BATTLES_A_PAGE).get_page(request.GET.get("page"))
    names = selectors.names_in(campaign)
    pairings = [queries.pairing_row(fixture, names) for fixture in page]
    context = _frame(campaign, member) | {"page": page, "pairings": pairings}
    return render(request, "campaign/dashboard/battles.html", context)


@require_safe
def share(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    address = request.build_absolute_uri(campaign.get_absolute_url())
    context = _frame(campaign, member) | {"public_link": address, "chat": chat_text(campaign, address=address)}
    return render(request, "campaign/dashboard/share.html", context)


@require_safe
def print_round(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, _ = selectors.campaign_to_watch(campaign_id, request.user)
    context = _frame(campaign, None) | {"board": queries.dashboard_of(campaign, None)}
    return render(request, "campaign/dashboard/print.html", context)


def _frame(campaign: Campaign, member: Member | None) -> dict[str, Any]:
    return {"campaign": campaign, "member": member, "catching_up": selectors.is_catching_up(campaign)}


def _figures(campaign: Campaign, member: Member | None, edition: str) -> dict[str, Any]:
    frame = {"campaign": campaign, "member": member, "edition": edition, "catching_up": edition.endswith(BEHIND)}
    return frame | front_page(campaign, member)


@login_required
@require_POST
def retry(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = selectors.place_to_organise(campaign_id, request.user).campaign
    stalls.try_again(campaign=campaign)
    messages.info(request, "Trying again. If that fails too, the notice will be back here within a minute.")
    return redirect(campaign)


@require_GET
def campaigns(request: HttpRequest) -> HttpResponse:
    return render(request, "campaign/dashboard/list.html", campaigns_for(request.user))
