"""Entering a force, in the API."""

from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import journal, selectors
from campaign.forces.services import enter_force, place_acted_for
from campaign.founding.api import CampaignDetail, campaign_detail
from rules_core.campaign.forces.checks import checked_list
from rules_core.documents import Json
from sitekit.api import read_body
from sitekit.schema import describe
from sitekit.visits import player


class EnteredForce(Struct):
    """`same` says, for a unit's id, which unit it is of those that the campaign knows. Null is a new one.

    With `member`, an organiser enters it for that player.
    """

    force: Json
    same: Annotated[dict[str, str | None], Meta(max_length=500)] = {}
    member: Annotated[int, Meta(ge=1, le=99_999)] | None = None


class ForceChecked(CampaignDetail):
    """A force with `faults` has been entered all the same."""

    faults: tuple[str, ...]


class OwnForce(APIView):
    @describe("Enter your force", takes=EnteredForce, gives=ForceChecked)
    def put(self, request: Request, campaign_id: UUID) -> Response:
        actor = selectors.place_to_play(campaign_id, request.user)
        body = read_body(request, EnteredForce)
        campaign, place = actor.campaign, place_acted_for(actor, body.member)
        enter_force(member=place, actor=player(request), force=body.force, same=body.same)
        checked = checked_list(journal.read_season(campaign), campaign.game.forces, place.number)
        return Response(ForceChecked(**asdict(campaign_detail(campaign, actor)), faults=checked.faults))
