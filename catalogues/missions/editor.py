"""The pages on which a mission is added, filled in, copied and changed."""

import secrets
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe
from msgspec.structs import replace

from catalogues.missions import selectors, services
from catalogues.missions.forms import MissionForm, ObjectiveForm, typed_from
from catalogues.missions.parts import Part
from catalogues.missions.selectors import Listed
from catalogues.models import Catalogue
from catalogues.selectors import catalogue_to_edit, catalogue_with_id
from rules_core.catalogue.cards import FieldFlaw
from rules_core.missions.card import Mission
from rules_core.missions.deployment import LAYOUTS, PATTERNS, Deployment
from rules_core.refusal import Refusal
from rules_core.ruleset import Ruleset
from sitekit.lanes import FILES, in_lane
from sitekit.next_page import next_page
from sitekit.pictures import ACCEPTED, uploaded
from sitekit.posts import number_in
from sitekit.visits import player, render_page, show_refusal

_REDRAWS = ("add_row", "remove_row", "show")  # Buttons that change the form, and save nothing.
_EXAMPLES: dict[str, Deployment] = {
    **{str(name): Deployment(layout=name) for name in LAYOUTS},
    **{str(name): Deployment(pattern=name) for name in PATTERNS},
    "": Deployment(),
}


@in_lane(FILES, "POST")
@login_required
@require_http_methods(["GET", "POST"])
def new_mission(request: HttpRequest) -> HttpResponse:
    """`like` names a mission to copy or fill in, and `from` its catalogue. `into` is the catalogue to save it in."""
    actor, game = player(request), selectors.game_with_id(request.GET.get("ruleset"), request.user)
    kept = list(selectors.catalogues_kept_by(actor, game.id))
    wanted = request.POST.get("into") or request.GET.get("into") or request.GET.get("from")
    catalogue = next((each for each in kept if str(each.pk) == wanted), kept[0] if kept else None)
    model = _model(request, game)
    if request.method == "GET" and model.unfilled and catalogue and len(kept) == 1:
        filled = catalogue.game.forces.missions().find(model.name)
        if filled and not filled.unfilled:
            return redirect("catalogues:edit_mission", catalogue.pk, Listed(filled, game.id).key)
    form = _form(request, game, model)
    title = f"Fill in {model.name}" if model.unfilled else "A new mission"
    page: dict[str, Any] = {"title": title, "kept": kept, "into": catalogue}
    if is_save(request):
        try:
            services.check_name(catalogue.game if catalogue else game, form.value)
        except Refusal as refusal:
            form.blame(FieldFlaw(("name",), refusal.message))
        if not form.faulty:
            with show_refusal(page):
                catalogue = services.add_mission(actor=actor, ruleset=game.id, catalogue=catalogue, mission=form.value)
                return _saved(request, catalogue, form.value)
    return _editor(request, form, page)


@in_lane(FILES, "POST")
@login_required
@require_http_methods(["GET", "POST"])
def edit_mission(request: HttpRequest, catalogue_id: UUID, mission_key: str) -> HttpResponse:
    """The form carries the version that it was opened at, `seen`, and the newest that it has been `told` of."""
    catalogue = catalogue_to_edit(catalogue_id, request.user)
    game, held = catalogue.game, selectors.mission_in(catalogue.game, mission_key)
    seen, told = (
        min(number_in(request.POST, name) or catalogue.version, catalogue.version) for name in ("seen", "told")
    )
    form = _form(request, game, held, name=held.name)
    page: dict[str, Any] = {"title": held.name, "listed": Listed(held, game.id, catalogue), "seen": seen, "told": told}
    if is_save(request) and not form.faulty:
        opened, known = (selectors.mission_as_of(catalogue, mission_key, version) or held for version in (seen, told))
        shown = MissionForm(typed_from(opened, game), game).value
        with show_refusal(page):
            services.change_mission(
                catalogue=catalogue, actor=player(request), shown=shown, typed=form.value, known=known
            )
            return _saved(request, catalogue, held)
        if isinstance(page["refusal"], services.ChangedMeanwhile):
            page |= {"told": catalogue.version, "theirs": selectors.mission_in(catalogue.game, mission_key)}
    return _editor(request, form, page)


