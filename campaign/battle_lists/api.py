"""A list for one battle, in the API."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import selectors
from campaign.battle_lists.services import check_in_pairing, choose_force, drop_force
from campaign.fixtures.api import FixtureShown, shown_to
from campaign.fixtures.detail import fixture_detail
from campaign.forces.api import EnteredForce
from campaign.forces.services import place_acted_for
from rules_core.campaign.forces.late_lists import Recollection
from sitekit.api import query_number, read_body
from sitekit.schema import describe, number_parameter
from sitekit.visits import player

_MEMBER = number_parameter("member", "The player for whom an organiser acts.", least=1, most=99_999)


class BattleForce(EnteredForce):
    """`after` applies only to a list that is added after the game."""

    after: Recollection = Recollection()


class FixtureForce(APIView):
    @describe("Give your list for one battle", takes=BattleForce, gives=FixtureShown)
    def put(self, request: Request, campaign_id: UUID, fixture_id: int) -> Response:
        actor = selectors.place_to_play(campaign_id, request.user)
        if not actor.organiser:
            check_in_pairing(fixture_detail(actor.campaign, fixture_id), actor)
        body = read_body(request, BattleForce)
        choose_force(
            member=place_acted_for(actor, body.member),
            actor=player(request),
            fixture_id=fixture_id,
            force=body.force,
            same=body.same,
            recalled=body.after,
        )
        detail = fixture_detail(actor.campaign, fixture_id)
        return Response(shown_to(actor, detail))

    @describe("Go back to your campaign force for one battle", gives=FixtureShown, parameters=[_MEMBER])
    def delete(self, request: Request, campaign_id: UUID, fixture_id: int) -> Response:
        actor = selectors.place_to_play(campaign_id, request.user)
        member = place_acted_for(actor, query_number(request, "member", least=1, most=99_999))
        drop_force(member=member, actor=player(request), fixture_id=fixture_id)
        detail = fixture_detail(actor.campaign, fixture_id)
        return Response(shown_to(actor, detail))
