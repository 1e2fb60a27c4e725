"""Gathers a unit's special rules from its cards, and turns them into the boons that a battle consults."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules_core.boons import Boon
from rules_core.titanicus.figures import Ability
from rules_core.titanicus.forces.battlegroup import Purchase, Titan
from rules_core.titanicus.forces.conditions import meets
from rules_core.titanicus.vocabulary import ITS_WEAPON

_SENIORES = Ability(
    "Princeps Seniores", "+2 to the checks for its own orders.", (Boon(on="command", when=("order",), amount=2),)
)


def abilities_of(titan: Titan) -> Iterator[Ability]:
    """A Titan's abilities, leaving out those of its chassis, which the battle's rules already cover."""
    if titan.listing.seniores:
        yield _SENIORES
    if titan.legend:
        yield Ability(titan.legend.name, titan.legend.summary, titan.legend.boons)
    for item in titan.purchases:
        yield Ability(item.name, item.wargear.summary, _on_mounts(item.wargear.boons, mounts_served(titan, item)))
    if titan.trait:
        yield Ability(titan.trait.name, titan.trait.summary, titan.trait.boons)
    elif titan.listing.trait:
        yield Ability(titan.listing.trait, "Personal trait.")
    yield from (Ability(item.name, "Custom item.") for item in titan.listing.custom)
    if titan.maniple and titan.maniple.type:
        yield Ability(titan.maniple.type.trait, titan.maniple.type.summary, titan.maniple.type.boons)
    if titan.legio:
        yield from titan.legio.abilities


def mounts_served(titan: Titan, item: Purchase) -> list[str]:
    if item.mount:
        return [item.mount.id]
    needs = item.wargear.needs
    return [mount for mount, weapon in titan.weapons.items() if needs and meets(weapon, needs)]


def boons_from(abilities: Iterable[Ability]) -> tuple[Boon, ...]:
    """An ability with no boons of its own becomes a line on the terminal."""
    return tuple(
        replace(boon, name=boon.name or ability.name, text=boon.text or ability.summary)
        for ability in abilities
        for boon in ability.boons or (Boon(),)
    )


def named(abilities: Iterable[Ability]) -> tuple[Ability, ...]:
    """The abilities without their boons, since a battle stores those on the unit's card."""
    return tuple(Ability(ability.name, ability.summary) for ability in abilities)


def _on_mounts(boons: tuple[Boon, ...], mounts: list[str]) -> tuple[Boon, ...]:
    weapons = " or ".join(f"weapon {mount}" for mount in mounts) or ITS_WEAPON
    return tuple(
        replace(boon, when=tuple(condition.replace(ITS_WEAPON, weapons) for condition in boon.when)) for boon in boons
    )
