"""An app, so that Django finds the template tags kept here."""

from django.apps import AppConfig


class SiteKitConfig(AppConfig):
    name = "sitekit"
