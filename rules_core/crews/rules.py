"""What a club may change about crews."""

from typing import Annotated

from msgspec import Meta, Struct

from rules_core.crews.honours import FACTIONS, honours_of
from rules_core.crews.ladder import LADDER, Ladder
from rules_core.crews.records import Crew, Honour
from rules_core.names import name_key
from rules_core.refusal import Refusal


class CrewRules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    ladder: Ladder = LADDER
    added: Annotated[tuple[Honour, ...], Meta(max_length=100)] = ()  # Open to every faction.
    story_only: bool = False  # Honours are earned and recorded, and change nothing in play.
    free_choice: bool = False  # No 2D6: any list is open.

    def honours(self, faction: str) -> tuple[Honour, ...]:
        return (*honours_of(faction), *self.added)

    def way_out(self, crew: Crew) -> Honour | None:
        return None if self.story_only else crew.way_out

    def check(self) -> None:
        self.ladder.check()
        taken = {name_key(honour.name) for faction in FACTIONS for honour in honours_of(faction)}
        for honour in self.added:
            key = name_key(honour.name)
            if not key or "(" in honour.name or ")" in honour.name:
                raise Refusal("bad_honour", f"“{honour.name}” cannot name an honour. Use words, with no brackets.")
            if key in taken:
                raise Refusal("bad_honour", f"There is already an honour called “{honour.name}”. Give it another name.")
            if honour.faction or honour.weapon:
                raise Refusal("bad_honour", f"{honour.name} is open to all. Leave out “faction” and “weapon”.")
            taken.add(key)


BY_THE_BOOK = CrewRules()
