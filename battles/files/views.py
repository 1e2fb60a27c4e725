"""Downloading a battle's file."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from battles.access import battle_to_watch, or_sign_in
from battles.files.downloads import battle_file
from sitekit.lanes import FILES, in_lane


@in_lane(FILES)
@require_safe
@or_sign_in
def download(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    battle, _ = battle_to_watch(battle_id, request.user)
    return battle_file(battle, request.user)
