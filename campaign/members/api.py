"""Members in the API: joining, names, hand-overs, organisers and dropping out."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import selectors
from campaign.founding.api import CampaignDetail, campaign_detail
from campaign.members import handovers, places, services
from campaign.models import Campaign, Member
from sitekit.api import read_body
from sitekit.schema import IDEMPOTENCY_KEY, describe
from sitekit.visits import player, request_key


class NewName(Struct):
    name: str


class OfferedPlace(Struct):
    """`claim` is sent to `join/` as the invitation."""

    number: int
    name: str
    claim: str | None


class Terms(Struct):
    """With `secrets`, your stratagems and unrevealed secrets go with your own place. Another player's never do."""

    secrets: bool = True


class Appointment(Struct):
    organiser: bool


class DropOut(Struct):
    open_games: places.Walkover | None = None
    reason: str = ""


class NewInvitation(Struct):
    invite: str


class ReplacedInvitation(APIView):
    @describe("Replace the invitation", gives=NewInvitation)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        campaign = selectors.place_to_organise(campaign_id, request.user).campaign
        services.replace_invitation(campaign=campaign)
        return Response(NewInvitation(campaign.invite))


class NewMembers(APIView):
    @describe("Add a player with no account", takes=NewName, gives=OfferedPlace, status=201)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        actor = selectors.place_to_organise(campaign_id, request.user)
        place = services.add_name(actor.campaign, player(request), read_body(request, NewName).name)
        return Response(OfferedPlace(place.number, place.name, handovers.claim_seen_by(place, actor)), status=201)


class MemberName(APIView):
    @describe("Rename a player with no account", takes=NewName)
    def put(self, request: Request, campaign_id: UUID, number: int) -> Response:
        _, place = _places(request, campaign_id, number)
        places.rename(member=place, name=read_body(request, NewName).name)
        return Response(status=204)


class MemberClaim(APIView):
    @describe("Make a link that gives a place away", takes=Terms, gives=OfferedPlace)
    def post(self, request: Request, campaign_id: UUID, number: int) -> Response:
        actor, place = _places(request, campaign_id, number, own=True)
        handovers.offer_place(actor=actor, member=place, secrets=read_body(request, Terms).secrets)
        return Response(OfferedPlace(place.number, place.name, place.claim))

    @describe("Cancel that link")
    def delete(self, request: Request, campaign_id: UUID, number: int) -> Response:
        handovers.withdraw_offer(member=_places(request, campaign_id, number, own=True)[1])
        return Response(status=204)


class MemberRole(APIView):
    @describe("Appoint or dismiss an organiser", takes=Appointment)
    def put(self, request: Request, campaign_id: UUID, number: int) -> Response:
        _, place = _places(request, campaign_id, number)
        places.appoint(member=place, organiser=read_body(request, Appointment).organiser)
        return Response(status=204)


class Withdrawal(APIView):
    @describe("Drop out, settling open games", takes=DropOut, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, campaign_id: UUID, number: int) -> Response:
        (actor, _), body = _places(request, campaign_id, number, own=True), read_body(request, DropOut)
        places.drop_out(
            actor=actor, number=number, open_games=body.open_games, key=request_key(request), reason=body.reason
        )
        return Response(status=204)


def _places(request: Request, campaign_id: UUID, number: int, *, own: bool = False) -> tuple[Member, Member]:
    """The caller's place and the numbered one. With `own`, a player may name theirs."""
    actor = selectors.place_to_play(campaign_id, request.user)
    if not (own and actor.number == number):
        selectors.place_to_organise(campaign_id, request.user)
    return actor, get_object_or_404(actor.campaign.members, number=number)


class Invitation(Struct):
    """`invite` is the campaign's invitation, or the claim to one of its places."""

    invite: str
    side: str = ""
    club: str = ""


class Join(APIView):
    @describe("Join by invitation", takes=Invitation, gives=CampaignDetail)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        campaign = get_object_or_404(Campaign, pk=campaign_id)
        body = read_body(request, Invitation)
        member = places.accept(
            campaign=campaign, user=player(request), invite=body.invite, side=body.side, club=body.club
        )
        return Response(campaign_detail(campaign, member))
