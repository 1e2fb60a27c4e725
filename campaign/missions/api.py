"""A round's mission in the API."""

from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import journal, selectors
from campaign.missions import services
from campaign.missions.offers import mission_named, missions_offered, usual_pool
from campaign.models import Campaign, Member
from catalogues.models import Catalogue
from catalogues.selectors import catalogue_with_id
from rules_core.campaign.missions import MOST_TO_ROLL_AMONG
from rules_core.campaign.settings import SideName
from rules_core.missions.card import Mission, Name
from sitekit.api import read_body
from sitekit.schema import IDEMPOTENCY_KEY, describe
from sitekit.visits import request_key


class MissionOfRound(Struct):
    """A null `mission` is left to the players. `event` is the number of the event that set it."""

    round: int
    mission: Mission | None = None
    event: int | None = None
    rolled: bool = False
    red: str | None = None


class RoundMissionChoice(Struct, forbid_unknown_fields=True):
    """A name is sought in the campaign's cards and then in your catalogues, or in the newest version of `catalogue`.

    `red` is the campaign's side that takes red's part.
    """

    mission: Name | Mission
    catalogue: UUID | None = None
    red: SideName | None = None


class RoundMissionRoll(Struct, forbid_unknown_fields=True):
    """With no `among`, it is among those that are ready to play. To roll again, give the `event` that it `replaces`."""

    among: Annotated[list[Name], Meta(max_length=MOST_TO_ROLL_AMONG)] | None = None
    red: SideName | None = None
    replaces: int | None = None


class RoundsMission(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @describe("A round's mission", gives=MissionOfRound)
    def get(self, request: Request, campaign_id: UUID, number: int) -> Response:
        return _shown(selectors.campaign_to_watch(campaign_id, request.user)[0], number)

    @describe("Set a round's mission", takes=RoundMissionChoice, gives=MissionOfRound)
    def put(self, request: Request, campaign_id: UUID, number: int) -> Response:
        organiser, body = selectors.place_to_organise(campaign_id, request.user), read_body(request, RoundMissionChoice)
        card = body.mission
        if isinstance(card, str):
            card = mission_named(organiser, card, _catalogue(organiser, body.catalogue))
        services.choose_mission(organiser=organiser, number=number, mission=card, red=body.red)
        return _shown(organiser.campaign, number)

    @describe("Leave a round's mission to its players")
    def delete(self, request: Request, campaign_id: UUID, number: int) -> Response:
        organiser = selectors.place_to_organise(campaign_id, request.user)
        services.choose_mission(organiser=organiser, number=number, mission=None)
        return Response(status=204)


class RollOfMission(APIView):
    @describe("Roll a round's mission", takes=RoundMissionRoll, gives=MissionOfRound, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, campaign_id: UUID, number: int) -> Response:
        organiser, body = selectors.place_to_organise(campaign_id, request.user), read_body(request, RoundMissionRoll)
        if body.among is None:
            among = [each.card for each in usual_pool(organiser, missions_offered(organiser))]
        else:
            among = [mission_named(organiser, name) for name in dict.fromkeys(body.among)]
        services.roll_mission(
            organiser=organiser,
            number=number,
            among=among,
            red=body.red,
            replaces=body.replaces,
            key=request_key(request),
        )
        return _shown(organiser.campaign, number)


def _catalogue(organiser: Member, typed: UUID | None) -> Catalogue | None:
    return catalogue_with_id(typed, ruleset=organiser.campaign.ruleset) if typed else None


def _shown(campaign: Campaign, number: int) -> Response:
    now = journal.read_season(campaign).missions.get(number)
    return Response(
        MissionOfRound(number, now.mission, now.event, now.rolled, now.red) if now else MissionOfRound(number)
    )
