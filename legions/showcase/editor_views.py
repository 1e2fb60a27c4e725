"""The owner's pages for changing what a Titan's page and a legion's show, and for sharing them."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from legions.models import Titan
from legions.showcase import pages, services
from legions.showcase.colours import SCHEMES
from legions.showcase.forms import LegionForm, NoteForm, OpeningRecordForm, TitanForm
from legions.showcase.portraits import drawing
from legions.showcase.viewpoints import as_owner
from legions.titans.services import rename_legion, update_titan
from rules_core.refusal import Refusal
from sitekit.lanes import FILES, in_lane
from sitekit.pictures import uploaded
from sitekit.visits import posted, render_page, show_refusal

FIELD_AT_FAULT = {"too_large": "picture", "not_a_picture": "picture"}


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def edit_legion(request: HttpRequest, legion_id: UUID) -> HttpResponse:
    legion = as_owner(request.user, legion_id).legion
    form = LegionForm(posted(request), legion=legion)
    if form.is_valid():
        with show_refusal(form, "name"):
            rename_legion(legion=legion, name=form.cleaned_data["name"])
            services.set_colours(legion=legion, colours=form.colours())
            return redirect(legion)
    kind = legion.titans.values_list("kind", flat=True).first() or "Warlord"
    schemes = {name: drawing(kind, colours) for name, colours in SCHEMES.items()}
    context = {"own": legion, "form": form, "schemes": schemes}
    return render_page(request, "legions/showcase/edit_legion.html", context)


@in_lane(FILES, "POST")
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def edit_titan(request: HttpRequest, legion_id: UUID, tag: str) -> HttpResponse:
    viewpoint = as_owner(request.user, legion_id)
    titan = viewpoint.titan(tag)
    portrait = pages.portrait_of(viewpoint, titan)
    form = TitanForm(posted(request), request.FILES or None, titan=titan, pictured=not portrait.drawn)
    record = OpeningRecordForm(posted(request), titan=titan)
    if form.is_valid() and record.is_valid():
        try:
            _save_titan(request, titan, form, record)
        except Refusal as refusal:
            if refusal.code == "unknown_honour":
                record.add_error("honours", refusal.message)
            else:
                form.add_error(FIELD_AT_FAULT.get(refusal.code), refusal.message)
        else:
            messages.success(request, f"Saved {form.cleaned_data['name']}.")
            return redirect(titan)
    context = {"own": viewpoint.legion, "titan": titan, "portrait": portrait, "form": form, "record": record}
    return render_page(request, "legions/showcase/edit_titan.html", context)


def _save_titan(request: HttpRequest, titan: Titan, form: TitanForm, record: OpeningRecordForm) -> None:
    typed = form.cleaned_data
    # The picture is saved first and apart, since a form that comes back refused cannot keep its file.
    if typed["picture"]:
        services.set_picture(titan=titan, upload=uploaded(request))
    elif typed.get("remove_picture"):
        services.set_picture(titan=titan, upload=None)
    with transaction.atomic():
        update_titan(
            titan=titan, name=typed["name"], princeps=typed["princeps"], crew=record.crew(), retired=typed["retired"]
        )
        services.inscribe(titan=titan, words=typed["words"], epitaph=typed["epitaph"])


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def edit_note(request: HttpRequest, legion_id: UUID, tag: str, battle: UUID) -> HttpResponse:
    viewpoint = as_owner(request.user, legion_id)
    titan = viewpoint.titan(tag)
    page = pages.titan_page(viewpoint, titan)
    lines = ((chapter, line) for chapter in page.chapters for line in chapter.battles if line.battle == str(battle))
    if (found := next(lines, None)) is None:
        raise Http404
    chapter, line = found
    form = NoteForm(posted(request), initial={"note": line.note})
    if form.is_valid():
        with show_refusal(form, "note"):
            services.note_battle(titan=titan, battle=battle, text=form.cleaned_data["note"])
            return redirect(f"{titan.get_absolute_url()}#battle-{battle}")
    context = {"titan": page, "chapter": chapter, "line": line, "form": form}
    return render_page(request, "legions/showcase/edit_note.html", context)


@login_required
@require_POST
def change_link(request: HttpRequest, legion_id: UUID, tag: str | None = None) -> HttpResponse:
    viewpoint = as_owner(request.user, legion_id)
    legion, titan = viewpoint.legion, viewpoint.titan(tag) if tag else None
    if "stop" in request.POST:
        services.unshare(legion=legion, titan=titan)
        messages.success(request, "That link no longer works.")
        return redirect(titan or legion)
    services.share(legion=legion, titan=titan)
    return redirect(f"{(titan or legion).get_absolute_url()}?share")
