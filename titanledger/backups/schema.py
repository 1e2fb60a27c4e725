"""The tables as a given set of migrations leaves them, so that a backup outlives the code that made it."""

from collections.abc import Collection

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Migrations = Collection[tuple[str, str]]


def applied() -> list[tuple[str, str]]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def are_known(migrations: Migrations) -> bool:
    return set(migrations) <= set(MigrationLoader(None).graph.nodes)


def models_at(migrations: Migrations) -> dict[str, type[Model]]:
    """Every model by its table's name, with the tables behind many-to-many fields."""
    state = MigrationLoader(None).graph.make_state(nodes=list(migrations))
    models = state.apps.get_models(include_auto_created=True)
    return dict(sorted((m._meta.db_table, m) for m in models if m._meta.managed and not m._meta.proxy))


def migrate_to(migrations: Migrations) -> None:
    """Go back or forward until exactly these are applied."""
    for backwards in (True, False):
        executor = MigrationExecutor(connection)
        have, want = set(applied()), set(migrations)
        due = have - want if backwards else want - have
        everything = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
        if plan := [(step, backwards) for step, _ in everything if (step.app_label, step.name) in due]:
            executor.migrate([], plan=plan[::-1] if backwards else plan)
