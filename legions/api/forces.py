"""Forces. Only the owner changes one; a shared force can be read and cloned by anyone who has its id."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import UNSET
from msgspec.structs import replace
from rest_framework.exceptions import ParseError
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from catalogues.models import Catalogue
from catalogues.selectors import catalogue_with_id
from legions import history, selectors, services
from legions.api.legions import own_legion
from legions.api.shapes import (
    ForceChange,
    ForceDetail,
    ForceRow,
    NewForce,
    Restoration,
    RosterText,
    WholeForce,
    force_detail,
    force_row,
)
from legions.models import Force
from legions.previews import Preview, preview_roster, preview_upload
from rules_core.documents import Json
from rules_core.forces import Panel
from sitekit.api import PAGE_PARAMETERS, Conflict, Page, paged, query_number, read_body
from sitekit.schema import IDEMPOTENCY_KEY, number_parameter, schema_for
from sitekit.visits import player

_DETAIL = schema_for(ForceDetail)
_SEEN = number_parameter("seen", "The version that this change is meant for. 409 if the force has moved on.", least=0)
_ARCHIVED = OpenApiParameter("archived", bool, description="List the archived forces instead.")
_CATALOGUE = OpenApiParameter("catalogue", UUID, description="Read and price it with a club’s catalogue.")
_UPLOAD = {"type": "object", "properties": {"file": {"type": "string", "format": "binary"}}, "required": ["file"]}


class Forces(APIView):
    @extend_schema(
        summary="Your forces", parameters=[*PAGE_PARAMETERS, _ARCHIVED], responses=schema_for(Page[ForceRow])
    )
    def get(self, request: Request) -> Response:
        typed = request.query_params.get("archived", "false").lower()
        if typed not in ("true", "false", "1", "0"):
            raise ParseError("`archived` must be true or false.", "invalid")
        return Response(paged(request, selectors.forces_of(request.user, archived=typed in ("true", "1")), force_row))

    @extend_schema(summary="Form a force", request=schema_for(NewForce), responses={201: _DETAIL})
    def post(self, request: Request) -> Response:
        body = read_body(request, NewForce)
        legion = own_legion(request, body.legion) if body.legion else None
        force = services.create_force(
            owner=player(request), document=body.force, legion=legion, catalogue=_catalogue(body.catalogue)
        )
        return Response(force_detail(force), status=201)


class OneForce(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(summary="A force, with its points and faults", responses=_DETAIL)
    def get(self, request: Request, force_id: UUID) -> Response:
        force = get_object_or_404(selectors.forces_visible_to(request.user), pk=force_id)
        return Response(force_detail(force, own=force.owner_id == request.user.pk))

    @extend_schema(
        summary="Replace the list",
        parameters=[IDEMPOTENCY_KEY, _SEEN],
        request=schema_for(WholeForce),
        responses=_DETAIL,
    )
    def put(self, request: Request, force_id: UUID) -> Response:
        force = _own_force(request, force_id)
        return _changed(request, services.replace_force, force=force, document=read_body(request, WholeForce).force)

    @extend_schema(
        summary="Share or archive a force, or choose its catalogue", request=schema_for(ForceChange), responses=_DETAIL
    )
    def patch(self, request: Request, force_id: UUID) -> Response:
        force, body = _own_force(request, force_id), read_body(request, ForceChange)
        if body.catalogue is not UNSET:
            force = services.choose_catalogue(force=force, catalogue=_catalogue(body.catalogue))
        return Response(force_detail(services.set_visibility(force=force, shared=body.shared, archived=body.archived)))


class Layout(APIView):
    @extend_schema(summary="The builder: every field and button on offer", responses=schema_for(Panel))
    def get(self, request: Request, force_id: UUID) -> Response:
        return Response(selectors.layout_of(_own_force(request, force_id)))


class Edits(APIView):
    @extend_schema(
        summary="Make one change",
        description='The body is a button\'s `sends`, or `{"at": panel key, "set": field name, "value": ...}`.',
        parameters=[IDEMPOTENCY_KEY, _SEEN],
        request=schema_for(Json),
        responses=_DETAIL,
    )
    def post(self, request: Request, force_id: UUID) -> Response:
        return _changed(
            request, services.edit_force, force=_own_force(request, force_id), edit=read_body(request, Json)
        )


class Undo(APIView):
    @extend_schema(
        summary="Undo the last change that stands", parameters=[IDEMPOTENCY_KEY, _SEEN], request=None, responses=_DETAIL
    )
    def post(self, request: Request, force_id: UUID) -> Response:
        return _changed(request, services.undo_change, force=_own_force(request, force_id))


class Restore(APIView):
    @extend_schema(
        summary="Go back to a version", parameters=[IDEMPOTENCY_KEY], request=schema_for(Restoration), responses=_DETAIL
    )
    def post(self, request: Request, force_id: UUID) -> Response:
        force, version = _own_force(request, force_id), read_body(request, Restoration).version
        key = request.headers.get("Idempotency-Key")
        return Response(force_detail(services.restore_force(force=force, version=version, key=key)))


class History(APIView):
    @extend_schema(
        summary="The changes, newest first", parameters=PAGE_PARAMETERS, responses=schema_for(Page[history.Change])
    )
    def get(self, request: Request, force_id: UUID) -> Response:
        force = _own_force(request, force_id)
        page = paged(request, history.versions(force), int)
        return Response(replace(page, results=history.changes(force, page.results)))


class Clone(APIView):
    @extend_schema(summary="Copy your own or a shared force", request=None, responses={201: _DETAIL})
    def post(self, request: Request, force_id: UUID) -> Response:
        force = get_object_or_404(selectors.forces_visible_to(request.user), pk=force_id)
        return Response(force_detail(services.clone_force(force=force, owner=player(request))), status=201)


class RosterPreview(APIView):
    @extend_schema(
        summary="Read a roster",
        description="Stores nothing. To keep the result, send its `force`, or that of `with_unknown`, to /forces/.",
        parameters=[_CATALOGUE],
        request={"application/json": schema_for(RosterText), "multipart/form-data": _UPLOAD},
        responses=schema_for(Preview),
    )
    def post(self, request: Request) -> Response:
        catalogue = _catalogue(request.query_params.get("catalogue"))
        if file := request.FILES.get("file"):
            return Response(preview_upload(file, catalogue))
        return Response(preview_roster(read_body(request, RosterText).text.encode(), catalogue))


def _catalogue(given: UUID | str | None) -> Catalogue | None:
    """Anyone who has a catalogue's id may use it."""
    return catalogue_with_id(given) if given else None


def _own_force(request: Request, force_id: UUID) -> Force:
    return get_object_or_404(selectors.forces_owned_by(request.user), pk=force_id)


def _changed(request: Request, service: Callable[..., Force], **arguments: Any) -> Response:
    try:
        force = service(key=request.headers.get("Idempotency-Key"), seen=query_number(request, "seen"), **arguments)
    except services.Stale as stale:
        raise Conflict(stale.message) from None
    return Response(force_detail(force))
