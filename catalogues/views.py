"""A catalogue's pages, apart from the card editor."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from catalogues import deletion, files, history, selectors, services
from catalogues.browsing.page import browsing_context
from catalogues.editions import is_shipped
from catalogues.models import NAME_LENGTH, Catalogue
from catalogues.shelves import shelves_of
from rules_core.refusal import Refusal
from rules_core.registry import rulesets
from sitekit.deletion import already_deleted, deletion_page
from sitekit.lanes import BULK, in_lane
from sitekit.visits import json_download, player, posted, render_page, show_refusal

VERSIONS_A_PAGE = 50


class NewCatalogueForm(forms.Form):
    name = forms.CharField(label="Name", max_length=NAME_LENGTH, help_text="Your club’s, for example.")
    ruleset = forms.ChoiceField(
        label="Game",
        choices=lambda: [(game.id, game.name) for game in rulesets()],
        initial=lambda: rulesets()[0].id,
        widget=forms.RadioSelect,
    )


@require_http_methods(["GET", "HEAD", "POST"])
def cards_page(request: HttpRequest) -> HttpResponse:
    """The shipped cards for anyone, and beside them a player's catalogues."""
    if request.method == "POST" and not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    form = NewCatalogueForm(posted(request))
    if form.is_valid():
        return redirect(services.create_catalogue(owner=player(request), **form.cleaned_data))
    context = {"catalogues": selectors.catalogues_of(request.user), "form": form}
    return render_page(request, "catalogues/list.html", context | browsing_context(request.GET))


@require_safe
def catalogue_page(request: HttpRequest, catalogue_id: UUID) -> HttpResponse:
    catalogue = get_object_or_404(Catalogue, pk=catalogue_id)
    changes, query = selectors.house_changes(catalogue), request.GET.get("q", "")
    context = {
        "catalogue": catalogue,
        "changes": changes,
        "query": query,
        "shelves": shelves_of(catalogue, changes, query),
        "may_edit": selectors.may_edit(catalogue, request.user),
        "following": selectors.catalogues_of(request.user).filter(pk=catalogue.pk).exists(),
        "behind": not is_shipped(catalogue.ruleset, catalogue.base_id),
    }
    return render(request, "catalogues/catalogue.html", context)


@require_safe
def history_page(request: HttpRequest, catalogue_id: UUID) -> HttpResponse:
    catalogue = get_object_or_404(Catalogue, pk=catalogue_id)
    page = Paginator(history.numbers(catalogue), VERSIONS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "catalogue": catalogue,
        "page": page,
        "versions": history.versions(catalogue, page),
        "may_edit": selectors.may_edit(catalogue, request.user),
    }
    return render(request, "catalogues/history.html", context)


@require_safe
def download(request: HttpRequest, catalogue_id: UUID) -> HttpResponse:
    catalogue = get_object_or_404(Catalogue, pk=catalogue_id)
    return json_download(files.card_set_of(catalogue), name=catalogue.name, suffix=".cards.json")


@login_required
@require_POST
def follow(request: HttpRequest, catalogue_id: UUID) -> HttpResponse:
    catalogue = get_object_or_404(Catalogue, pk=catalogue_id)
    services.follow(catalogue=catalogue, user=player(request), following="stop" not in request.POST)
    if "for_missions" in request.POST:
        return redirect(f"{reverse('catalogues:missions')}?ruleset={catalogue.ruleset}")
    return redirect(catalogue)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete_catalogue(request: HttpRequest, catalogue_id: UUID) -> HttpResponse:
    if not Catalogue.objects.filter(pk=catalogue_id).exists():
        return already_deleted(request, "catalogue", then="catalogues:list")
    catalogue = selectors.catalogue_to_edit(catalogue_id, request.user)
    context = {
        "catalogue": catalogue,
        "name": catalogue.name,
        "uses": deletion.uses_of(catalogue),
        "followers": catalogue.followers.exclude(pk=player(request).pk).count(),
        "back": catalogue.get_absolute_url(),
    }
    return deletion_page(
        request,
        "catalogues/delete.html",
        context,
        delete=lambda: deletion.delete_catalogue(catalogue=catalogue),
        then="catalogues:list",
    )


@in_lane(BULK, "POST")
@login_required
@require_POST
def upload(request: HttpRequest, catalogue_id: UUID) -> HttpResponse:
    catalogue = selectors.catalogue_to_edit(catalogue_id, request.user)
    if not (file := request.FILES.get("file")):
        messages.error(request, "Choose a file of cards first.")
        return redirect(catalogue)
    try:
        cards = files.cards_for(catalogue, files.read_card_set(file))
        flaws = services.load_cards(catalogue=catalogue, actor=player(request), cards=cards)
    except Refusal as refusal:
        messages.error(request, f"{file.name}: {refusal.message} Nothing was changed.")
    else:
        messages.success(request, f"The cards of {file.name} are in version {catalogue.version}.")
        if flaws:
            others = f" Others, each marked in the list of cards: {len(flaws) - 1:,}." if flaws[1:] else ""
            messages.warning(request, f"A special rule is not applied until you mend it. {flaws[0].message}{others}")
    return redirect(catalogue)


@login_required
@require_POST
def new_version(request: HttpRequest, catalogue_id: UUID, version: int | None = None) -> HttpResponse:
    """From an earlier version or, with none, from the cards that now ship."""
    catalogue, actor = selectors.catalogue_to_edit(catalogue_id, request.user), player(request)
    with show_refusal(request):
        if version is None:
            services.take_shipped(catalogue=catalogue, actor=actor)
        else:
            services.restore_version(catalogue=catalogue, actor=actor, version=version)
        messages.success(request, f"The catalogue is at version {catalogue.version}.")
    return redirect("catalogues:history", catalogue.pk)
