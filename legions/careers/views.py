"""Taking an honour that is due, and freeing a crew from its campaign."""

import json
import secrets
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from legions.careers import services
from legions.careers.paperwork import Paperwork
from legions.careers.reading import Life, life_of
from legions.models import Titan
from legions.selectors import own_titan
from legions.views.onward import onward
from rules_core.refusal import Refusal
from sitekit.fields import refilled


@login_required
@require_http_methods(["GET", "POST"])
def honours(request: HttpRequest, legion_id: UUID, tag: str) -> HttpResponse:
    titan, refusal = own_titan(request.user, legion_id, tag), None
    services.bring_up_to_date([titan.legion.owner_id])
    life = life_of(titan)
    if life.due_at:
        return redirect(life.due_at)
    try:
        life = services.ready_for_honours(titan)
        if request.method == "POST":
            return _settle(request, titan)
    except Refusal as refused:
        refusal = refused
    paperwork = _paperwork(life)
    fields = paperwork.fields if life.fold.veteran.berth else []
    context = {
        "titan": titan,
        "life": life,
        "fields": [refilled(field, request.POST) if request.POST else field for field in fields],
        "narrowing": json.dumps(paperwork.narrowing if fields else []),
        "rollable": bool(fields) and paperwork.rollable,
        "key": secrets.token_hex(),
        "refusal": refusal,
    }
    return render(request, "legions/honours.html", context, status=400 if refusal and request.POST else 200)


@login_required
@require_POST
def release(request: HttpRequest, legion_id: UUID, tag: str) -> HttpResponse:
    titan = own_titan(request.user, legion_id, tag)
    services.release(titan=titan)
    messages.success(request, f"{titan.name} is free for other games, and keeps all that it has earned.")
    return redirect(onward(request) or titan)


def _paperwork(life: Life) -> Paperwork:
    return Paperwork(life.fold.barracks, life.fold.veteran)


def _settle(request: HttpRequest, titan: Titan) -> HttpResponse:
    services.choose_honours(
        titan=titan,
        compose=lambda life, first: _paperwork(life).events(request.POST, first),
        key=request.POST.get("key"),
    )
    if "roll" in request.POST:
        services.roll_for_honours(titan=titan)
    return redirect(request.get_full_path() if life_of(titan).due else onward(request) or titan)
