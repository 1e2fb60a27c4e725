"""The builder and a force's history under /api/v1/."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from msgspec.structs import replace
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from legions.forces import history, selectors, services
from legions.forces.api import DETAIL, SEEN, change_force
from legions.forces.shapes import Restoration, force_detail
from rules_core.documents import Json
from rules_core.forces import Panel
from sitekit.api import PAGE_PARAMETERS, Page, paged, read_body
from sitekit.schema import IDEMPOTENCY_KEY, schema_for
from sitekit.visits import request_key


class Layout(APIView):
    @extend_schema(summary="The builder: every field and button on offer", responses=schema_for(Panel))
    def get(self, request: Request, force_id: UUID) -> Response:
        return Response(selectors.layout_of(selectors.own_force(request.user, force_id)))


class Edits(APIView):
    @extend_schema(
        summary="Make one change",
        description='The body is a button\'s `sends`, or `{"at": panel key, "set": field name, "value": ...}`.',
        parameters=[IDEMPOTENCY_KEY, SEEN],
        request=schema_for(Json),
        responses=DETAIL,
    )
    def post(self, request: Request, force_id: UUID) -> Response:
        return change_force(
            request,
            services.edit_force,
            force=selectors.own_force(request.user, force_id),
            edit=read_body(request, Json),
        )


class Undo(APIView):
    @extend_schema(
        summary="Undo the last change that stands", parameters=[IDEMPOTENCY_KEY, SEEN], request=None, responses=DETAIL
    )
    def post(self, request: Request, force_id: UUID) -> Response:
        return change_force(request, services.undo_change, force=selectors.own_force(request.user, force_id))


class Restore(APIView):
    @extend_schema(
        summary="Go back to a version", parameters=[IDEMPOTENCY_KEY], request=schema_for(Restoration), responses=DETAIL
    )
    def post(self, request: Request, force_id: UUID) -> Response:
        force, version = selectors.own_force(request.user, force_id), read_body(request, Restoration).version
        return Response(force_detail(services.restore_force(force=force, version=version, key=request_key(request))))


class ForceVersions(APIView):
    @extend_schema(
        summary="The changes, newest first",
        parameters=PAGE_PARAMETERS,
        responses=schema_for(Page[history.ForceVersion]),
    )
    def get(self, request: Request, force_id: UUID) -> Response:
        force = selectors.own_force(request.user, force_id)
        page = paged(request, history.versions(force), int)
        return Response(replace(page, results=history.changes(force, page.results)))
