"""The builder and a force's history under /api/v1/."""

from uuid import UUID

from msgspec.structs import replace
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from legions.forces import history, selectors, services
from legions.forces.api import SEEN, change_force
from legions.forces.shapes import ForceDetail, Restoration, force_detail
from rules_core.documents import Json
from rules_core.forces import Panel
from sitekit.api import Page, paged, read_body
from sitekit.schema import IDEMPOTENCY_KEY, describe
from sitekit.visits import request_key


class Layout(APIView):
    @describe("The builder: every field and button on offer", gives=Panel)
    def get(self, request: Request, force_id: UUID) -> Response:
        return Response(selectors.layout_of(selectors.own_force(request.user, force_id)))


class Edits(APIView):
    @describe(
        "Make one change",
        takes=Json,
        gives=ForceDetail,
        parameters=[IDEMPOTENCY_KEY, SEEN],
        description='The body is a button\'s `sends`, or `{"at": panel key, "set": field name, "value": ...}`.',
    )
    def post(self, request: Request, force_id: UUID) -> Response:
        return change_force(
            request,
            services.edit_force,
            force=selectors.own_force(request.user, force_id),
            edit=read_body(request, Json),
        )


class Undo(APIView):
    @describe("Undo the last change that stands", gives=ForceDetail, parameters=[IDEMPOTENCY_KEY, SEEN])
    def post(self, request: Request, force_id: UUID) -> Response:
        return change_force(request, services.undo_change, force=selectors.own_force(request.user, force_id))


class Restore(APIView):
    @describe("Go back to a version", takes=Restoration, gives=ForceDetail, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, force_id: UUID) -> Response:
        force, version = selectors.own_force(request.user, force_id), read_body(request, Restoration).version
        return Response(force_detail(services.restore_force(force=force, version=version, key=request_key(request))))


class ForceVersions(APIView):
    @describe("The changes, newest first", gives=Page[history.ForceVersion])
    def get(self, request: Request, force_id: UUID) -> Response:
        force = selectors.own_force(request.user, force_id)
        page = paged(request, history.versions(force), int)
        return Response(replace(page, results=history.changes(force, page.results)))
