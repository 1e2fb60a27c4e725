"""Forces. Only the owner changes one; a shared force can be read and cloned by anyone who has its id."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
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
from sitekit.api import PAGE_PARAMETERS, Conflict, Page, paged, query_number, read_body
from sitekit.schema import IDEMPOTENCY_KEY, number_parameter, schema_for
from sitekit.visits import player, request_key

DETAIL = schema_for(ForceDetail)
SEEN = number_parameter("seen", "The version that this change is meant for. 409 if the force has moved on.", least=0)
_ARCHIVED = OpenApiParameter("archived", bool, description="List the archived forces instead.")


class ForceList(APIView):
    @extend_schema(
        summary="Your forces", parameters=[*PAGE_PARAMETERS, _ARCHIVED], responses=schema_for(Page[ForceRow])
    )
    def get(self, request: Request) -> Response:
        typed = request.query_params.get("archived", "false").lower()
        if typed not in ("true", "false", "1", "0"):
            raise ParseError("`archived` must be true or false.", "invalid")
        return Response(paged(request, selectors.forces_of(request.user, archived=typed in ("true", "1")), force_row))

    @extend_schema(summary="Form a force", request=schema_for(NewForce), responses={201: DETAIL})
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

    @extend_schema(summary="A force, with its points and faults", responses=DETAIL)
    def get(self, request: Request, force_id: UUID) -> Response:
        force = selectors.visible_force(request.user, force_id)
        return Response(force_detail(force, own=force.owner_id == request.user.pk))

    @extend_schema(
        summary="Replace the list",
        parameters=[IDEMPOTENCY_KEY, SEEN],
        request=schema_for(WholeForce),
        responses=DETAIL,
    )
    def put(self, request: Request, force_id: UUID) -> Response:
        force = selectors.own_force(request.user, force_id)
        return change_force(request, services.replace_force, force=force, document=read_body(request, WholeForce).force)

    @extend_schema(
        summary="Share or archive a force, or choose its catalogue", request=schema_for(ForceSettings), responses=DETAIL
    )
    def patch(self, request: Request, force_id: UUID) -> Response:
        force, body = selectors.own_force(request.user, force_id), read_body(request, ForceSettings)
        if body.catalogue is not UNSET:
            force = services.choose_catalogue(
                force=force, catalogue=catalogue_with_id(body.catalogue) if body.catalogue else None
            )
        return Response(force_detail(services.set_visibility(force=force, shared=body.shared, archived=body.archived)))


class Clone(APIView):
    @extend_schema(summary="Copy your own or a shared force", request=None, responses={201: DETAIL})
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

    @extend_schema(summary="The force as text for a chat, which imports again", responses=schema_for(RosterText))
    def get(self, request: Request, force_id: UUID) -> Response:
        force = selectors.visible_force(request.user, force_id)
        return Response(RosterText(force.game.forces.as_text(selectors.document_seen_by(force, request.user))))
