"""The pages that show, correct, add and retire a card."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from catalogues import history, selectors, services
from catalogues.card_form.form import CardForm
from catalogues.models import Catalogue
from rules_core.catalogue.card_changes import kind_named
from rules_core.catalogue.card_rules import BadRule
from rules_core.catalogue.cards import PROVENANCE, CardKind
from rules_core.documents import Json
from rules_core.missions.library import KIND as MISSIONS
from rules_core.refusal import Refusal
from sitekit.posts import number_in
from sitekit.visits import player, render_page

# A copy that kept these would be taken for the original.
_NOT_COPIED = (*PROVENANCE, "name", "aliases", "roster_ids")
_NOT_SAVED = "The card was not saved. Mend the fields marked below."


@require_http_methods(["GET", "POST"])
def card_page(request: HttpRequest, catalogue_id: UUID, kind_key: str, key: str) -> HttpResponse:
    if request.method == "POST":
        catalogue = selectors.catalogue_to_edit(catalogue_id, request.user)
    else:
        catalogue = get_object_or_404(Catalogue, pk=catalogue_id)
    kind = selectors.kind_in(catalogue, kind_key)
    card = selectors.card_in(kind, key)
    if kind.key == MISSIONS:
        return redirect("catalogues:mission", catalogue.pk, key)
    shipped = kind_named(selectors.cards_of(catalogue.base_id), kind.key).by_key().get(key)
    inherited = kind.inherited(card) if kind.inherited else {}
    form = CardForm(kind, card | inherited, request.POST, fixed=kind.identity)
    differs = shipped is not None and kind.in_full(shipped) != kind.in_full(card)
    page = {"key": key, "title": kind.title_of(card), "card": card, "differs": differs}
    if not _is_save(request):
        return _card_page(request, catalogue, kind, form, page)
    try:
        if "retired" in request.POST:
            change = {"retired": request.POST["retired"] == "yes"}
        elif "revert" in request.POST and shipped:
            change = kind.in_full(shipped)
        else:
            opened = _as_opened(catalogue, kind, key, number_in(request.POST, "seen")) or card
            before = CardForm(kind, opened | inherited).card
            change = {name: value for name, value in _filled(form).items() if value != before[name]}
            if change.keys() & inherited.keys():  # The card is the club's own from now on, so it needs them all.
                change = inherited | change
        change |= {name: kind.in_full(card)[name] for name in kind.identity}
        services.save_cards(catalogue=catalogue, actor=player(request), cards={kind.key: [change]})
    except Refusal as refusal:
        return _card_page(request, catalogue, kind, form, page, refusal)
    messages.success(request, f"{card['name']} is saved. The catalogue is at version {catalogue.version}.")
    return redirect(catalogue)


@login_required
@require_http_methods(["GET", "POST"])
def new_card(request: HttpRequest, catalogue_id: UUID, kind_key: str) -> HttpResponse:
    catalogue = selectors.catalogue_to_edit(catalogue_id, request.user)
    kind = selectors.kind_in(catalogue, kind_key)
    if kind.key == MISSIONS:
        return redirect(f"{reverse('catalogues:new_mission')}?ruleset={catalogue.ruleset}&into={catalogue.pk}")
    starter = kind.starters.get(request.GET.get("start", ""), {})
    model = selectors.card_in(kind, request.GET["like"]) if "like" in request.GET else starter
    typed = _typed_so_far(kind, request) if "example" in request.POST else request.POST
    form = CardForm(kind, {name: value for name, value in model.items() if name not in _NOT_COPIED}, typed)
    page = {"title": "A new card", "starters": () if model or request.POST else kind.starters}
    if not _is_save(request):
        return _card_page(request, catalogue, kind, form, page)
    try:
        services.add_card(catalogue=catalogue, actor=player(request), kind=kind.key, card=_filled(form))
    except Refusal as refusal:
        return _card_page(request, catalogue, kind, form, page, refusal)
    messages.success(request, f"{form.card['name']} is added. The catalogue is at version {catalogue.version}.")
    return redirect(catalogue)


def _typed_so_far(kind: CardKind, request: HttpRequest) -> dict[str, str]:
    """What was changed on an empty form, to be kept over an example."""
    empty = (node for node in CardForm(kind, {}).whole.parts if node.widget not in ("group", "rows"))
    return {node.name: text for node in empty if (text := request.POST.get(node.name)) and text != node.text}


def _is_save(request: HttpRequest) -> bool:
    return request.method == "POST" and not request.POST.keys() & {"add_row", "remove_row", "in_words", "example"}


def _filled(form: CardForm) -> Json:
    if form.faulty:
        form.mark_flaws()
        raise Refusal("bad_card", _NOT_SAVED)
    return form.card


def _as_opened(catalogue: Catalogue, kind: CardKind, key: str, seen: int | None) -> Json | None:
    """The card as the form first showed it, so that a form left open does not undo what was saved meanwhile."""
    if seen is None:
        return None
    return kind_named(selectors.cards_of(history.saved_as(catalogue, seen).edition), kind.key).by_key().get(key)


def _card_page(
    request: HttpRequest,
    catalogue: Catalogue,
    kind: CardKind,
    form: CardForm,
    page: dict[str, Any],
    refusal: Refusal | None = None,
) -> HttpResponse:
    if isinstance(refusal, BadRule):
        form.mark_flaws()
        form.node_at(refusal.flaw.path).error = refusal.flaw.message
        refusal = Refusal("bad_card", _NOT_SAVED)
    elif refusal and refusal.code == "malformed" and form.place(refusal):
        refusal = Refusal("bad_card", _NOT_SAVED)
    context = page | {
        "catalogue": catalogue,
        "kind": kind,
        "form": form,
        "refusal": refusal,
        "seen": request.POST.get("seen", catalogue.version),
        "may_edit": selectors.may_edit(catalogue, request.user),
    }
    return render_page(request, "catalogues/card.html", context)
