"""Spreadsheets of results and of crews, in the API."""

from uuid import UUID

from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from msgspec import Struct
from msgspec.structs import replace
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import selectors
from campaign.files import uploaded
from campaign.spreadsheets import balances, export, services
from campaign.spreadsheets.limits import MAX_BYTES
from campaign.spreadsheets.services import SpreadsheetImport, SpreadsheetPreview
from campaign.spreadsheets.views import ANSWER
from sitekit.api import Page, paged, read_body
from sitekit.lanes import BULK, in_lane
from sitekit.schema import describe, schema_for, upload_of


class PastedSpreadsheet(Struct):
    """`answers` are by question id. Beside an uploaded `file`, send each as a field `answer-ID`.

    `encoding` is that of an uploaded text file, such as `windows-1250`.
    """

    text: str = ""
    answers: dict[str, str] = {}
    skip_bad: bool = False
    encoding: str = ""


_SPREADSHEET = {"application/json": schema_for(PastedSpreadsheet)} | upload_of(
    "file", skip_bad="boolean", encoding="string"
)


def _sent(request: Request) -> tuple[bytes, PastedSpreadsheet]:
    body = read_body(request, PastedSpreadsheet, holds_a_file=True)
    beside = {name.removeprefix(ANSWER): each for name, each in request.POST.dict().items() if name.startswith(ANSWER)}
    file = uploaded(request, MAX_BYTES)
    return file or body.text.encode(), replace(
        body, answers=body.answers | beside, encoding=body.encoding if file else ""
    )


@in_lane(BULK, "POST")
class SpreadsheetPreviews(APIView):
    @describe("What a sheet would add", takes=_SPREADSHEET, gives=SpreadsheetPreview)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        campaign = selectors.place_to_organise(campaign_id, request.user).campaign
        data, body = _sent(request)
        return Response(
            services.preview_spreadsheet(campaign=campaign, data=data, answers=body.answers, encoding=body.encoding)
        )


@in_lane(BULK, "POST")
class SpreadsheetImports(APIView):
    @describe("Past imports", gives=Page[SpreadsheetImport])
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign = selectors.place_to_play(campaign_id, request.user).campaign
        return Response(paged(request, services.imports_of(campaign), lambda batch: batch))

    @describe("Import a sheet’s new rows", takes=_SPREADSHEET, gives=SpreadsheetPreview)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        member = selectors.place_to_organise(campaign_id, request.user)
        data, body = _sent(request)
        return Response(
            services.import_spreadsheet(
                actor=member, data=data, answers=body.answers, skip_bad=body.skip_bad, encoding=body.encoding
            )
        )


class OneSpreadsheetImport(APIView):
    @describe("Undo an import")
    def delete(self, request: Request, campaign_id: UUID, import_id: int) -> Response:
        services.undo_import(actor=selectors.place_to_organise(campaign_id, request.user), import_id=import_id)
        return Response(status=204)


@in_lane(BULK)
class ResultsSpreadsheet(APIView):
    @describe(
        "The results as a sheet",
        gives={(200, media): OpenApiTypes.BINARY for media in export.MEDIA_TYPES.values()},
        parameters=[OpenApiParameter("kind", str, "path", enum=list(export.MEDIA_TYPES))],
    )
    def get(self, request: Request, campaign_id: UUID, kind: str) -> HttpResponse:
        if kind not in export.MEDIA_TYPES:
            raise Http404
        return export.results_download(selectors.place_to_play(campaign_id, request.user).campaign, kind)


class BalancesSet(Struct):
    added: int


@in_lane(BULK, "POST")
class OpeningBalances(APIView):
    @describe("Import crews’ opening balances", takes=_SPREADSHEET, gives=BalancesSet)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        member = selectors.place_to_organise(campaign_id, request.user)
        data, body = _sent(request)
        return Response(BalancesSet(balances.import_balances(actor=member, data=data, encoding=body.encoding)))


class BalancesPreview(Struct):
    crews: list[balances.CrewPreview]


@in_lane(BULK, "POST")
class BalancePreviews(APIView):
    @describe("What a sheet of crews would set", takes=_SPREADSHEET, gives=BalancesPreview)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        campaign = selectors.place_to_organise(campaign_id, request.user).campaign
        data, body = _sent(request)
        return Response(
            BalancesPreview(balances.preview_balances(campaign=campaign, data=data, encoding=body.encoding))
        )
