"""Reading a roster under /api/v1/."""

from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from catalogues.selectors import catalogue_with_id
from legions.forces.shapes import RosterText
from legions.rosters.previews import RosterPreview, preview_text, preview_upload
from sitekit.api import read_body
from sitekit.lanes import FILES, in_lane
from sitekit.schema import describe, schema_for, upload_of

_CATALOGUE = OpenApiParameter("catalogue", UUID, description="Read and price it with a club’s catalogue.")


@in_lane(FILES, "POST")
class PreviewRoster(APIView):
    @describe(
        "Read a roster",
        takes={"application/json": schema_for(RosterText)} | upload_of("file"),
        gives=RosterPreview,
        parameters=[_CATALOGUE],
        description="Stores nothing. To keep the result, send its `force`, or that of `with_unknown`, to /forces/.",
    )
    def post(self, request: Request) -> Response:
        chosen = request.query_params.get("catalogue")
        catalogue = catalogue_with_id(chosen) if chosen else None
        if file := request.FILES.get("file"):
            return Response(preview_upload(file, catalogue))
        return Response(preview_text(read_body(request, RosterText, holds_a_file=True).text, catalogue))
