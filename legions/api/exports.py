"""A force in the forms that leave the site. Whoever may see the force may take them."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from legions import selectors
from legions.api.shapes import RosterText
from legions.printing import Printout, printout
from sitekit.schema import schema_for

_UNIT = OpenApiParameter("unit", str, many=True, description="The id of a unit to print. By default, all of them.")


class ChatText(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(summary="The force as text for a chat, which imports again", responses=schema_for(RosterText))
    def get(self, request: Request, force_id: UUID) -> Response:
        force = get_object_or_404(selectors.forces_visible_to(request.user), pk=force_id)
        return Response(RosterText(force.game.forces.as_text(selectors.document_seen_by(force, request.user))))


class Terminals(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(summary="What the printed terminals show", parameters=[_UNIT], responses=schema_for(Printout))
    def get(self, request: Request, force_id: UUID) -> Response:
        force = get_object_or_404(selectors.forces_visible_to(request.user), pk=force_id)
        only = request.query_params.getlist("unit") or None
        return Response(printout(force.game, selectors.marching_document(force), only=only, catalogue=force.catalogue))
