"""The site as a Django app: it owns the account tables, the static files and the commands."""

from django.apps import AppConfig
from django.conf import global_settings, settings
from django.db.models.signals import post_save


class TitanLedgerConfig(AppConfig):
    name = "titanledger"

    def ready(self) -> None:
        from titanledger.accounts.names import claim_name

        settings.FILE_UPLOAD_HANDLERS = ["sitekit.uploads.UploadLimit", *global_settings.FILE_UPLOAD_HANDLERS]
        post_save.connect(claim_name, sender=settings.AUTH_USER_MODEL)
        if settings.REDIS_URL:
            import titanledger.audit.sharing  # noqa: F401 - so that the workers know its task
