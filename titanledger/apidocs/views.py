"""Serves the document and its reference page, and points a wrong address to them."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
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


class Schema(SpectacularJSONAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return Response(openapi_document())


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "api.html", {"page_size": PAGE_SIZE, "largest_page": MAX_PAGE_SIZE})


@csrf_exempt
def no_such_route(request: HttpRequest) -> HttpResponse:
    with_slash = f"{request.path_info}/"
    if resolve(with_slash).func is not no_such_route:
        # 308 keeps the method and the body, which Django's own redirect would lose.
        return HttpResponse(status=308, headers={"Location": request.get_full_path(force_append_slash=True)})
    return JsonResponse({"code": "not_found", "message": "There is no such route. See /api/v1/docs/."}, status=404)
