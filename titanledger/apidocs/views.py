"""Serves the document and its reference, and points a wrong address to them.

The reference is drawn here because Swagger UI fails the site's accessibility checks, and Redoc cannot start without
inline styles, which the content security policy forbids.
"""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import resolve
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from sitekit.api import MAX_PAGE_SIZE, PAGE_SIZE
from titanledger.apidocs.document import openapi_document
from titanledger.apidocs.routes import routes_in
from titanledger.apidocs.shapes import shape_of


class Schema(SpectacularJSONAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return Response(openapi_document())


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    """The list of routes, or with `?route=` or `?shape=` one of those."""
    document, site = openapi_document(), request.build_absolute_uri("/").rstrip("/")
    routes, named = routes_in(document), document["components"]["schemas"]
    match request.GET.dict():
        case {"route": name} if name in routes:
            return render(request, "api/route.html", {"route": routes[name], "curl": routes[name].curl(site)})
        case {"shape": name} if name in named:
            return render(request, "api/shape.html", {"shape": shape_of({"$ref": name}, named)})
        case {"route": _} | {"shape": _}:
            raise Http404
    topics = {
        tag["name"]: [route for route in routes.values() if tag["name"] in route.operation["tags"]]
        for tag in document["tags"]
    }
    context = {"topics": topics, "site": site, "page_size": PAGE_SIZE, "largest_page": MAX_PAGE_SIZE}
    return render(request, "api/index.html", context)


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    with_slash = f"{request.path_info}/"
    if resolve(with_slash).func is not no_such_route:
        # 308 keeps the method and the body, which Django's own redirect would lose.
        return HttpResponse(status=308, headers={"Location": request.get_full_path(force_append_slash=True)})
    return JsonResponse({"code": "not_found", "message": "There is no such route. See /api/v1/docs/."}, status=404)
