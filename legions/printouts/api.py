"""A force's printout under /api/v1/. Whoever may see the force may have it."""

from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from legions.forces import selectors
from legions.printouts.printout import Printout, printout
from sitekit.lanes import FILES, in_lane
from sitekit.schema import describe

_UNIT = OpenApiParameter("unit", str, many=True, description="The id of a unit to print. By default, all of them.")


@in_lane(FILES)
class Terminals(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @describe("What the printed terminals show", gives=Printout, parameters=[_UNIT])
    def get(self, request: Request, force_id: UUID) -> Response:
        force = selectors.visible_force(request.user, force_id)
        only = request.query_params.getlist("unit") or None
        document, private = (
            selectors.marching_document(force),
            force.private if force.owner_id == request.user.pk else {},
        )
        return Response(printout(force.game, document, only=only, catalogue=force.catalogue, private=private))
