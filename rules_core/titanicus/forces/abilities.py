"""Gathers a unit's special rules from its cards, and turns them into the boons that a battle consults."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules_core.boons import Boon
from rules_core.documents import to_json
from rules_core.titanicus.catalogue.plays import Play
from rules_core.titanicus.figures import Ability, ActiveAbility
from rules_core.titanicus.forces.battlegroup import Banner, Household, Lance, Purchase, Titan
from rules_core.titanicus.forces.conditions import meets
from rules_core.titanicus.vocabulary import ITS_WEAPON

_SENIORES = Ability(
    "Princeps Seniores", "+2 to the checks for its own orders.", (Boon(on="command", when=("order",), amount=2),)
)
_SENESCHAL = (
    Ability("Warrior Elite", "Its Knights may re-roll Hit rolls of 1.", (Boon(on="hit", reroll="ones"),)),
    Ability("Noble Sacrifice", "If a Targeted Attack would remove the Seneschal, on a 6 another Knight goes instead."),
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


def banner_abilities(banner: Banner, household: Household | None) -> Iterator[Ability]:
    """Leaves out those of its type. `household` is None for a banner outside any Lance."""
    upgrades = (item for knight in banner.knights for item in knight.upgrades if not item.dice)
    yield from (Ability(item.name, item.summary, item.boons) for item in upgrades)
    if household and household.allegiance:
        yield household.allegiance.ability
    if banner.listing.seneschal:
        yield from _SENESCHAL
    if quality := banner.quality:
        yield Ability(quality.name, quality.summary, quality.boons + quality.lance.boons)
    elif banner.listing.quality:
        yield Ability(banner.listing.quality, "Knightly quality.")
    for court in banner.home.banners if isinstance(banner.home, Lance) else ():
        if court is not banner and court.quality and court.quality.lance.boons:
            yield Ability(court.quality.name, court.quality.summary, court.quality.lance.boons)
    yield from (Ability(item.name, "Custom item.") for item in banner.listing.custom)


def titan_actives(titan: Titan) -> tuple[ActiveAbility, ...]:
    return _active(titan.trait.name, titan.trait.summary, titan.trait.play) if titan.trait else ()


def banner_actives(banner: Banner, household: Household | None) -> tuple[ActiveAbility, ...]:
    oath, quality = household and household.allegiance, banner.quality
    return (
        *(_active(oath.ability.name, oath.ability.summary, oath.play, shared=True) if oath else ()),
        *(_active(quality.name, quality.summary, quality.play) if quality else ()),
    )


def _active(name: str, summary: str, play: Play | None, *, shared: bool = False) -> tuple[ActiveAbility, ...]:
    return (ActiveAbility(name=name, summary=summary, play=to_json(play), shared=shared),) if play else ()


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
