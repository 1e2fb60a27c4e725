"""A campaign's chapters in the API."""

from uuid import UUID

from msgspec import Struct
from msgspec.structs import asdict
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import selectors
from campaign.models import Campaign, Member
from campaign.war import services
from campaign.war.selectors import ShownChapter, chapter_seen_by, chapters_seen_by, undone_with_briefings
from rules_core.campaign.events import Round
from rules_core.campaign.story_chapters import ChapterName, Weight
from sitekit.api import Page, paged, read_body
from sitekit.schema import IDEMPOTENCY_KEY, describe
from sitekit.visits import request_key


class ChapterDraft(Struct, forbid_unknown_fields=True):
    """It lasts until the next chapter begins. `briefing` is Markdown, and `weight` is for a war."""

    name: ChapterName
    first_round: Round
    weight: Weight = 1
    briefing: str = ""


class Chapters(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @describe("The chapters, each with its briefing and score", gives=Page[ShownChapter])
    def get(self, request: Request, campaign_id: UUID) -> Response:
        return Response(_page(request, *selectors.campaign_to_watch(campaign_id, request.user)))

    @describe("Add a chapter", takes=ChapterDraft, gives=Page[ShownChapter], status=201, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, campaign_id: UUID) -> Response:
        organiser = selectors.place_to_organise(campaign_id, request.user)
        _write(request, organiser, None)
        return Response(_page(request, organiser.campaign, organiser), status=201)


class OneChapter(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @describe("A chapter", gives=ShownChapter)
    def get(self, request: Request, campaign_id: UUID, chapter_id: int) -> Response:
        return Response(chapter_seen_by(*selectors.campaign_to_watch(campaign_id, request.user), chapter_id))

    @describe("Rewrite a chapter", takes=ChapterDraft, gives=ShownChapter)
    def put(self, request: Request, campaign_id: UUID, chapter_id: int) -> Response:
        organiser = _organiser_of(request, campaign_id, chapter_id)
        _write(request, organiser, chapter_id)
        return Response(chapter_seen_by(organiser.campaign, organiser, chapter_id))

    @describe("Remove a chapter, and erase its briefing")
    def delete(self, request: Request, campaign_id: UUID, chapter_id: int) -> Response:
        organiser = _organiser_of(request, campaign_id, chapter_id)
        services.remove_chapter(organiser=organiser, chapter=chapter_id, key=request_key(request))
        return Response(status=204)


class Briefing(APIView):
    @describe("Erase every version of a chapter's briefing")
    def delete(self, request: Request, campaign_id: UUID, chapter_id: int) -> Response:
        organiser = selectors.place_to_organise(campaign_id, request.user)
        if chapter_id not in undone_with_briefings(organiser.campaign):
            chapter_seen_by(organiser.campaign, organiser, chapter_id)  # Or 404.
        services.erase_briefing(organiser=organiser, chapter=chapter_id)
        return Response(status=204)


def _organiser_of(request: Request, campaign_id: UUID, chapter_id: int) -> Member:
    """Answers 404 if there is no such chapter."""
    organiser = selectors.place_to_organise(campaign_id, request.user)
    chapter_seen_by(organiser.campaign, organiser, chapter_id)
    return organiser


def _write(request: Request, organiser: Member, chapter: int | None) -> None:
    draft = asdict(read_body(request, ChapterDraft, holds_a_file=True))  # The service limits the briefing.
    services.write_chapter(organiser=organiser, chapter=chapter, key=request_key(request), **draft)


def _page(request: Request, campaign: Campaign, reader: Member | None) -> Page[ShownChapter]:
    return paged(request, chapters_seen_by(campaign, reader), lambda chapter: chapter)
