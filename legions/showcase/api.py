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
from legions.showcase.pictures import UPLOAD, served, uploaded
from legions.showcase.viewpoints import as_owner, by_legion_link, by_link, link_to
from legions.titans.selectors import own_titan
from sitekit.api import read_body
from sitekit.schema import schema_for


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
    @extend_schema(summary="A legion's page", responses=schema_for(pages.LegionPage))
    def get(self, request: Request, legion_id: UUID) -> Response:
        return Response(pages.legion_page(as_owner(request.user, legion_id)))


class LegionColours(APIView):
    @extend_schema(summary="Choose a legion's colours", request=schema_for(Colours), responses={204: None})
    def put(self, request: Request, legion_id: UUID) -> Response:
        services.set_colours(legion=as_owner(request.user, legion_id).legion, colours=read_body(request, Colours))
        return Response(status=204)


class OwnTitanPage(APIView):
    @extend_schema(summary="A Titan's page", responses=schema_for(pages.TitanPage))
    def get(self, request: Request, legion_id: UUID, tag: str) -> Response:
        viewpoint = as_owner(request.user, legion_id)
        return Response(pages.titan_page(viewpoint, viewpoint.titan(tag)))

    @extend_schema(
        summary="Write a Titan's story or epitaph",
        request=schema_for(TitanWords),
        responses=schema_for(pages.TitanPage),
    )
    def patch(self, request: Request, legion_id: UUID, tag: str) -> Response:
        services.inscribe(titan=own_titan(request.user, legion_id, tag), **asdict(read_body(request, TitanWords)))
        return self.get(request, legion_id, tag)


class Note(APIView):
    @extend_schema(summary="Write a note on a Titan's battle", request=schema_for(NoteOnBattle), responses={204: None})
    def put(self, request: Request, legion_id: UUID, tag: str, battle: UUID) -> Response:
        titan = own_titan(request.user, legion_id, tag)
        services.note_battle(titan=titan, battle=battle, text=read_body(request, NoteOnBattle).note)
        return Response(status=204)

    @extend_schema(summary="Remove the note on a Titan's battle", responses={204: None})
    def delete(self, request: Request, legion_id: UUID, tag: str, battle: UUID) -> Response:
        services.note_battle(titan=own_titan(request.user, legion_id, tag), battle=battle, text="")
        return Response(status=204)


class TitanPicture(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(summary="The picture of a legion's Titan", responses={(200, "image/jpeg"): OpenApiTypes.BINARY})
    def get(self, request: Request, legion_id: UUID, tag: str) -> HttpResponse:
        return served(request, get_object_or_404(Picture, titan=own_titan(request.user, legion_id, tag)).jpeg)

    @extend_schema(summary="Set the picture of a legion's Titan", request=UPLOAD, responses={204: None})
    def post(self, request: Request, legion_id: UUID, tag: str) -> Response:
        services.set_picture(titan=own_titan(request.user, legion_id, tag), upload=uploaded(request))
        return Response(status=204)

    @extend_schema(summary="Remove the picture of a legion's Titan", responses={204: None})
    def delete(self, request: Request, legion_id: UUID, tag: str) -> Response:
        services.set_picture(titan=own_titan(request.user, legion_id, tag), upload=None)
        return Response(status=204)


class LegionLink(APIView):
    @extend_schema(summary="The link to a legion's page", responses=schema_for(SharedPage))
    def get(self, request: Request, legion_id: UUID, tag: str | None = None) -> Response:
        return Response(_shared_page(request, link_to(*_subject(request, legion_id, tag))))

    @extend_schema(summary="Share a legion's page and its Titans'", request=None, responses=schema_for(SharedPage))
    def put(self, request: Request, legion_id: UUID, tag: str | None = None) -> Response:
        legion, titan = _subject(request, legion_id, tag)
        return Response(_shared_page(request, services.share(legion=legion, titan=titan)))

    @extend_schema(summary="Stop sharing a legion's page", responses={204: None})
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

    @extend_schema(summary="A shared legion's page", responses=schema_for(pages.LegionPage))
    def get(self, request: Request, link: str) -> Response:
        return Response(pages.legion_page(by_legion_link(request.user, link)))


class SharedTitan(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="A shared Titan's page", responses=schema_for(pages.TitanPage))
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