@login_required
@require_safe
def preview(request: HttpRequest) -> HttpResponse:
    """The map as it is being typed or, for an `objective`, its heading in plain words."""
    game = selectors.game_with_id(request.GET.get("ruleset"))
    if row := request.GET.get("objective"):
        part = ObjectiveForm(ObjectiveForm.typed_in(request.GET, row, tidy=True), game)
        return render(request, "catalogues/missions/editor/heading.html", {"part": part})
    form = MissionForm(MissionForm.typed_in(request.GET, tidy=True), game)
    return render(request, "catalogues/missions/editor/preview.html", {"form": form})


def _model(request: HttpRequest, game: Ruleset[Any]) -> Mission:
    if not (key := request.GET.get("like")):
        return Mission(name="")
    if kept_in := request.GET.get("from"):
        try:
            game = catalogue_with_id(kept_in, ruleset=game.id).game
        except Refusal:
            raise Http404 from None
    model = selectors.mission_in(game, key)
    return model if model.unfilled else replace(model, name=f"{model.name[:113]} (copy)")


def is_save(request: HttpRequest) -> bool:
    return request.method == "POST" and not any(button in request.POST for button in _REDRAWS)


def _form(request: HttpRequest, game: Ruleset[Any], mission: Mission, **fixed: str) -> MissionForm:
    saving, bad_picture = is_save(request), None
    typed = MissionForm.typed_in(request.POST, tidy=saving) if request.method == "POST" else typed_from(mission, game)
    if "no_picture" in request.POST:
        typed["picture"] = ""
    if upload := uploaded(request, "upload"):  # Stored at once, since a form that comes back cannot keep its file.
        try:
            typed["picture"] = services.store_picture(owner=player(request), upload=upload, draft=True)
        except Refusal as refusal:
            bad_picture = refusal.message
    form = MissionForm(typed | fixed, game)
    if saving:
        form.check()
    else:
        form.hide_faults()
    if bad_picture:
        form.blame(FieldFlaw(("picture",), bad_picture))
    return form


def _saved(request: HttpRequest, catalogue: Catalogue, mission: Mission) -> HttpResponse:
    if onward := next_page(request):
        messages.success(request, f"{mission.name} is saved in {catalogue.name}.")
        return redirect(onward)
    messages.success(request, f"{mission.name} is saved in {catalogue.name}. To share it, send this page’s link.")
    return redirect(Listed(mission, catalogue.ruleset, catalogue).address)


def _editor(request: HttpRequest, form: MissionForm, page: dict[str, Any]) -> HttpResponse:
    if form.faulty and is_save(request):
        page["refusal"] = "The mission is not saved yet. Mend the fields marked below."
    page |= rows_shown(request, form)
    fold = page["open_row"].partition("-")[0]
    page |= {
        "form": form,
        "game": form.game,
        "open": form.faulty_folds | {fold, "deployment" if fold in ("markers", "zones") else fold},
        "layouts": [(choice, _EXAMPLES[choice.data["value"]]) for choice in form["layout"]],
        "patterns": [(choice, _EXAMPLES[choice.data["value"]]) for choice in form["pattern"]],
        "accepted": ACCEPTED,
    }
    return render_page(request, "catalogues/missions/editor/page.html", page)


def rows_shown(request: HttpRequest, form: Part) -> dict[str, Any]:
    """What the templates of a form's lists need, to draw them again after a button."""
    return {
        "open_row": "-".join(_touched(request, form).split("-")[:2]),
        "drawing": secrets.token_hex(4),  # Or a row that is swapped in open would be closed by the one it replaces.
    }


def _touched(request: HttpRequest, form: Part) -> str:
    """The row or list that a button acted on, which stays open. A new row takes the keyboard."""
    for rows in (rows for part in form.walk() for rows in part.rows.values()):
        if rows.name == request.POST.get("add_row"):
            row = rows.parts[-1]
            next(iter(row.fields.values())).widget.attrs["autofocus"] = True
            return str(row.prefix)
    return request.POST.get("remove_row", "").rpartition("-")[0] or request.POST.get("show", "")
