"""The app that keeps players' legions and forces."""

from django.apps import AppConfig


class LegionsConfig(AppConfig):
    name = "legions"

    def ready(self) -> None:
        from catalogues.signals import version_saved
        from legions.services.pricing import reprice_forces

        version_saved.connect(reprice_forces)
