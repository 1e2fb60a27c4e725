"""Battles as a Django app."""

from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        from battles import events, projection
        from eventlog import dispatch

        dispatch.register(events.STREAM_KIND, projection.score_battle)
