"""Bringing results and crews in from a spreadsheet, and taking results out again."""

from functools import partial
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
from campaign.spreadsheets.carried import Carried
from campaign.spreadsheets.limits import MAX_BYTES
from campaign.spreadsheets.results.columns import ROLES
from rules_core.names import counted
from rules_core.refusal import Refusal, Unreadable
from sitekit.lanes import BULK, in_lane
from sitekit.text import NAMED_ENCODINGS
from sitekit.visits import render_page, show_refusal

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
        return _page(
            request, member, refusal=refusal, **{name: request.POST.get(name, "") for name in ("text", "encoding")}
        )


def _page(request: HttpRequest, member: Member, **context: Any) -> HttpResponse:
    imports = Paginator(services.imports_of(member.campaign), IMPORTS_A_PAGE).get_page(request.GET.get("page"))
    context |= {"campaign": member.campaign, "member": member, "imports": imports, "encodings": NAMED_ENCODINGS}
    return render_page(request, "campaign/spreadsheets/spreadsheets.html", context)


def _step(request: HttpRequest, member: Member, sheet: Carried) -> HttpResponse:
    """Imports the spreadsheet if asked to, or shows what that would do."""
    answers = {name.removeprefix(ANSWER): each for name, each in request.POST.dict().items() if name.startswith(ANSWER)}
    skip_bad = "skip_bad" in request.POST
    page: dict[str, Any] = {"campaign": member.campaign, "member": member}
    if "confirm" in request.POST:
        with show_refusal(page):
            done = services.import_spreadsheet(
                actor=member, data=sheet.data, answers=answers, skip_bad=skip_bad, encoding=sheet.encoding
            )
            known = f"; {done.known} already here" if done.known else ""
            messages.success(request, f"Imported {counted(done.added, 'game')}{known}.")
            return redirect("campaign:sheets", member.campaign.pk)
    read = partial(services.preview_spreadsheet, campaign=member.campaign, data=sheet.data, answers=answers)
    encoding = sheet.encoding
    try:
        preview = read(encoding=encoding)
    except Unreadable as refusal:  # A wrong encoding must not lose the sheet, so the last one is kept.
        if request.POST.get("last_encoding", encoding) == encoding:
            raise
        page["encoding_fault"], encoding = str(refusal), request.POST["last_encoding"]
        preview = read(encoding=encoding)
    words = [*preview.headings, *(place.player for place in preview.standings), *preview.first_row]
    page |= {
        "preview": preview,
        "carried": sheet.for_form(),
        "encoding": encoding,
        "encodings": NAMED_ENCODINGS if sheet.is_text_file and (encoding or not "".join(words).isascii()) else {},
        "skip_bad": skip_bad,
        "unanswered": sum(doubt.answer is None for doubt in preview.questions),
        **_columns(preview, answers, last_shown=request.POST.get("shown")),
    }
    return render_page(request, "campaign/spreadsheets/preview.html", page)


def _columns(
    preview: services.SpreadsheetPreview, answers: dict[str, str], *, last_shown: str | None
) -> dict[str, object]:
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
        # A guess is sent back blank, so that it does not overrule the answer to a question about the columns.
        "roles": [(role, label, chosen or 0, bool(answers.get(f"column-{role}"))) for role, label, chosen in roles],
        "guessed": [(label, columns[chosen - 1]) for _, label, chosen in roles if chosen and chosen <= len(columns)],
        "shown": shown,
        # They have just changed one, and may change another.
        "columns_open": last_shown not in (None, shown) and any(answers.get(f"column-{role}") for role in ROLES),
        # Another tab has other columns, so the guess is not kept while the tab is in question.
        "choose_columns": all(doubt.answer for doubt in preview.questions if doubt.id == "tab"),
    }


def _sent_spreadsheet(request: HttpRequest) -> Carried:
    encoding = request.POST.get("encoding", "")
    if "carried" in request.POST:
        return Carried.from_form(request.POST["carried"], encoding)
    if file := uploaded(request, MAX_BYTES):
        return Carried.from_file(file, encoding)
    return Carried.from_cells(request.POST.get("text", "").encode())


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
