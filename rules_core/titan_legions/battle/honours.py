"""Battle honours in play: each is boons from data/honours.toml."""

from collections.abc import Collection, Iterator
from functools import cache

from msgspec.structs import replace

from rules_core.battle.boons import in_force
from rules_core.boons import Boon
from rules_core.crews.records import Berth, Honour
from rules_core.data_files import shipped_file
from rules_core.titan_legions.battle.units import KAPTIN_LOST, MANDIBLASTERS, State, Unit, order
from rules_core.titan_legions.figures import Figures, Shot, Weapon


@cache
def _effects() -> dict[str, tuple[Boon, ...]]:
    return shipped_file("rules_core.titan_legions.battle", "honours.toml", dict[str, tuple[Boon, ...]])


def boons_of(honour: Honour, berth: Berth) -> tuple[Boon, ...]:
    """A club's own honour is a reminder, and so is one that cannot work in this machine."""
    listed = [boon for boon in _effects().get(honour.faction, ()) if boon.name == honour.name]
    if not listed:
        return (Boon(name=honour.name, text=honour.summary or "A club’s own honour.", house=True),)
    if honour.only_for and honour.only_for not in berth.tags:
        return (Boon(name=honour.name, text=f"No effect outside a {honour.only_for.title()}."),)
    listed = [replace(boon, text=boon.text or honour.summary) for boon in listed]
    if not honour.names_weapon or not berth.mounts:
        return tuple(listed)
    if not (mount := berth.mount_named(honour.weapon)):
        return (Boon(name=honour.name, text=f"No effect, as it carries no “{honour.weapon}”."),)
    text = f"{honour.summary.rstrip('.')}: {berth.mounts[mount]} ({mount})."
    return tuple(replace(boon, text=text, when=(*boon.when, f"weapon {mount}")) for boon in listed)


def fitted(figures: Figures, boons: tuple[Boon, ...]) -> Figures:
    def amounts(on: str) -> list[int]:
        return [boon.amount for boon in boons if boon.on == on]

    faster = sum(amounts("move"))
    shielded = figures.protection in ("void-shields", "power-fields")
    guns = {boon.on: _mandiblasters(boon.amount) for boon in boons if boon.on == MANDIBLASTERS}
    return replace(
        figures,
        move=figures.move + faster,
        charge=figures.charge and figures.charge + 2 * faster,
        shields=figures.shields + (sum(amounts("shields")) if shielded else 0),
        psychic_save=min(filter(None, (figures.psychic_save, *amounts("psychic save"))), default=None),
        weapons=figures.weapons | guns,
    )


def has_boon(unit: Unit, on: str, facts: Collection[str] = ()) -> bool:
    """Whether it has a boon for this very hook. Lucky, which re-rolls any roll, does not count."""
    return any(boon.on == on for boon in in_force(unit, on, facts))


def circumstances(state: State, unit: Unit) -> Iterator[str]:
    """The facts about a unit on which any boon may depend."""
    if order(unit) == "charge":
        yield "charging"
    if KAPTIN_LOST in unit.marks:
        yield "kaptin lost"


def _mandiblasters(dice: int) -> Weapon:
    return Weapon(name="Mandiblasters", shots=(Shot(range=15, dice=dice, hit=5, modifier=-2),), traits=("first-fire",))
