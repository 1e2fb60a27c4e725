"""Webhooks in the API."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.selectors import place_to_organise
from campaign.webhooks import services
from campaign.webhooks.selectors import ShownWebhook, shown
from sitekit.api import Page, paged, read_body
from sitekit.schema import describe


class NewWebhook(Struct):
    url: str


class Webhooks(APIView):
    @describe("List the webhooks", gives=Page[ShownWebhook])
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign = place_to_organise(campaign_id, request.user).campaign
        return Response(paged(request, campaign.webhooks.defer("told"), shown))

    @describe("Add a webhook", takes=NewWebhook, gives=ShownWebhook, status=201)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        campaign = place_to_organise(campaign_id, request.user).campaign
        url = read_body(request, NewWebhook).url
        hook = services.add_webhook(campaign=campaign, url=url, site=request.build_absolute_uri("/"))
        return Response(shown(hook), status=201)


class OneWebhook(APIView):
    @describe("Remove a webhook")
    def delete(self, request: Request, campaign_id: UUID, webhook_id: UUID) -> Response:
        campaign = place_to_organise(campaign_id, request.user).campaign
        get_object_or_404(campaign.webhooks, pk=webhook_id)
        services.remove_webhook(campaign=campaign, webhook_id=webhook_id)
        return Response(status=204)


class WebhookTest(APIView):
    @describe("Send a test, and switch the webhook on", gives=ShownWebhook, status=202)
    def post(self, request: Request, campaign_id: UUID, webhook_id: UUID) -> Response:
        hook = get_object_or_404(place_to_organise(campaign_id, request.user).campaign.webhooks, pk=webhook_id)
        services.queue_test(hook=hook, site=request.build_absolute_uri("/"))
        return Response(shown(hook), status=202)
