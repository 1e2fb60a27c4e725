"""The app that keeps players' legions and forces."""

from importlib import import_module

from django.apps import AppConfig


class LegionsConfig(AppConfig):
    name = "legions"

    def import_models(self) -> None:
        super().import_models()
        import_module("legions.showcase.models")

    def ready(self) -> None:
        from catalogues.services import version_saved
        from legions.forces.services import reprice_forces

        version_saved.connect(reprice_forces)
