"""Listing, forming, sharing, archiving and deleting forces."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from legions.forces import selectors, services
from legions.forces.forms import CatalogueForm, NewForceForm, NotesForm
from legions.forces.listing import listing_of
from legions.models import Force
from rules_core.force_rules.force_file import FORMAT
from rules_core.private_parts import NOTES, private_part, public_part
from rules_core.registry import rulesets
from sitekit.deletion import already_deleted, deletion_page
from sitekit.next_page import next_query
from sitekit.visits import json_download, player, posted, render_page, request_key, show_refusal


@login_required
@require_safe
def force_list(request: HttpRequest) -> HttpResponse:
    in_use, archived = (
        Paginator(selectors.forces_of(request.user, archived=archived), selectors.FORCES_A_PAGE)
        for archived in (False, True)
    )
    context = {
        "forces": in_use.get_page(request.GET.get("page")),
        "archived": archived.get_page(request.GET.get("archived")),
        "query": next_query(request),
    }
    return render(request, "legions/forces/list.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new_force(request: HttpRequest) -> HttpResponse:
    game = next((game for game in rulesets() if game.id == request.GET.get("ruleset")), None)
    asked = {name: request.GET[name] for name in ("legion", "catalogue", "limit") if name in request.GET}
    form = NewForceForm(posted(request), owner=player(request), ruleset=game.id if game else None, initial=asked)
    if form.is_valid():
        with show_refusal(form):
            force = services.create_force(
                owner=player(request),
                document=form.document(),
                legion=form.chosen_legion(),
                catalogue=form.cleaned_data["catalogue"],
            )
            return redirect(force.get_absolute_url() + next_query(request))
    context = {"form": form, "game": game, "query": next_query(request)}
    return render_page(request, "legions/forces/new.html", context)


@require_safe
def force_page(request: HttpRequest, force_id: UUID) -> HttpResponse:
    force = selectors.visible_force(request.user, force_id)
    own, document = force.owner_id == request.user.pk, selectors.document_seen_by(force, request.user)
    rules = force.game.forces
    report = rules.check(document)
    context = {
        "force": force,
        "report": report,
        "listing": listing_of(report),
        "lives": selectors.lives_of_force(force),
        "own": own,
        "notes": document.get(NOTES),
        "text": rules.as_text(public_part(document)),
        "private_text": own and any(private_part(document).values()) and rules.as_text(document),
        "form": CatalogueForm(force=force) if own else None,
        "share_link": request.build_absolute_uri(request.path),
        "query": next_query(request),
    }
    return render(request, "legions/forces/force.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def notes(request: HttpRequest, force_id: UUID) -> HttpResponse:
    force = selectors.own_force(request.user, force_id)
    form = NotesForm(posted(request), initial={"notes": force.private.get(NOTES)})
    if form.is_valid():
        with show_refusal(form, "notes"):
            services.write_notes(force=force, notes=form.cleaned_data["notes"], key=request_key(request))
            return _back_to_force(request, force)
    context = {"force": force, "form": form, "query": next_query(request)}
    return render_page(request, "legions/forces/notes.html", context)


@require_safe
def download(request: HttpRequest, force_id: UUID) -> HttpResponse:
    force = selectors.visible_force(request.user, force_id)
    heading = {"format": FORMAT} | ({"catalogue": str(force.catalogue_id)} if force.catalogue_id else {})
    return json_download(heading | selectors.document_seen_by(force, request.user), name=force.name)


@login_required
@require_POST
def clone(request: HttpRequest, force_id: UUID) -> HttpResponse:
    force = selectors.visible_force(request.user, force_id)
    with show_refusal(request):
        copy = services.clone_force(force=force, owner=player(request))
        messages.success(request, f"This is your copy of {force.name}.")
        return redirect(copy.get_absolute_url() + next_query(request))
    return _back_to_force(request, force)


@login_required
@require_POST
def visibility(request: HttpRequest, force_id: UUID) -> HttpResponse:
    force = selectors.own_force(request.user, force_id)
    given = {name: request.POST[name] == "yes" for name in ("shared", "archived") if name in request.POST}
    services.set_visibility(force=force, **given)
    return _back_to_force(request, force)


@login_required
@require_POST
def choose_catalogue(request: HttpRequest, force_id: UUID) -> HttpResponse:
    force = selectors.own_force(request.user, force_id)
    form = CatalogueForm(request.POST, force=force)
    if form.is_valid():
        repriced = services.choose_catalogue(force=force, catalogue=form.cleaned_data["catalogue"])
        cards = repriced.catalogue or "the shipped catalogue"
        messages.success(request, f"With {cards} it costs {repriced.points:,} points. It was {force.points:,}.")
    else:
        messages.error(request, "That catalogue is not one of yours for this game. Follow it first, then choose it.")
    return _back_to_force(request, force)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete_force(request: HttpRequest, force_id: UUID) -> HttpResponse:
    if not Force.objects.filter(pk=force_id).exists():
        return already_deleted(request, "force", then="legions:forces")
    force = selectors.own_force(request.user, force_id)
    return deletion_page(
        request,
        "legions/forces/delete.html",
        {"force": force, "name": force.name, "back": reverse("legions:sheet", args=[force.pk])},
        delete=lambda: services.delete_force(force=force),
        then="legions:forces",
    )


def _back_to_force(request: HttpRequest, force: Force) -> HttpResponse:
    return redirect(reverse("legions:sheet", args=[force.pk]) + next_query(request))
