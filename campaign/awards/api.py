"""The prizes, the vote and awards given by hand, in the API."""

from uuid import UUID

from msgspec import Struct
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import journal, selectors
from campaign.awards import services
from campaign.awards.prizes import Prizes, prizes_of
from campaign.ballot_box import BallotLine, Turnout, ballot_of, turnout_of
from campaign.models import Member
from rules_core.campaign.awards.events import USUAL_CATEGORIES, AwardName, VoteCategory
from sitekit.api import read_body
from sitekit.schema import IDEMPOTENCY_KEY, describe
from sitekit.visits import request_key


class VoteCategories(Struct, forbid_unknown_fields=True):
    categories: tuple[VoteCategory, ...] = USUAL_CATEGORIES


class NewVote(Struct, forbid_unknown_fields=True):
    """A null `choice` withdraws the vote. With `member`, an organiser votes for a player who has no account."""

    category: AwardName
    choice: int | None
    member: int | None = None


class VotingState(Struct):
    """Only an organiser is given the `turnout`."""

    open: bool
    ballot: list[BallotLine]
    turnout: Turnout | None


class CampaignPrizes(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @describe("The podium, the awards and the titles", gives=Prizes)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
        return Response(prizes_of(campaign, journal.season_now(campaign), member))


class Voting(APIView):
    @describe("Whether voting is open, and your own ballot", gives=VotingState)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        member = selectors.place_to_play(campaign_id, request.user)
        return Response(_state(member, member))

    @describe("Open voting, or change its categories", takes=VoteCategories, gives=VotingState)
    def put(self, request: Request, campaign_id: UUID) -> Response:
        organiser = selectors.place_to_organise(campaign_id, request.user)
        categories = read_body(request, VoteCategories).categories
        services.open_voting(organiser=organiser, categories=categories, key=request_key(request))
        return Response(_state(organiser, organiser))

    @describe("Close voting, which counts the votes and destroys them", gives=Prizes, parameters=[IDEMPOTENCY_KEY])
    def delete(self, request: Request, campaign_id: UUID) -> Response:
        organiser = selectors.place_to_organise(campaign_id, request.user)
        services.close_voting(organiser=organiser, key=request_key(request))
        return Response(prizes_of(organiser.campaign, journal.season_now(organiser.campaign), organiser))


class Ballot(APIView):
    @describe("Cast or change a vote", takes=NewVote, gives=VotingState)
    def put(self, request: Request, campaign_id: UUID) -> Response:
        member, body = selectors.place_to_play(campaign_id, request.user), read_body(request, NewVote)
        voter = services.voter_for(member, body.member)
        services.vote(voter=voter, category=body.category, choice=body.choice)
        return Response(_state(voter, member))


def _state(voter: Member, reader: Member) -> VotingState:
    season = journal.season_now(reader.campaign)
    is_open = bool(season.awards.open_categories)
    turnout = turnout_of(reader.campaign, season) if is_open and reader.organiser else None
    return VotingState(is_open, ballot_of(voter, season, reader=reader), turnout)
