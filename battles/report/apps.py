"""Reports as a Django app."""

from django.apps import AppConfig


class ReportConfig(AppConfig):
    name = "battles.report"
    label = "battle_reports"
