"""Forces. Only the owner changes one; a shared force can be read and cloned by anyone who has its id."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from msgspec import UNSET
from rest_framework.exceptions import ParseError
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from catalogues.selectors import catalogue_with_id
from legions.forces import selectors, services
from legions.forces.shapes import (
    ForceDetail,
    ForceRow,
    ForceSettings,
    NewForce,
    RosterText,
    WholeForce,
    force_detail,
    force_row,
)
from legions.models import Force
from legions.titans.selectors import own_legion
from rules_core.direction import isolated
from sitekit.api import Conflict, Page, paged, query_number, read_body
from sitekit.schema import IDEMPOTENCY_KEY, describe, number_parameter
from sitekit.visits import player, request_key

SEEN = number_parameter("seen", "The version that this change is meant for. 409 if the force has moved on.", least=0)
_ARCHIVED = OpenApiParameter("archived", bool, description="List the archived forces instead.")


class ForceList(APIView):
    @describe("Your forces", gives=Page[ForceRow], parameters=[_ARCHIVED])
    def get(self, request: Request) -> Response:
        typed = request.query_params.get("archived", "false").lower()
        if typed not in ("true", "false", "1", "0"):
            raise ParseError("`archived` must be true or false.", "invalid")
        return Response(paged(request, selectors.forces_of(request.user, archived=typed in ("true", "1")), force_row))

    @describe("Form a force", takes=NewForce, gives=ForceDetail, status=201)
    def post(self, request: Request) -> Response:
        body = read_body(request, NewForce)
        legion = own_legion(request.user, body.legion) if body.legion else None
        force = services.create_force(
            owner=player(request),
            document=body.force,
            legion=legion,
            catalogue=catalogue_with_id(body.catalogue) if body.catalogue else None,
        )
        return Response(force_detail(force), status=201)


class OneForce(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @describe("A force, with its points and faults", gives=ForceDetail)
    def get(self, request: Request, force_id: UUID) -> Response:
        force = selectors.visible_force(request.user, force_id)
        return Response(force_detail(force, own=force.owner_id == request.user.pk))

    @describe("Replace the list", takes=WholeForce, gives=ForceDetail, parameters=[IDEMPOTENCY_KEY, SEEN])
    def put(self, request: Request, force_id: UUID) -> Response:
        force = selectors.own_force(request.user, force_id)
        return change_force(request, services.replace_force, force=force, document=read_body(request, WholeForce).force)

    @describe("Share or archive a force, or choose its catalogue", takes=ForceSettings, gives=ForceDetail)
    def patch(self, request: Request, force_id: UUID) -> Response:
        force, body = selectors.own_force(request.user, force_id), read_body(request, ForceSettings)
        if body.catalogue is not UNSET:
            force = services.choose_catalogue(
                force=force, catalogue=catalogue_with_id(body.catalogue) if body.catalogue else None
            )
        return Response(force_detail(services.set_visibility(force=force, shared=body.shared, archived=body.archived)))

    @describe("Delete a force and its history. Its Titans stay")
    def delete(self, request: Request, force_id: UUID) -> Response:
        services.delete_force(force=selectors.own_force(request.user, force_id))
        return Response(status=204)


class Clone(APIView):
    @describe("Copy your own or a shared force", gives=ForceDetail, status=201)
    def post(self, request: Request, force_id: UUID) -> Response:
        force = selectors.visible_force(request.user, force_id)
        return Response(force_detail(services.clone_force(force=force, owner=player(request))), status=201)


def change_force(request: Request, service: Callable[..., Force], **arguments: Any) -> Response:
    """Calls a service that takes a key and a version. A change meant for an older version gets a 409."""
    try:
        force = service(key=request_key(request), seen=query_number(request, "seen"), **arguments)
    except services.Stale as stale:
        raise Conflict(stale.message) from None
    return Response(force_detail(force))


class ForceText(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @describe("The force as text for a chat, which imports again", gives=RosterText)
    def get(self, request: Request, force_id: UUID) -> Response:
        force = selectors.visible_force(request.user, force_id)
        text = force.game.forces.as_text(selectors.document_seen_by(force, request.user))
        return Response(RosterText(isolated(text)))
