"""Posts and their photographs."""

from datetime import datetime
from typing import Annotated, TypeVar
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.posts import selectors, services
from campaign.posts.post import CAPTION_LENGTH, TITLE_LENGTH, Photograph, Post, Words
from campaign.selectors import campaign_to_watch, place_to_play
from sitekit.api import Page, paged, query_number, read_body
from sitekit.lanes import FILES, in_lane
from sitekit.markdown import LONGEST
from sitekit.pictures import served, uploaded
from sitekit.schema import IDEMPOTENCY_KEY, describe, number_parameter, upload_of
from sitekit.visits import request_key

Body = TypeVar("Body")
Title = Annotated[str, Meta(min_length=1, max_length=TITLE_LENGTH)]
Markdown = Annotated[str, Meta(max_length=LONGEST)]
ABOUT = number_parameter("fixture", "Only the posts about this pairing.", least=1)
SMALL = OpenApiParameter("small", str, description="With any value, asks for a thumbnail.")


class NewPost(Struct):
    """`text` is Markdown. Visitors may read a `public` post, which by default it is only if the campaign is now."""

    title: Title
    text: Markdown
    fixture: int | None = None
    public: bool | UnsetType = UNSET


class PostChanges(Struct):
    """What is left out stays, except that a post edited in a private campaign stops being `public`."""

    title: Title | UnsetType = UNSET
    text: Markdown | UnsetType = UNSET
    fixture: int | UnsetType | None = UNSET
    public: bool | UnsetType = UNSET


class PhotographCaption(Struct):
    caption: Annotated[str, Meta(max_length=CAPTION_LENGTH)] = ""


class PostPhotograph(Struct):
    id: int
    caption: str
    url: str


class CampaignPost(Struct):
    """`title` and `text` are as they were typed, so escape them before showing them."""

    id: int
    title: str
    text: str
    author: str
    at: datetime
    edited: datetime | None
    fixture: int | None
    public: bool
    photographs: list[PostPhotograph]


class Posts(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @describe("The posts, newest first", gives=Page[CampaignPost], parameters=[ABOUT])
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign, member = campaign_to_watch(campaign_id, request.user)
        about = query_number(request, "fixture", least=1)
        posts = [post for post in selectors.posts_for(campaign, member) if about in (None, post.fixture)]
        page: Page[Post] = paged(request, posts, lambda post: post)
        return Response(replace(page, results=list(map(shown, selectors.with_words(campaign, page.results)))))

    @describe("Write a post", takes=NewPost, gives=CampaignPost, status=201, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, campaign_id: UUID) -> Response:
        actor, body = place_to_play(campaign_id, request.user), _read(request, NewPost)
        words = Words(
            body.title, body.text, body.fixture, actor.campaign.public if body.public is UNSET else body.public
        )
        return Response(shown(services.write_post(actor=actor, words=words, key=request_key(request))), status=201)


class OnePost(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @describe("A post", gives=CampaignPost)
    def get(self, request: Request, campaign_id: UUID, post_id: int) -> Response:
        return Response(shown(selectors.post_or_404(*campaign_to_watch(campaign_id, request.user), post_id)))

    @describe("Edit a post, erasing its old words", takes=PostChanges, gives=CampaignPost, parameters=[IDEMPOTENCY_KEY])
    def patch(self, request: Request, campaign_id: UUID, post_id: int) -> Response:
        actor = place_to_play(campaign_id, request.user)
        post = selectors.post_or_404(actor.campaign, actor, post_id)
        changes = {name: value for name, value in asdict(_read(request, PostChanges)).items() if value is not UNSET}
        kept = post.words._replace(public=post.public and actor.campaign.public)
        return Response(
            shown(
                services.edit_post(
                    actor=actor, post_id=post_id, words=kept._replace(**changes), key=request_key(request)
                )
            )
        )

    @describe("Remove a post for good")
    def delete(self, request: Request, campaign_id: UUID, post_id: int) -> Response:
        services.remove_post(actor=place_to_play(campaign_id, request.user), post_id=post_id)
        return Response(status=204)


@in_lane(FILES, "POST")
class Photographs(APIView):
    parser_classes = [MultiPartParser]

    @describe(
        "Add a photograph to a post",
        takes=upload_of("photograph", caption="string"),
        gives=PostPhotograph,
        status=201,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request, campaign_id: UUID, post_id: int) -> Response:
        actor = place_to_play(campaign_id, request.user)
        services.permit_editing(actor, selectors.post_or_404(actor.campaign, actor, post_id))
        upload, caption = uploaded(request, "photograph"), read_body(request, PhotographCaption).caption
        added = services.add_photograph(
            actor=actor, post_id=post_id, upload=upload, caption=caption, key=request_key(request)
        )
        post = selectors.post_or_404(actor.campaign, actor, post_id)
        return Response(_photograph(post, selectors.photograph_in(post, added)), status=201)


class OnePhotograph(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @describe("A photograph", gives={(200, "image/jpeg"): OpenApiTypes.BINARY}, parameters=[SMALL])
    def get(self, request: Request, campaign_id: UUID, post_id: int, photograph_id: int) -> HttpResponse:
        campaign, member = campaign_to_watch(campaign_id, request.user)
        return served(request, selectors.jpeg_or_404(campaign, member, post_id, photograph_id))

    @describe("Change a photograph's caption", takes=PhotographCaption)
    def patch(self, request: Request, campaign_id: UUID, post_id: int, photograph_id: int) -> Response:
        actor, caption = place_to_play(campaign_id, request.user), read_body(request, PhotographCaption).caption
        services.set_caption(actor=actor, post_id=post_id, photograph_id=photograph_id, caption=caption)
        return Response(status=204)

    @describe("Remove a photograph for good")
    def delete(self, request: Request, campaign_id: UUID, post_id: int, photograph_id: int) -> Response:
        actor = place_to_play(campaign_id, request.user)
        services.remove_photograph(actor=actor, post_id=post_id, photograph_id=photograph_id)
        return Response(status=204)


def _read(request: Request, body_type: type[Body]) -> Body:
    """A post's text may be longer than any other in a body, so its type gives the limits."""
    return read_body(request, body_type, holds_a_file=True)


def shown(post: Post) -> CampaignPost:
    photographs = [_photograph(post, each) for each in post.photographs]
    return CampaignPost(
        post.id, post.title, post.text, post.author, post.at, post.edited, post.fixture, post.public, photographs
    )


def _photograph(post: Post, photograph: Photograph) -> PostPhotograph:
    return PostPhotograph(
        photograph.id, photograph.caption, f"/api/v1{post.get_absolute_url()}photographs/{photograph.id}/"
    )
