"""A force's odds, as its Odds tab shows them, and two weapons compared."""

from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework.exceptions import ParseError
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from legions.forces import selectors
from legions.odds.comparing import CHOICES, Compared, compare_weapons
from legions.odds.trials import Tried, trial_fields, try_out
from rules_core.names import listed
from sitekit.lanes import ODDS, in_lane
from sitekit.schema import describe

_CHOSEN = OpenApiParameter(
    "chosen",
    {"type": "object", "additionalProperties": {"type": "string"}},
    style="form",
    explode=True,
    description="A value for any of the reply's `fields`, each as a parameter of its own.",
)


@in_lane(ODDS)
class ForceOdds(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @describe("A unit's odds against a chosen target", gives=Tried, parameters=[_CHOSEN])
    def get(self, request: Request, force_id: UUID) -> Response:
        force = selectors.visible_force(request.user, force_id)
        _refuse_unknown(request, [field.name for field in trial_fields(force)])
        return Response(try_out(force, request.query_params))


@in_lane(ODDS)
class WeaponComparison(APIView):
    @describe(
        "Two weapons for one slot, by their odds against a chosen target",
        gives=Compared,
        parameters=[OpenApiParameter(name, str, description=meaning) for name, meaning in CHOICES.items()],
        description="Each parameter has a default. Nothing is saved.",
    )
    def get(self, request: Request, force_id: UUID) -> Response:
        force = selectors.own_force(request.user, force_id)
        _refuse_unknown(request, list(CHOICES))
        return Response(compare_weapons(force, request.query_params))


def _refuse_unknown(request: Request, offered: list[str]) -> None:
    if unknown := sorted(request.query_params.keys() - offered):
        raise ParseError(f"`{unknown[0]}` is not a choice. Use {listed(offered)}.", "invalid")
