"""One member's part of the armoury: their ledger, and the state of their machines."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from rules_core.campaign.armoury.events import Refit
from rules_core.documents import Json


class LedgerLine(Struct, frozen=True, gc=False):
    event: int  # The number of the event that caused it.
    round: int
    text: str
    amount: int
    before: int
    after: int
    purchase: bool = False  # Retracting its event takes it back.
    fixture: int | None = None


class Hull(Struct):
    name: str
    points: int = 0  # As it last took the field.
    damage: dict[str, int] = {}
    wrecked: bool = False
    recoverable: tuple[int, dict[str, int]] | None = None  # The salvage paid and its damage, while its fate is unknown.
    repairs: list[tuple[int, dict[str, int]]] = []  # Each repair, with its event's number.

    def copy(self) -> "Hull":
        return replace(self, damage=dict(self.damage), repairs=list(self.repairs))

    def mendable(self, wanted: Mapping[str, int] | None) -> dict[str, int]:
        """As much of `wanted` as there is damage to repair. With None, all of the damage."""
        wanted = self.damage if wanted is None else wanted
        return {track: least for track, held in self.damage.items() if (least := min(held, wanted.get(track, 0)))}

    def mend(self, amounts: Mapping[str, int]) -> None:
        left = {track: held - amounts.get(track, 0) for track, held in self.damage.items()}
        self.damage = {track: held for track, held in left.items() if held > 0}

    def worsen(self, damage: Mapping[str, int]) -> None:
        self.damage |= {track: held for track, held in damage.items() if held > self.damage.get(track, 0)}


class Store(Struct):
    lines: list[LedgerLine] = []
    hulls: dict[str, Hull] = {}  # By unit.
    force: Json | None = None  # The last force that was paid for.
    unpaid: tuple[int, Json] | None = None  # A force entered since, with its event's number.
    last_game: int | None = None  # The id of the fixture that the member last fought.
    last_force: Json | None = None  # As it was for that game, or else the first entered since.
    unnoted: bool = False  # Nobody has said what damage the last game did.
    floor: dict[str, dict[str, int]] = {}  # Damage after that game, not counting what was noted later.
    lost: set[str] = set()  # The units destroyed in it.
    outfits: dict[str, int] = {}  # By unit, the points that lists for one battle have added to those in `force`.
    reserves: frozenset[str] = frozenset()  # The units that only such lists have had.
    wins: int = 0
    opening: int = 0  # The opening balance granted so far.
    limit_rises: int = 0  # What rises in the points limit have paid so far.
    caught_up: int = 0  # The wins behind the leader for which a catch-up grant has been paid.

    def copy(self) -> "Store":
        hulls = {unit: hull.copy() for unit, hull in self.hulls.items()}
        return replace(self, lines=list(self.lines), hulls=hulls, floor=dict(self.floor), lost=set(self.lost))

    @property
    def balance(self) -> int:
        return self.lines[-1].after if self.lines else 0

    def damage(self) -> dict[str, dict[str, int]]:
        return {unit: dict(hull.damage) for unit, hull in self.hulls.items() if hull.damage}

    def dues(self, changes: Iterable[Refit]) -> dict[str, int]:
        """By unit, what a list for one battle has yet to pay. As with a force, the first to fight is free."""
        if self.last_game is None or not (self.force or self.outfits):
            return {}
        owed = {each.unit: each.after - each.before - self.outfits.get(each.unit, 0) for each in changes}
        return {unit: points for unit, points in owed.items() if points > 0}

    def wrecks(self) -> dict[str, Hull]:
        return {unit: hull for unit, hull in self.hulls.items() if hull.wrecked}


class Stores(dict[int, Store]):
    """By member. Anyone else's is empty, and asking for it changes nothing."""

    def __missing__(self, member: int) -> Store:
        return Store()
