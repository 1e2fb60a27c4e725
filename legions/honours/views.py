"""The page on which an owner takes the honours that are due."""

import json
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from legions.careers import services
from legions.careers.lives import Life, life_of
from legions.honours.paperwork import Paperwork
from legions.honours.services import choose_honours, ready_for_honours, roll_for_honours
from legions.models import Titan
from legions.titans.selectors import own_titan
from rules_core.refusal import Refusal
from sitekit.fields import refilled
from sitekit.next_page import next_page
from sitekit.visits import request_key


@login_required
@require_http_methods(["GET", "POST"])
def honours(request: HttpRequest, legion_id: UUID, tag: str) -> HttpResponse:
    titan, refusal = own_titan(request.user, legion_id, tag), None
    services.bring_up_to_date([titan.legion.owner_id])
    life = life_of(titan)
    if life.due_at:
        return redirect(life.due_at)
    try:
        life = ready_for_honours(titan)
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
        "refusal": refusal,
    }
    return render(request, "legions/honours/honours.html", context, status=400 if refusal and request.POST else 200)


def _paperwork(life: Life) -> Paperwork:
    return Paperwork(life.fold.barracks, life.fold.veteran)


def _settle(request: HttpRequest, titan: Titan) -> HttpResponse:
    choose_honours(
        titan=titan,
        compose=lambda life, first: _paperwork(life).events(request.POST, first),
        key=request_key(request),
    )
    if "roll" in request.POST:
        roll_for_honours(titan=titan)
    return redirect(request.get_full_path() if life_of(titan).due else next_page(request) or titan)
