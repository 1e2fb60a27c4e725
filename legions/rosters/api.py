"""Reading a roster under /api/v1/."""

from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from catalogues.selectors import catalogue_with_id
from legions.forces.shapes import RosterText
from legions.rosters.json_files import read_json
from legions.rosters.previews import RosterPreview, bytes_of, preview_of
from rules_core.documents import convert
from rules_core.rosters import Answers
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
        description="Stores nothing. To settle its `questions`, send the list again with `answers`. "
        "To keep the result, send its `force`, or that of `with_unknown`, and its `catalogue` to /forces/.",
    )
    def post(self, request: Request) -> Response:
        chosen = request.query_params.get("catalogue")
        catalogue = catalogue_with_id(chosen) if chosen else None
        if file := request.FILES.get("file"):
            answers = convert(read_json(request.POST.get("answers") or "{}"), Answers, "The answers")
            return Response(preview_of(bytes_of(file), catalogue, answers, own_catalogue=True))
        body = read_body(request, RosterText, holds_a_file=True)
        return Response(preview_of(bytes_of(body.text), catalogue, body.answers, own_catalogue=True))
