"""A battle kept by the `eventsourcing` library, in the style of its manual, with no cache and no snapshots."""

from pathlib import Path
from typing import Any
from uuid import UUID

import msgspec
from django.db import connection
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate
from eventsourcing.persistence import JSONTranscoder, Transcoding
from samples.long_battle import GAME

from rules_core.battle.state import Setup
from rules_core.battle_files.files import setup_type
from rules_core.engine.log import Log, Record
from rules_core.registry import ruleset_named


class PeerBattle(Aggregate):
    def __init__(self, setup: Setup[Any], record: Record) -> None:
        self.setup = setup
        self.records = [record]

    class Logged(Aggregate.Event):
        record: Record
        actor_id: int

        def apply(self, battle: Any) -> None:
            battle.records.append(self.record)


class _AsBuiltins(Transcoding):
    """One transcoding for a whole record, which is quicker than one for each of its parts."""

    def __init__(self, kind: type, shape: Any) -> None:
        self.type, self.name, self._shape = kind, kind.__name__, shape

    def encode(self, obj: Any) -> Any:
        return msgspec.to_builtins(obj, str_keys=True)

    def decode(self, data: Any) -> Any:
        return msgspec.convert(data, self._shape, str_keys=True)


class Peer(Application[UUID]):
    def __init__(self) -> None:
        super().__init__(env=_beside_our_database())

    def register_transcodings(self, transcoder: JSONTranscoder) -> None:
        super().register_transcodings(transcoder)
        transcoder.register(_AsBuiltins(Record, Record))
        transcoder.register(_AsBuiltins(Setup, setup_type(ruleset_named(GAME))))

    def start(self, log: Log[Any]) -> PeerBattle:
        battle = PeerBattle(log.state.setup, log.records[0])
        self.save(battle)
        return battle

    def append(self, battle: PeerBattle, *records: Record, actor_id: int) -> None:
        for record in records:
            battle.trigger_event(PeerBattle.Logged, record=record, actor_id=actor_id)
        self.save(battle)

    def load(self, battle_id: UUID) -> Log[Any]:
        battle: PeerBattle = self.repository.get(battle_id)
        return Log.replay(ruleset_named(GAME), battle.setup, battle.records)

    def is_as_durable(self) -> bool:
        """Whether it waits for the disk at each commit, as we do."""
        store = self.recorder.datastore  # type: ignore[attr-defined]
        query, wanted = (
            ("PRAGMA synchronous", 2) if connection.vendor == "sqlite" else ("SHOW synchronous_commit", "on")
        )
        with store.transaction(commit=False) as theirs, connection.cursor() as ours:
            theirs.execute(query)
            ours.execute(query)
            row = theirs.fetchone()
            return bool(ours.fetchone()[0] == row[query.split()[1]] == wanted)


def _beside_our_database() -> dict[str, str]:
    ours = connection.settings_dict
    if connection.vendor == "sqlite":
        file = Path(ours["NAME"]).with_name("peer.sqlite3")
        return {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(file)}
    return {
        "PERSISTENCE_MODULE": "eventsourcing.postgres",
        "POSTGRES_DBNAME": ours["NAME"],
        "POSTGRES_HOST": ours["HOST"],
        "POSTGRES_PORT": str(ours["PORT"] or 5432),
        "POSTGRES_USER": ours["USER"],
        "POSTGRES_PASSWORD": ours["PASSWORD"],
    }
