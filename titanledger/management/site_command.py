"""What the commands that use the site's database have in common."""

from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from eventlog.locks import exclusively
from titanledger.backups.archive import BackupRefused
from titanledger.backups.save import back_up
from titanledger.data_folder import data_folder, make_data_folder
from titanledger.management.plain_command import PlainCommand
from titanledger.management.progress import Bar
from titanledger.sqlite_log import clear_remnants


class SiteCommand(PlainCommand):
    def step(self, label: str) -> Bar:
        """Shows a slow step of the command."""
        return Bar(label)

    def prepare_site(self) -> None:
        """Make the data folder and bring the database up to date, so that any command can be the first."""
        self.reach_database()
        # The web process and a worker often start together.
        with exclusively("migration"):
            executor = MigrationExecutor(connection)
            if not executor.loader.applied_migrations.keys() <= executor.loader.graph.nodes.keys():
                raise CommandError(
                    "A newer Titan Ledger has used this database, so this one has left it alone. "
                    "Upgrade, or restore an older backup into a new data folder."
                )
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                if connection.vendor == "sqlite" and executor.loader.applied_migrations:
                    self._back_up_before_migrating()
                with self.step("Preparing the database"):
                    call_command("migrate", verbosity=0, interactive=False)
                clear_remnants()  # A migration may erase things.

    def open_site(self) -> None:
        """As `prepare_site`, for a command that would report nothing wrong if it were pointed at the wrong place."""
        self.reach_database()
        if not MigrationRecorder(connection).has_table():
            place = "the database at DATABASE_URL" if settings.DATABASE_URL else data_folder()
            raise CommandError(f"There is no site in {place}. Check TITANLEDGER_HOME and DATABASE_URL.")
        self.prepare_site()

    def reach_database(self, *, any_encoding: bool = False) -> None:
        """Make the data folder and see that the database answers, without migrating it."""
        try:
            make_data_folder()
        except OSError as error:
            raise CommandError(
                f"Cannot make the data folder {data_folder()}: {error.strerror}. "
                "Set TITANLEDGER_HOME to a folder that you can write to."
            ) from None
        if connection.vendor == "postgresql":
            # The pool would retry in silence and then report only a timeout; a plain connection says what is wrong.
            postgres: Any = connection
            with postgres.wrap_database_errors, postgres.Database.connect(**postgres.get_connection_params()) as plain:
                encoding = plain.info.parameter_status("server_encoding")
            if encoding != "UTF8" and not any_encoding:
                raise CommandError(
                    f"The database at DATABASE_URL has the encoding {encoding}, and names such as Cœur need UTF8. "
                    "Make another, and point DATABASE_URL at it:\n"
                    "  createdb --encoding=UTF8 --locale=C --template=template0 NAME\n"
                    "If this one holds a site, run `titanledger backup` first and `titanledger restore` afterwards."
                )

    def _back_up_before_migrating(self) -> None:
        file = data_folder() / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.backup"
        try:
            with self.step("Backing up before the upgrade") as bar:
                back_up(file=file, on_progress=bar.show)
        except BackupRefused as refusal:
            raise CommandError(f"The database was not upgraded, because its backup failed. {refusal}") from None
        self.stderr.write(f"Backed up the site to {file} before upgrading its database.", style_func=str)

    def release_database(self) -> None:
        """Close every connection before starting child processes, which must open their own."""
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()  # type: ignore[attr-defined]
