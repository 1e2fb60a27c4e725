"""Clubs' catalogues under /api/v1/."""

from typing import Annotated
from uuid import UUID

from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from catalogues import deletion, files, history, limits, selectors, services
from catalogues.editions import is_shipped
from catalogues.files import CardSet
from catalogues.models import NAME_LENGTH, Catalogue
from sitekit.api import Page, paged, query_number, read_body
from sitekit.codec import JsonParser
from sitekit.lanes import BULK, in_lane
from sitekit.schema import describe, number_parameter
from sitekit.visits import player


class NewCatalogue(Struct):
    name: Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
    ruleset: str


class CatalogueSummary(Struct):
    """It is `behind` when this release ships newer cards than those that it rests on."""

    id: UUID
    name: str
    ruleset: str
    version: int
    behind: bool


class CatalogueSource(Struct):
    """An earlier version to go back to, or null for the club's figures over the cards that now ship."""

    version: int | None


class Following(Struct):
    following: bool


class Catalogues(APIView):
    @describe("Your catalogues", gives=Page[CatalogueSummary])
    def get(self, request: Request) -> Response:
        return Response(paged(request, selectors.catalogues_of(request.user), _summary))

    @describe("Start a catalogue", takes=NewCatalogue, gives=CatalogueSummary, status=201)
    def post(self, request: Request) -> Response:
        body = read_body(request, NewCatalogue)
        catalogue = services.create_catalogue(owner=player(request), name=body.name, ruleset=body.ruleset)
        return Response(_summary(catalogue), status=201)


class OneCatalogue(APIView):
    @describe("A catalogue", gives=CatalogueSummary)
    def get(self, request: Request, catalogue_id: UUID) -> Response:
        return Response(_summary(get_object_or_404(Catalogue, pk=catalogue_id)))

    @describe("Follow it, or stop", takes=Following, gives=CatalogueSummary)
    def patch(self, request: Request, catalogue_id: UUID) -> Response:
        catalogue, body = get_object_or_404(Catalogue, pk=catalogue_id), read_body(request, Following)
        services.follow(catalogue=catalogue, user=player(request), following=body.following)
        return Response(_summary(catalogue))

    @describe("Delete a catalogue that no force, campaign or invitation uses")
    def delete(self, request: Request, catalogue_id: UUID) -> Response:
        deletion.delete_catalogue(catalogue=selectors.catalogue_to_edit(catalogue_id, request.user))
        return Response(status=204)


class CardSetParser(JsonParser):
    """Takes as much as a catalogue's file may hold, so that any export can be sent back."""

    most_bytes, most_values = limits.LARGEST_FILE, limits.MOST_VALUES


@in_lane(BULK, "POST")
class Cards(APIView):
    parser_classes = [CardSetParser, MultiPartParser]

    @describe(
        "Every card, as of a version",
        gives=CardSet,
        parameters=[number_parameter("version", "By default, the newest.", least=1)],
    )
    def get(self, request: Request, catalogue_id: UUID) -> Response:
        catalogue = get_object_or_404(Catalogue, pk=catalogue_id)
        saved = history.saved_as(catalogue, query_number(request, "version", least=1) or catalogue.version)
        cards = {kind.key: list(kind.cards) for kind in selectors.cards_of(saved.edition)}
        return Response(CardSet(cards, catalogue.ruleset))

    @describe("Add, correct or retire cards", takes=CardSet, gives=CatalogueSummary)
    def post(self, request: Request, catalogue_id: UUID) -> Response:
        catalogue = selectors.catalogue_to_edit(catalogue_id, request.user)
        cards = files.cards_for(catalogue, read_body(request, CardSet, holds_a_file=True))
        services.save_cards(catalogue=catalogue, actor=player(request), cards=cards)
        return Response(_summary(catalogue))


class CardExport(APIView):
    @describe("The club's own cards and figures", gives=CardSet)
    def get(self, request: Request, catalogue_id: UUID) -> Response:
        return Response(files.card_set_of(get_object_or_404(Catalogue, pk=catalogue_id)))


class Versions(APIView):
    @describe("Who changed what", gives=Page[history.CatalogueVersion])
    def get(self, request: Request, catalogue_id: UUID) -> Response:
        catalogue = get_object_or_404(Catalogue, pk=catalogue_id)
        page = paged(request, history.numbers(catalogue), int)
        return Response(Page(page.count, page.next, history.versions(catalogue, page.results)))

    @describe("Go back to a version, or take up newer shipped cards", takes=CatalogueSource, gives=CatalogueSummary)
    def post(self, request: Request, catalogue_id: UUID) -> Response:
        catalogue, actor = selectors.catalogue_to_edit(catalogue_id, request.user), player(request)
        version = read_body(request, CatalogueSource).version
        if version is None:
            services.take_shipped(catalogue=catalogue, actor=actor)
        else:
            services.restore_version(catalogue=catalogue, actor=actor, version=version)
        return Response(_summary(catalogue))


def _summary(catalogue: Catalogue) -> CatalogueSummary:
    behind = not is_shipped(catalogue.ruleset, catalogue.base_id)
    return CatalogueSummary(catalogue.pk, catalogue.name, catalogue.ruleset, catalogue.version, behind)
