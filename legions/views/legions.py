"""Legions, their Titans and crews."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from legions import selectors, services
from legions.forms import NewLegionForm, NewTitanForm, RenameLegionForm, TitanForm
from legions.models import Legion
from legions.views.onward import onward
from rules_core.refusal import Refusal
from sitekit.visits import player, posted, status_of


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def legion_list(request: HttpRequest) -> HttpResponse:
    form = NewLegionForm(posted(request))
    if form.is_valid():
        legion = services.create_legion(owner=player(request), **form.cleaned_data)
        return redirect(onward(request) or legion)
    context = {"legions": selectors.legions_of(request.user), "form": form}
    return render(request, "legions/legions.html", context, status=status_of(form))


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def legion_page(request: HttpRequest, legion_id: UUID) -> HttpResponse:
    legion = get_object_or_404(selectors.legions_of(request.user), pk=legion_id)
    form = NewTitanForm(posted(request), legion=legion)
    if form.is_valid():
        titan = services.add_titan(legion=legion, **form.cleaned_data)
        messages.success(request, f"{titan.name} has joined the legion.")
        return redirect(legion)
    return _show_legion(request, legion, titan_form=form)


@login_required
@require_POST
def rename_legion(request: HttpRequest, legion_id: UUID) -> HttpResponse:
    legion = get_object_or_404(selectors.legions_of(request.user), pk=legion_id)
    form = RenameLegionForm(request.POST, prefix="legion")
    if form.is_valid():
        return redirect(services.rename_legion(legion=legion, name=form.cleaned_data["name"]))
    return _show_legion(request, legion, name_form=form)


def _show_legion(
    request: HttpRequest,
    legion: Legion,
    titan_form: NewTitanForm | None = None,
    name_form: RenameLegionForm | None = None,
) -> HttpResponse:
    titan_form = titan_form or NewTitanForm(legion=legion)
    name_form = name_form or RenameLegionForm(initial={"name": legion.name}, prefix="legion")
    context = {
        "legion": legion,
        "titans": selectors.titans_of(legion),
        "forces": selectors.forces_of(request.user).filter(legion=legion),
        "titan_form": titan_form,
        "name_form": name_form,
    }
    return render(request, "legions/legion.html", context, status=status_of(titan_form, name_form))


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def titan_page(request: HttpRequest, legion_id: UUID, tag: str) -> HttpResponse:
    legion = get_object_or_404(selectors.legions_of(request.user), pk=legion_id)
    titan = get_object_or_404(selectors.titans_of(legion), tag=tag)
    crew = titan.crew
    initial = {"name": titan.name, "princeps": crew.princeps, "experience": crew.experience, "retired": titan.retired}
    form = TitanForm(posted(request), initial=initial | {"honours": "\n".join(crew.honours)})
    if form.is_valid():
        typed = form.cleaned_data
        try:
            services.update_titan(
                titan=titan, name=typed["name"], princeps=typed["princeps"], crew=form.crew(), retired=typed["retired"]
            )
        except Refusal as refusal:
            form.add_error("honours" if refusal.code == "unknown_honour" else None, refusal.message)
        else:
            messages.success(request, f"Saved {typed['name']}.")
            return redirect(legion)
    context = {"legion": legion, "titan": titan, "form": form, "forces": selectors.forces_fielding(titan)}
    return render(request, "legions/titan.html", context, status=status_of(form))
