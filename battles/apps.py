"""Battles as a Django app."""

from django.apps import AppConfig

STREAM_KIND = "battle"


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        from eventlog import dispatch

        dispatch.register(STREAM_KIND, _score_battle)


def _score_battle(stream_id: int) -> None:
    # Imported late, so that commands which play no battle load no game.
    from battles.projection import score_battle

    score_battle(stream_id)
