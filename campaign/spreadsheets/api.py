"""Spreadsheets of results and of crews, in the API."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import selectors
from campaign.files import uploaded
from campaign.spreadsheets import balances, export, services
from campaign.spreadsheets.limits import MAX_BYTES
from campaign.spreadsheets.services import SpreadsheetImport, SpreadsheetPreview
from campaign.spreadsheets.views import ANSWER
from sitekit.api import PAGE_PARAMETERS, Page, paged, read_body
from sitekit.schema import schema_for


class PastedSpreadsheet(Struct):
    """`answers` are by question id. Beside an uploaded `file`, send each as a field `answer-ID`."""

    text: str = ""
    answers: dict[str, str] = {}
    skip_bad: bool = False


def upload_schema(**fields: str) -> dict[str, Any]:
    properties = {"file": {"type": "string", "format": "binary"}} | {name: {"type": fields[name]} for name in fields}
    return {"type": "object", "properties": properties, "required": ["file"]}


_SPREADSHEET = {
    "application/json": schema_for(PastedSpreadsheet),
    "multipart/form-data": upload_schema(skip_bad="boolean"),
}


def _sent(request: Request) -> tuple[bytes, dict[str, str], bool]:
    body = read_body(request, PastedSpreadsheet)
    beside = {name.removeprefix(ANSWER): each for name, each in request.POST.dict().items() if name.startswith(ANSWER)}
    return uploaded(request, MAX_BYTES) or body.text.encode(), body.answers | beside, body.skip_bad


class SpreadsheetPreviews(APIView):
    @extend_schema(summary="What a sheet would add", request=_SPREADSHEET, responses=schema_for(SpreadsheetPreview))
    def post(self, request: Request, campaign_id: UUID) -> Response:
        campaign = selectors.place_to_organise(campaign_id, request.user).campaign
        data, answers, _ = _sent(request)
        return Response(services.preview_spreadsheet(campaign=campaign, data=data, answers=answers))


class SpreadsheetImports(APIView):
    @extend_schema(summary="Past imports", parameters=PAGE_PARAMETERS, responses=schema_for(Page[SpreadsheetImport]))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign = selectors.place_to_play(campaign_id, request.user).campaign
        return Response(paged(request, services.imports_of(campaign), lambda batch: batch))

    @extend_schema(summary="Import a sheet’s new rows", request=_SPREADSHEET, responses=schema_for(SpreadsheetPreview))
    def post(self, request: Request, campaign_id: UUID) -> Response:
        member = selectors.place_to_organise(campaign_id, request.user)
        data, answers, skip_bad = _sent(request)
        return Response(services.import_spreadsheet(actor=member, data=data, answers=answers, skip_bad=skip_bad))


class OneSpreadsheetImport(APIView):
    @extend_schema(summary="Undo an import", responses={204: None})
    def delete(self, request: Request, campaign_id: UUID, import_id: int) -> Response:
        services.undo_import(actor=selectors.place_to_organise(campaign_id, request.user), import_id=import_id)
        return Response(status=204)


class ResultsSpreadsheet(APIView):
    @extend_schema(
        summary="The results as a sheet",
        parameters=[OpenApiParameter("kind", str, "path", enum=list(export.MEDIA_TYPES))],
        responses={(200, media): OpenApiTypes.BINARY for media in export.MEDIA_TYPES.values()},
    )
    def get(self, request: Request, campaign_id: UUID, kind: str) -> HttpResponse:
        if kind not in export.MEDIA_TYPES:
            raise Http404
        return export.results_download(selectors.place_to_play(campaign_id, request.user).campaign, kind)


class BalancesSet(Struct):
    added: int


class OpeningBalances(APIView):
    @extend_schema(summary="Import crews’ opening balances", request=_SPREADSHEET, responses=schema_for(BalancesSet))
    def post(self, request: Request, campaign_id: UUID) -> Response:
        member = selectors.place_to_organise(campaign_id, request.user)
        return Response(BalancesSet(balances.import_balances(actor=member, data=_sent(request)[0])))


class BalancesPreview(Struct):
    crews: list[balances.CrewPreview]


class BalancePreviews(APIView):
    @extend_schema(
        summary="What a sheet of crews would set", request=_SPREADSHEET, responses=schema_for(BalancesPreview)
    )
    def post(self, request: Request, campaign_id: UUID) -> Response:
        campaign = selectors.place_to_organise(campaign_id, request.user).campaign
        return Response(BalancesPreview(balances.preview_balances(campaign=campaign, data=_sent(request)[0])))
