"""The site as a Django app: it owns the account tables, the static files and the commands."""

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


class TitanLedgerConfig(AppConfig):
    name = "titanledger"

    def ready(self) -> None:
        from eventlog.store import texts_erased, texts_saved
        from titanledger.accounts.deletion import erase_late_words
        from titanledger.accounts.names import claim_name
        from titanledger.sqlite_log import clear_remnants

        post_save.connect(claim_name, sender=settings.AUTH_USER_MODEL)
        texts_saved.connect(erase_late_words)
        texts_erased.connect(clear_remnants)
