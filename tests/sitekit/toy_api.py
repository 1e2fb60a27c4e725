"""A few routes that use each of the API's conventions."""

import msgspec
from django.http import Http404
from django.urls import path
from rest_framework.response import Response
from rest_framework.views import APIView

from rules_core.refusal import Refusal
from sitekit.api import Conflict, Page, paged, read_body
from sitekit.schema import describe
from titanledger.apidocs.views import Schema


class Fire(msgspec.Struct, tag="fire", forbid_unknown_fields=True):
    dice: list[int]
    target: str = ""


class Halt(msgspec.Struct, tag="halt"):
    why: str


FAULTS = {
    "refused": Refusal("shut_down", "It is shut down.", source="Shutdown", overridable=True),
    "stale": Conflict("Someone got there first."),
    "absent": Http404(),
}


class Orders(APIView):
    @describe(gives=Page[Fire])
    def get(self, request):
        return Response(paged(request, range(5), lambda face: Fire([face])))

    @describe(takes=Fire | Halt, gives=Fire | Halt, status=201)
    def post(self, request):
        order = read_body(request, Fire | Halt)
        if isinstance(order, Halt):
            raise FAULTS[order.why]
        return Response(order, status=201)

    @describe(takes=Halt)
    def patch(self, request):
        return Response(status=204)


urlpatterns = [path("api/v1/orders/", Orders.as_view()), path("api/v1/schema/", Schema.as_view())]
