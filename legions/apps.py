"""The app that keeps players' legions and forces."""

from importlib import import_module

from django.apps import AppConfig


class LegionsConfig(AppConfig):
    name = "legions"

    def import_models(self) -> None:
        super().import_models()
        import_module("legions.showcase.models")

    def ready(self) -> None:
        from catalogues.deletion import catalogue_uses_wanted
        from catalogues.services import version_saved
        from legions.forces.selectors import uses_of_catalogue, uses_of_titan
        from legions.forces.services import reprice_forces
        from legions.titans.deletion import titan_uses_wanted

        version_saved.connect(reprice_forces)
        catalogue_uses_wanted.connect(uses_of_catalogue)
        titan_uses_wanted.connect(uses_of_titan)
