"""Reading a roster under /api/v1/."""

from uuid import UUID

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from catalogues.selectors import catalogue_with_id
from legions.forces.shapes import (
    RosterText,
)
from legions.rosters.previews import RosterPreview, preview_text, preview_upload
from sitekit.api import read_body
from sitekit.schema import schema_for

_CATALOGUE = OpenApiParameter("catalogue", UUID, description="Read and price it with a club’s catalogue.")


_UPLOAD = {"type": "object", "properties": {"file": {"type": "string", "format": "binary"}}, "required": ["file"]}


class PreviewRoster(APIView):
    @extend_schema(
        summary="Read a roster",
        description="Stores nothing. To keep the result, send its `force`, or that of `with_unknown`, to /forces/.",
        parameters=[_CATALOGUE],
        request={"application/json": schema_for(RosterText), "multipart/form-data": _UPLOAD},
        responses=schema_for(RosterPreview),
    )
    def post(self, request: Request) -> Response:
        chosen = request.query_params.get("catalogue")
        catalogue = catalogue_with_id(chosen) if chosen else None
        if file := request.FILES.get("file"):
            return Response(preview_upload(file, catalogue))
        return Response(preview_text(read_body(request, RosterText).text, catalogue))
