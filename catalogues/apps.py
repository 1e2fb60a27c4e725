"""The app that keeps clubs' catalogues."""

from django.apps import AppConfig


class CataloguesConfig(AppConfig):
    name = "catalogues"
