"""Showing a Titan or a legion: to its owner, and to whoever has its link."""

import re
from itertools import groupby
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from legions.forces import selectors
from legions.models import Legion, Titan
from legions.showcase import pages
from legions.showcase.chapters import ShownChapter
from legions.showcase.colours import Colours
from legions.showcase.drawings import draw, sketchbook
from legions.showcase.models import Picture
from legions.showcase.viewpoints import as_owner, by_legion_link, by_link, link_to
from sitekit.pictures import served

A_WEEK = 7 * 24 * 60 * 60


@login_required
@require_safe
def titan(request: HttpRequest, legion_id: UUID, tag: str) -> HttpResponse:
    viewpoint = as_owner(request.user, legion_id)
    titan = viewpoint.titan(tag)
    context = _titan_context(pages.titan_page(viewpoint, titan)) | sharing_context(request, viewpoint.legion, titan)
    context |= {"own": viewpoint.legion, "forces": selectors.forces_fielding(titan)}
    return render(request, "legions/showcase/titan.html", context)


@never_cache
@require_safe
def shared_titan(request: HttpRequest, link: str, tag: str) -> HttpResponse:
    viewpoint = by_link(request.user, link)
    page = pages.titan_page(viewpoint, viewpoint.titan(tag))
    preview = None if page.portrait.drawn else request.build_absolute_uri(page.portrait.url)
    return render(request, "legions/showcase/titan.html", _titan_context(page) | {"preview": preview})


@never_cache
@require_safe
def shared_legion(request: HttpRequest, link: str) -> HttpResponse:
    legion, page = pages.part_of_legion(by_legion_link(request.user, link), request.GET.get("page"))
    return render(request, "legions/showcase/legion.html", {"legion": legion, "page": page})


@login_required
@require_safe
def picture(request: HttpRequest, legion_id: UUID, tag: str) -> HttpResponse:
    return served(request, get_object_or_404(Picture, titan=as_owner(request.user, legion_id).titan(tag)).jpeg)


@require_safe
def shared_picture(request: HttpRequest, link: str, tag: str) -> HttpResponse:
    return served(request, get_object_or_404(Picture, titan=by_link(request.user, link).titan(tag)).jpeg)


@require_safe
def drawing(request: HttpRequest, figure: str, colours: str) -> HttpResponse:
    found = next((each for each in sketchbook().figures if each.id == figure), None)
    if found is None or not re.fullmatch(r"[0-9a-f]{6}(-[0-9a-f]{6}){2}", colours):
        raise Http404
    image = draw(found, Colours(*(f"#{colour}" for colour in colours.split("-"))))
    return HttpResponse(image, content_type="image/svg+xml", headers={"Cache-Control": f"public, max-age={A_WEEK}"})


def sharing_context(request: HttpRequest, legion: Legion, titan: Titan | None = None) -> dict[str, Any]:
    link = link_to(legion, titan)
    return {
        "link": request.build_absolute_uri(link.get_absolute_url()) if link else None,
        "legion_is_shared": bool(titan and link_to(legion)),
    }


def _titan_context(page: pages.TitanPage) -> dict[str, Any]:
    """The latest chapter is first. One-off battles that follow one another share a heading."""
    sections: list[list[ShownChapter]] = []
    for kind, run in groupby(reversed(page.chapters), key=lambda chapter: chapter.kind):
        chapters = list(run)
        sections += [chapters] if kind == "battle" else [[chapter] for chapter in chapters]
    return {"titan": page, "sections": sections, "serving": any(chapter.serving for chapter in page.chapters)}
