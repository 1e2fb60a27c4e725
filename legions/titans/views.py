"""A player's legions, each one's own page, freeing a crew from its campaign, and deleting a Titan."""

from collections import Counter
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from legions.careers.lives import listed_lives
from legions.careers.services import release
from legions.forces import selectors
from legions.models import Titan
from legions.showcase import pages
from legions.showcase.portraits import colours_of
from legions.showcase.viewpoints import as_owner
from legions.showcase.views import sharing_context
from legions.titans import deletion, services
from legions.titans.forms import NewLegionForm, NewTitanForm
from legions.titans.selectors import legions_of, own_legion, own_titan
from sitekit.deletion import already_deleted, deletion_page
from sitekit.next_page import next_page
from sitekit.visits import player, posted, render_page, show_refusal


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def legion_list(request: HttpRequest) -> HttpResponse:
    form = NewLegionForm(posted(request))
    if form.is_valid():
        legion = services.create_legion(owner=player(request), **form.cleaned_data)
        return redirect(next_page(request) or legion)
    legions = list(legions_of(request.user).select_related("livery"))
    lives = listed_lives(Titan.objects.filter(legion__in=legions).select_related("crew", "legion"))
    in_service = Counter(life.titan.legion_id for life in lives if not (life.lost or life.titan.retired))
    context = {"legions": [(legion, colours_of(legion), in_service[legion.pk]) for legion in legions], "form": form}
    return render_page(request, "legions/titans/legions.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def legion_page(request: HttpRequest, legion_id: UUID) -> HttpResponse:
    viewpoint = as_owner(request.user, legion_id)
    legion = viewpoint.legion
    form = NewTitanForm(posted(request), legion=legion)
    if form.is_valid():
        with show_refusal(form):
            titan = services.add_titan(legion=legion, **form.cleaned_data)
            messages.success(request, f"{titan.name} has joined the legion.")
            return redirect(legion)
    shown, page = pages.part_of_legion(viewpoint, request.GET.get("page"))
    forces = selectors.forces_of(request.user).filter(legion=legion)
    context = {
        "own": legion,
        "legion": shown,
        "page": page,
        "forces": Paginator(forces, selectors.FORCES_A_PAGE).page(1),
        "form": form,
    }
    return render_page(request, "legions/showcase/legion.html", context | sharing_context(request, legion))


@login_required
@require_POST
def release_crew(request: HttpRequest, legion_id: UUID, tag: str) -> HttpResponse:
    titan = own_titan(request.user, legion_id, tag)
    release(titan=titan)
    messages.success(request, f"{titan.name} is free for other games, and keeps all that it has earned.")
    return redirect(next_page(request) or titan)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete_titan(request: HttpRequest, legion_id: UUID, tag: str) -> HttpResponse:
    legion = own_legion(request.user, legion_id)
    if not (titan := legion.titans.filter(tag=tag).first()):
        return already_deleted(request, "Titan", then=legion.get_absolute_url())
    return deletion_page(
        request,
        "legions/titans/delete.html",
        {"name": titan.name, "uses": deletion.uses_of(titan), "back": titan.get_absolute_url()},
        delete=lambda: deletion.delete_titan(titan=titan),
        then=legion.get_absolute_url(),
    )
