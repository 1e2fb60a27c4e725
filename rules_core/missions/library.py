"""A game's missions: those that ship with it, or those of a club's catalogue."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules_core.catalogue.cards import CardKind
from rules_core.catalogue.vocabulary import Vocabulary
from rules_core.data_files import shipped_file
from rules_core.documents import convert, to_json
from rules_core.missions.card import Mission
from rules_core.missions.checks import check_mission
from rules_core.missions.objectives import MEASURES, Measure
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.spelling import suggestion

KIND = "battle_missions"  # The key in a catalogue. In Titan Legions, `missions` are the cards that Titans draw.
_NAMED_IN_A_REFUSAL = 20


class Library:
    """`usual` names the mission of a battle that names none. `measures` are those that the game can count, and
    `stratagems` those that a battlefield effect may name.
    """

    def __init__(
        self,
        missions: Iterable[Mission],
        *,
        usual: str | None = None,
        measures: Iterable[Measure] = tuple(MEASURES),
        stratagems: Iterable[str] = (),
    ) -> None:
        self._by_key: dict[str, Mission] = {}
        for mission in missions:
            if self._by_key.setdefault(name_key(mission.name), mission) is not mission:
                raise Refusal("malformed", f"Two missions have the `name` “{mission.name}”. Rename one.")
        self.usual = usual
        self.measures = tuple(measures)
        self.stratagems = tuple(stratagems)

    @property
    def all(self) -> tuple[Mission, ...]:
        return tuple(self._by_key.values())

    @property
    def offered(self) -> tuple[Mission, ...]:
        return tuple(mission for mission in self._by_key.values() if not mission.retired)

    def find(self, name: str) -> Mission | None:
        return self._by_key.get(name_key(name))

    def named(self, name: str) -> Mission:
        if mission := self.find(name):
            return mission
        some = listed(mission.key for mission in self.offered[:_NAMED_IN_A_REFUSAL])
        cure = suggestion(name, (mission.name for mission in self.offered), otherwise=f"Use {some}.")
        raise Refusal("unknown_mission", f"There is no mission “{name}”. {cure}")

    def kind(self, vocabulary: Vocabulary | None) -> CardKind:
        cards = tuple(map(to_json, self._by_key.values()))
        return CardKind(key=KIND, label="Battle missions", shape=Mission, cards=cards, vocabulary=vocabulary)

    def with_cards(self, cards: Any) -> "Library":
        """The same game's library with these cards alone, each checked."""
        missions = convert(cards, tuple[Mission, ...], "The list of missions")
        for mission in missions:
            check_mission(mission, measures=self.measures, stratagems=self.stratagems)
        return Library(missions, usual=self.usual, measures=self.measures, stratagems=self.stratagems)


class _Shipped(Struct):
    missions: tuple[Mission, ...]


def missions_in(package: str, file: str) -> tuple[Mission, ...]:
    """Those in one file of a package's `data` folder."""
    return shipped_file(package, file, _Shipped).missions


@cache
def our_missions(unit: Literal["in", "cm"] = "in") -> tuple[Mission, ...]:
    """Those that suit any game. They are written in inches, for a square table; the older games use a wider one."""
    missions = missions_in("rules_core.missions", "ours.toml")
    return missions if unit == "in" else tuple(map(_for_the_older_games, missions))


def _for_the_older_games(mission: Mission) -> Mission:
    text = msgspec.json.encode(mission).decode().replace(r"6\"", "15cm")
    text = re.sub(r"(?<= )round(?=s?\b)", "turn", text)  # No field's name follows a space.
    mission = msgspec.json.decode(text, type=Mission)
    table = mission.deployment and replace(mission.deployment, width=180, depth=120, unit="cm")
    return replace(mission, deployment=table)


@cache
def common_library() -> Library:
    """For a game that ships no missions of its own."""
    return Library(our_missions())
