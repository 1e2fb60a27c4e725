"""A campaign's settings and its cards, in the API."""

from functools import partial
from uuid import UUID

from django.db import transaction
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import journal, selectors
from campaign.models import Campaign
from campaign.settings import catalogue_version
from campaign.settings.services import configure, rename_or_publish
from catalogues.models import Catalogue
from catalogues.selectors import catalogue_with_id
from rules_core.campaign.settings import Settings
from rules_core.campaign.settings_changes import replaced
from sitekit.api import read_body, sent_field
from sitekit.schema import describe
from sitekit.visits import player


class CardsChoice(Struct):
    """A null `catalogue` means the cards that now ship, and a null `version` the catalogue's newest."""

    catalogue: UUID | None
    version: int | None = None


class Pin(Struct):
    catalogue: UUID | None
    version: int | None
    edition: str
    newer: bool


class PinnedCards(APIView):
    @describe("The cards that the campaign has pinned", gives=Pin)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        return Response(_pin(selectors.campaign_to_watch(campaign_id, request.user)[0]))

    @describe("Adopt other cards", takes=CardsChoice, gives=Pin)
    def put(self, request: Request, campaign_id: UUID) -> Response:
        campaign = selectors.place_to_organise(campaign_id, request.user).campaign
        catalogue, version = _choice(request, campaign)
        catalogue_version.adopt_cards(campaign=campaign, actor=player(request), catalogue=catalogue, version=version)
        return Response(_pin(campaign))


class AdoptionPreview(APIView):
    @describe("What adopting would change", takes=CardsChoice, gives=catalogue_version.Adoption)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        campaign = selectors.place_to_organise(campaign_id, request.user).campaign
        return Response(catalogue_version.preview_adoption(campaign, *_choice(request, campaign)))


def _choice(request: Request, campaign: Campaign) -> tuple[Catalogue | None, int | None]:
    body = read_body(request, CardsChoice)
    return catalogue_with_id(body.catalogue, ruleset=campaign.ruleset) if body.catalogue else None, body.version


def _pin(campaign: Campaign) -> Pin:
    newer = catalogue_version.has_newer_cards(campaign)
    return Pin(campaign.catalogue_id, campaign.catalogue_version, campaign.edition_id, newer)


class Configuration(Struct):
    name: str
    public: bool
    settings: Settings


class CampaignSettings(APIView):
    @describe("A campaign's settings", gives=Configuration)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign, _ = selectors.campaign_to_watch(campaign_id, request.user)
        return Response(Configuration(campaign.name, campaign.public, journal.read_season(campaign).settings))

    @describe("Replace them, but for newer ones that are left out", takes=Configuration, gives=Configuration)
    def put(self, request: Request, campaign_id: UUID) -> Response:
        actor, body = selectors.place_to_organise(campaign_id, request.user), read_body(request, Configuration)
        with transaction.atomic():
            rename_or_publish(actor=actor, name=body.name, public=body.public)
            configure(actor=actor, change=partial(replaced, sent=sent_field(request, "settings")))
        return self.get(request, campaign_id)
