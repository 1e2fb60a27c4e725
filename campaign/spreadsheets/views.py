"""Bringing results and crews in from a spreadsheet, and taking results out again."""

from base64 import b64decode, b64encode
from itertools import zip_longest
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import truncatechars
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaign import journal, selectors
from campaign.files import uploaded
from campaign.models import Member
from campaign.results import previews
from campaign.spreadsheets import balances, export, services
from campaign.spreadsheets.columns import ROLES
from campaign.spreadsheets.grids import condensed
from campaign.spreadsheets.limits import MAX_BYTES, MEGABYTE
from campaign.spreadsheets.plan import grids_to_import
from rules_core.names import counted
from rules_core.refusal import Refusal
from sitekit.lanes import BULK, in_lane
from sitekit.visits import render_page, show_refusal

MOST_CARRIED = 3 * MEGABYTE // 2  # The preview's form carries the spreadsheet, and Django bounds a form's size.
ANSWER = "answer-"
IMPORTS_A_PAGE = 20


@in_lane(BULK, "POST")
@login_required
@require_http_methods(["GET", "POST"])
def spreadsheets(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    if request.method == "GET":
        return _page(request, selectors.place_to_play(campaign_id, request.user))
    member = selectors.place_to_organise(campaign_id, request.user)
    try:
        return _step(request, member, _sent_spreadsheet(request))
    except Refusal as refusal:
        return _page(request, member, refusal=refusal, text=request.POST.get("text", ""))


def _page(request: HttpRequest, member: Member, **context: Any) -> HttpResponse:
    imports = Paginator(services.imports_of(member.campaign), IMPORTS_A_PAGE).get_page(request.GET.get("page"))
    context |= {"campaign": member.campaign, "member": member, "imports": imports}
    return render_page(request, "campaign/spreadsheets/spreadsheets.html", context)


def _step(request: HttpRequest, member: Member, data: bytes) -> HttpResponse:
    """Imports the spreadsheet if asked to, or shows what that would do."""
    answers = {name.removeprefix(ANSWER): each for name, each in request.POST.dict().items() if name.startswith(ANSWER)}
    skip_bad = "skip_bad" in request.POST
    page: dict[str, Any] = {"campaign": member.campaign, "member": member}
    if "confirm" in request.POST:
        with show_refusal(page):
            done = services.import_spreadsheet(actor=member, data=data, answers=answers, skip_bad=skip_bad)
            known = f"; {done.known} already here" if done.known else ""
            messages.success(request, f"Imported {counted(done.added, 'game')}{known}.")
            return redirect("campaign:sheets", member.campaign.pk)
    preview = services.preview_spreadsheet(campaign=member.campaign, data=data, answers=answers)
    page |= {
        "preview": preview,
        "carried": b64encode(data).decode(),
        "skip_bad": skip_bad,
        "unanswered": sum(doubt.answer is None for doubt in preview.questions),
        **_columns(preview, last_shown=request.POST.get("shown")),
    }
    return render_page(request, "campaign/spreadsheets/preview.html", page)


def _columns(preview: services.SpreadsheetPreview, *, last_shown: str | None) -> dict[str, object]:
    """Each column goes by its heading and first cell, so that a wrong guess is seen."""
    cells = zip_longest(preview.headings, preview.first_row[: len(preview.headings)], fillvalue="")
    columns = [
        (truncatechars(heading, 30) or f"Column {number}") + (f" ({truncatechars(cell, 20)})" if cell else "")
        for number, (heading, cell) in enumerate(cells, start=1)
    ]
    roles = [(role, label, preview.columns.get(role)) for role, label in ROLES.items()]
    shown = " ".join(str(chosen or 0) for _, _, chosen in roles)
    return {
        "columns": columns,
        "roles": roles,
        "guessed": [(label, columns[chosen - 1]) for _, label, chosen in roles if chosen and chosen <= len(columns)],
        "shown": shown,
        "columns_open": last_shown not in (None, shown),  # They have just changed one, and may change another.
        # Another tab has other columns, so the guess is not kept while the tab is in question.
        "choose_columns": all(doubt.answer for doubt in preview.questions if doubt.id == "tab"),
    }


def _sent_spreadsheet(request: HttpRequest) -> bytes:
    if "carried" in request.POST:
        try:
            return b64decode(request.POST["carried"])
        except ValueError:
            raise Refusal("damaged", "The sheet was lost on the way. Choose it again.") from None
    data = condensed(grids_to_import(uploaded(request, MAX_BYTES) or request.POST.get("text", "").encode()))
    if len(data) > MOST_CARRIED:
        raise Refusal("too_large", "The sheet holds too much besides results. Remove its other tabs and columns.")
    return data


@login_required
@require_http_methods(["GET", "POST"])
def undo_import(request: HttpRequest, campaign_id: UUID, import_id: int) -> HttpResponse:
    member = selectors.place_to_organise(campaign_id, request.user)
    try:
        if request.method == "GET":
            changes = previews.preview(
                member, services.undoing(member.campaign, journal.season_now(member.campaign), import_id)
            )
            context = {"campaign": member.campaign, "member": member, "consequences": changes}
            return render(request, "campaign/spreadsheets/undo.html", context)
        services.undo_import(actor=member, import_id=import_id)
    except Refusal as refusal:
        return _page(request, member, refusal=refusal)
    messages.success(request, "The import is undone.")
    return redirect("campaign:sheets", campaign_id)


@in_lane(BULK)
@login_required
@require_safe
def results(request: HttpRequest, campaign_id: UUID, kind: str) -> HttpResponse:
    if kind not in export.MEDIA_TYPES:
        raise Http404
    return export.results_download(selectors.place_to_play(campaign_id, request.user).campaign, kind)


@in_lane(BULK, "POST")
@login_required
@require_POST
def opening_balances(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member, typed = selectors.place_to_organise(campaign_id, request.user), request.POST.get("crews", "")
    try:
        if "confirm" not in request.POST:
            crews = balances.preview_balances(campaign=member.campaign, data=typed.encode())
            context = {"campaign": member.campaign, "member": member, "crews": crews, "typed": typed}
            return render(request, "campaign/spreadsheets/balances.html", context)
        added = balances.import_balances(actor=member, data=typed.encode())
    except Refusal as refusal:
        return _page(request, member, refusal=refusal, crews=typed)
    messages.success(request, f"Set {counted(added, 'opening balance')}.")
    return redirect("campaign:sheets", campaign_id)
