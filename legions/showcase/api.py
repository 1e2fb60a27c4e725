"""The pages of a legion and its Titans, what their owner adds to them, and their links."""

from typing import Annotated
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_view
from msgspec import Meta, Struct
from msgspec.structs import asdict
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from legions.models import Legion, Titan
from legions.showcase import pages, services
from legions.showcase.colours import Colours
from legions.showcase.models import PageLink, Picture
from legions.showcase.viewpoints import as_owner, by_legion_link, by_link, link_to
from legions.titans.selectors import own_titan
from sitekit.api import read_body
from sitekit.lanes import FILES, in_lane
from sitekit.pictures import served, uploaded
from sitekit.schema import describe, upload_of


class TitanWords(Struct, forbid_unknown_fields=True):
    """Null leaves a text as it is, and an empty one removes it."""

    words: Annotated[str, Meta(max_length=services.WORDS_LENGTH)] | None = None
    epitaph: Annotated[str, Meta(max_length=services.EPITAPH_LENGTH)] | None = None


class NoteOnBattle(Struct, forbid_unknown_fields=True):
    note: Annotated[str, Meta(max_length=services.NOTE_LENGTH)]


class SharedPage(Struct):
    """`link` is the secret in `url`. Both are null while the page is not shared."""

    link: str | None
    url: str | None


class OwnLegionPage(APIView):
    @describe("A legion's page", gives=pages.LegionPage)
    def get(self, request: Request, legion_id: UUID) -> Response:
        return Response(pages.legion_page(as_owner(request.user, legion_id)))


class LegionColours(APIView):
    @describe("Choose a legion's colours", takes=Colours)
    def put(self, request: Request, legion_id: UUID) -> Response:
        services.set_colours(legion=as_owner(request.user, legion_id).legion, colours=read_body(request, Colours))
        return Response(status=204)


class OwnTitanPage(APIView):
    @describe("A Titan's page", gives=pages.TitanPage)
    def get(self, request: Request, legion_id: UUID, tag: str) -> Response:
        viewpoint = as_owner(request.user, legion_id)
        return Response(pages.titan_page(viewpoint, viewpoint.titan(tag)))

    @describe("Write a Titan's story or epitaph", takes=TitanWords, gives=pages.TitanPage)
    def patch(self, request: Request, legion_id: UUID, tag: str) -> Response:
        services.inscribe(titan=own_titan(request.user, legion_id, tag), **asdict(read_body(request, TitanWords)))
        return self.get(request, legion_id, tag)


class Note(APIView):
    @describe("Write a note on a Titan's battle", takes=NoteOnBattle)
    def put(self, request: Request, legion_id: UUID, tag: str, battle: UUID) -> Response:
        titan = own_titan(request.user, legion_id, tag)
        services.note_battle(titan=titan, battle=battle, text=read_body(request, NoteOnBattle).note)
        return Response(status=204)

    @describe("Remove the note on a Titan's battle")
    def delete(self, request: Request, legion_id: UUID, tag: str, battle: UUID) -> Response:
        services.note_battle(titan=own_titan(request.user, legion_id, tag), battle=battle, text="")
        return Response(status=204)


@in_lane(FILES, "POST")
class TitanPicture(APIView):
    parser_classes = [MultiPartParser]

    @describe("The picture of a legion's Titan", gives={(200, "image/jpeg"): OpenApiTypes.BINARY})
    def get(self, request: Request, legion_id: UUID, tag: str) -> HttpResponse:
        return served(request, get_object_or_404(Picture, titan=own_titan(request.user, legion_id, tag)).jpeg)

    @describe("Set the picture of a legion's Titan", takes=upload_of("picture"))
    def post(self, request: Request, legion_id: UUID, tag: str) -> Response:
        services.set_picture(titan=own_titan(request.user, legion_id, tag), upload=uploaded(request))
        return Response(status=204)

    @describe("Remove the picture of a legion's Titan")
    def delete(self, request: Request, legion_id: UUID, tag: str) -> Response:
        services.set_picture(titan=own_titan(request.user, legion_id, tag), upload=None)
        return Response(status=204)


class LegionLink(APIView):
    @describe("The link to a legion's page", gives=SharedPage)
    def get(self, request: Request, legion_id: UUID, tag: str | None = None) -> Response:
        return Response(_shared_page(request, link_to(*_subject(request, legion_id, tag))))

    @describe("Share a legion's page and its Titans'", gives=SharedPage)
    def put(self, request: Request, legion_id: UUID, tag: str | None = None) -> Response:
        legion, titan = _subject(request, legion_id, tag)
        return Response(_shared_page(request, services.share(legion=legion, titan=titan)))

    @describe("Stop sharing a legion's page")
    def delete(self, request: Request, legion_id: UUID, tag: str | None = None) -> Response:
        legion, titan = _subject(request, legion_id, tag)
        services.unshare(legion=legion, titan=titan)
        return Response(status=204)


@extend_schema_view(
    get=extend_schema(summary="The link to a Titan's page"),
    put=extend_schema(summary="Share a Titan's page"),
    delete=extend_schema(summary="Stop sharing a Titan's page"),
)
class TitanLink(LegionLink):
    pass


class SharedLegion(APIView):
    permission_classes = [AllowAny]

    @describe("A shared legion's page", gives=pages.LegionPage)
    def get(self, request: Request, link: str) -> Response:
        return Response(pages.legion_page(by_legion_link(request.user, link)))


class SharedTitan(APIView):
    permission_classes = [AllowAny]

    @describe("A shared Titan's page", gives=pages.TitanPage)
    def get(self, request: Request, link: str, tag: str) -> Response:
        viewpoint = by_link(request.user, link)
        return Response(pages.titan_page(viewpoint, viewpoint.titan(tag)))


def _subject(request: Request, legion_id: UUID, tag: str | None) -> tuple[Legion, Titan | None]:
    viewpoint = as_owner(request.user, legion_id)
    return viewpoint.legion, viewpoint.titan(tag) if tag else None


def _shared_page(request: Request, link: PageLink | None) -> SharedPage:
    return (
        SharedPage(link.token, request.build_absolute_uri(link.get_absolute_url())) if link else SharedPage(None, None)
    )
