"""Battles as a Django app."""

from collections.abc import Collection
from typing import Any

from django.apps import AppConfig

STREAM_KIND = "battle"


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        from battles import holdings
        from catalogues.deletion import catalogue_uses_wanted
        from eventlog import dispatch
        from legions.careers.services import chapters_wanted
        from legions.titans.deletion import titan_uses_wanted

        dispatch.register(STREAM_KIND, _score_battle)
        chapters_wanted.connect(_catch_up)
        titan_uses_wanted.connect(holdings.uses_of_titan)
        catalogue_uses_wanted.connect(holdings.uses_of_catalogue)


def _catch_up(*, owners: Collection[int], **_: Any) -> None:
    from eventlog import dispatch

    waiting = dispatch.waiting_streams().filter(battle__campaign_id=None, battle__seats__player__in=owners)
    for stream_id in set(waiting.values_list("pk", flat=True)):
        dispatch.project_stream(stream_id)


def _score_battle(stream_id: int) -> None:
    # Imported late, so that commands which play no battle load no game.
    from battles.projection import score_battle

    score_battle(stream_id)
