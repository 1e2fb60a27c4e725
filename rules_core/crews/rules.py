"""What a club may change about crews."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules_core.crews.honours import FACTIONS, honours_of
from rules_core.crews.ladder import LADDER, Ladder
from rules_core.crews.records import Crew, Fate, Honour
from rules_core.names import name_key
from rules_core.refusal import Refusal

Deadliness: TypeAlias = Literal["book", "explosions", "meltdowns", "none"]
Bonus: TypeAlias = Annotated[int, Meta(ge=0, le=99)]

DEADLINESS: dict[Deadliness, str] = {
    "book": "A fall, an explosion or a meltdown, as in the book",
    "explosions": "An explosion or a meltdown",
    "meltdowns": "Only a meltdown",
    "none": "None: the crew always get out",
}
# The fates that a crew outlives, beyond those that the book allows.
_OUTLIVED: dict[Deadliness, tuple[str, ...]] = {
    "book": (),
    "explosions": ("fell",),
    "meltdowns": ("fell", "blown-up"),
    "none": ("fell", "blown-up", "meltdown"),
}


class CrewRules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    ladder: Ladder = LADDER
    added: Annotated[tuple[Honour, ...], Meta(max_length=100)] = ()  # Open to every faction.
    story_only: bool = False  # Honours are earned and recorded, and change nothing in play.
    free_choice: bool = False  # No 2D6: any list is open.
    # House rules. The defaults are the book's.
    deadliness: Deadliness = "book"  # Which losses of a machine kill its crew.
    for_marching: Bonus = 0  # Experience for each battle,
    for_surviving: Bonus = 0  # for ending it undestroyed,
    for_objectives: Bonus = 0  # and for each objective that the crew's side achieves.

    def fate(self, by_the_book: Fate) -> Fate:
        """The fate, as deadly as these rules make it."""
        return replace(by_the_book, crew_lives=True) if by_the_book.id in _OUTLIVED[self.deadliness] else by_the_book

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
KINDER = CrewRules(deadliness="explosions", for_marching=2, for_surviving=2, for_objectives=1)  # House values.
