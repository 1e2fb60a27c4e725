"""A battle's file, through the API."""

from typing import Any
from uuid import UUID

from django.http import HttpResponse
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.views import APIView

from battles.access import battle_to_watch
from battles.files.downloads import FILE_TYPE, battle_file
from sitekit.lanes import FILES, in_lane
from sitekit.schema import describe


class _WhateverIsAccepted(DefaultContentNegotiation):
    """The export has one form, and its errors are JSON, whichever type the client asks for."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


@in_lane(FILES)
class BattleExport(APIView):
    content_negotiation_class = _WhateverIsAccepted

    @describe(gives={(200, FILE_TYPE): str})
    def get(self, request: Request, battle_id: UUID) -> HttpResponse:
        """The battle file, with each entry's effects and the figures that it was played with."""
        battle, _ = battle_to_watch(battle_id, request.user)
        return battle_file(battle, request.user)
