"""The app that keeps players' legions and forces."""

from django.apps import AppConfig


class LegionsConfig(AppConfig):
    name = "legions"
