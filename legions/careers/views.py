"""Freeing a crew from its campaign."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from legions.careers import services
from legions.next_page import next_page
from legions.titans.selectors import own_titan


@login_required
@require_POST
def release(request: HttpRequest, legion_id: UUID, tag: str) -> HttpResponse:
    titan = own_titan(request.user, legion_id, tag)
    services.release(titan=titan)
    messages.success(request, f"{titan.name} is free for other games, and keeps all that it has earned.")
    return redirect(next_page(request) or titan)
