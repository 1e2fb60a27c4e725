"""Sheets of results, and whole campaigns as files."""

from typing import Any, cast
from uuid import UUID

from django.contrib.auth.models import User
from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import selectors
from campaign.sheets import balances, exporting, importing
from campaign.sheets.importing import SheetImport, SheetPreview
from campaign.sheets.limits import MAX_BYTES
from campaign.transfer import bundle, packing, unpacking
from campaign.views.sheets import ANSWER, uploaded
from sitekit.api import PAGE_PARAMETERS, Page, paged, read_body
from sitekit.schema import IDEMPOTENCY_KEY, schema_for


class PastedSheet(Struct):
    """`answers` are by question id. Beside an uploaded `file`, send each as a field `answer-ID`."""

    text: str = ""
    answers: dict[str, str] = {}
    skip_bad: bool = False


class OwnPlace(Struct):
    player: str = ""


class ImportedCampaign(Struct):
    id: UUID
    name: str


def _upload(**fields: str) -> dict[str, Any]:
    properties = {"file": {"type": "string", "format": "binary"}} | {name: {"type": fields[name]} for name in fields}
    return {"type": "object", "properties": properties, "required": ["file"]}


_SHEET = {"application/json": schema_for(PastedSheet), "multipart/form-data": _upload(skip_bad="boolean")}


def _sheet(request: Request) -> tuple[bytes, dict[str, str], bool]:
    body = read_body(request, PastedSheet)
    beside = {name.removeprefix(ANSWER): each for name, each in request.POST.dict().items() if name.startswith(ANSWER)}
    return uploaded(request, MAX_BYTES) or body.text.encode(), body.answers | beside, body.skip_bad


class SheetPreviews(APIView):
    @extend_schema(summary="What a sheet would add", request=_SHEET, responses=schema_for(SheetPreview))
    def post(self, request: Request, campaign_id: UUID) -> Response:
        campaign = selectors.place_to_organise(campaign_id, request.user).campaign
        data, answers, _ = _sheet(request)
        return Response(importing.preview_sheet(campaign=campaign, data=data, answers=answers))


class SheetImports(APIView):
    @extend_schema(summary="Past imports", parameters=PAGE_PARAMETERS, responses=schema_for(Page[SheetImport]))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign = selectors.place_to_play(campaign_id, request.user).campaign
        return Response(paged(request, importing.imports_of(campaign), lambda batch: batch))

    @extend_schema(summary="Import a sheet’s new rows", request=_SHEET, responses=schema_for(SheetPreview))
    def post(self, request: Request, campaign_id: UUID) -> Response:
        member = selectors.place_to_organise(campaign_id, request.user)
        data, answers, skip_bad = _sheet(request)
        return Response(importing.import_sheet(actor=member, data=data, answers=answers, skip_bad=skip_bad))


class OneSheetImport(APIView):
    @extend_schema(summary="Undo an import", responses={204: None})
    def delete(self, request: Request, campaign_id: UUID, import_id: int) -> Response:
        importing.undo_import(actor=selectors.place_to_organise(campaign_id, request.user), import_id=import_id)
        return Response(status=204)


class ResultsSheet(APIView):
    @extend_schema(
        summary="The results as a sheet",
        parameters=[OpenApiParameter("kind", str, "path", enum=list(exporting.MEDIA_TYPES))],
        responses={(200, media): OpenApiTypes.BINARY for media in exporting.MEDIA_TYPES.values()},
    )
    def get(self, request: Request, campaign_id: UUID, kind: str) -> HttpResponse:
        if kind not in exporting.MEDIA_TYPES:
            raise Http404
        return exporting.results_download(selectors.place_to_play(campaign_id, request.user).campaign, kind)


class CampaignExport(APIView):
    @extend_schema(summary="The whole campaign as one file", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return packing.campaign_download(selectors.place_to_organise(campaign_id, request.user))


class CampaignImport(APIView):
    @extend_schema(
        summary="Make a campaign from a campaign file",
        parameters=[IDEMPOTENCY_KEY],
        request={"multipart/form-data": _upload(player="string")},
        responses={201: schema_for(ImportedCampaign)},
    )
    def post(self, request: Request) -> Response:
        campaign = unpacking.import_campaign(
            organiser=cast(User, request.user),
            player=read_body(request, OwnPlace).player,
            data=uploaded(request, bundle.MAX_BYTES),
            key=request.headers.get("Idempotency-Key"),
        )
        return Response(ImportedCampaign(campaign.pk, campaign.name), status=201)


class BalancesSet(Struct):
    added: int


class OpeningBalances(APIView):
    @extend_schema(summary="Import crews’ opening balances", request=_SHEET, responses=schema_for(BalancesSet))
    def post(self, request: Request, campaign_id: UUID) -> Response:
        member = selectors.place_to_organise(campaign_id, request.user)
        return Response(BalancesSet(balances.import_balances(actor=member, data=_sheet(request)[0])))


class BalancesPreview(Struct):
    crews: list[balances.CrewPreview]


class BalancePreviews(APIView):
    @extend_schema(summary="What a sheet of crews would set", request=_SHEET, responses=schema_for(BalancesPreview))
    def post(self, request: Request, campaign_id: UUID) -> Response:
        campaign = selectors.place_to_organise(campaign_id, request.user).campaign
        return Response(BalancesPreview(balances.preview_balances(campaign=campaign, data=_sheet(request)[0])))
