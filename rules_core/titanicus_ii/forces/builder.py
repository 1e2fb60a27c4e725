"""The builder's panels: the force, and a row for each Titan."""

from collections.abc import Iterator, Sequence

from rules_core.force_rules.card_rows import (
    IsOpen,
    copy_and_remove,
    force_fields,
    house_caveat,
    not_in,
    own_option,
    short_names,
    tallied,
    with_career,
)
from rules_core.forces import Machine, Panel
from rules_core.forms import Field, Option
from rules_core.titanicus_ii.catalogue.loader import Catalogue, named, shipped_catalogue
from rules_core.titanicus_ii.figures import Mount, Profile, Weapon, weapon_figures
from rules_core.titanicus_ii.forces.force_file import ForceFile, TitanListing
from rules_core.titanicus_ii.forces.muster import PricedTitan, look_up, objection, report

FORCE, UNIT, MOUNT = "force", "unit:", "weapon:"
_SAMPLES = "The sample cards’ figures are house values."


def layout(file: ForceFile, catalogue: Catalogue, legion: Sequence[Machine], is_open: IsOpen) -> Panel:
    titans = [look_up(card, catalogue) for card in file.cards]
    checked = report(file, titans)
    own = (own_option(each, look_up(listing_of(each, catalogue), catalogue).points) for each in not_in(checked, legion))
    new = [_titan_option(card, catalogue) for card in catalogue.titans if not card.retired]
    used = (card for titan in titans for card in (titan.profile, *titan.weapons.values()) if card)
    return Panel(
        key=FORCE,
        title=file.name or "Force",
        points=checked.points,
        faults=tuple(fault for fault in checked.faults if not any(fault in titan.faults for titan in titans)),
        fields=force_fields(checked, own, new, "Your objective card’s force level sets it.", _SAMPLES),
        panels=tuple(_titan_panel(titan, catalogue, legion, is_open) for titan in titans),
        caveats=house_caveat(card.name for card in used if _has_house_values(card)),
    )


def listing_of(machine: Machine, catalogue: Catalogue) -> TitanListing:
    """A Titan of the legion, with the weapons that it last carried if they still fill its mounts."""
    card = named(catalogue.titans, machine.kind)
    listing = TitanListing(id=machine.id, card=card.name if card else machine.kind, name=machine.name)
    if card and len(machine.equipment) == len(card.mounts):
        for mount, name in zip(card.mounts, machine.equipment, strict=True):
            weapon = named(catalogue.weapons, name)
            if weapon and weapon.name != mount.weapon and not (weapon.retired or objection(weapon, card)):
                listing.weapons[mount.name] = weapon.name
    return listing


def _has_house_values(card: Profile | Weapon) -> bool:
    return "house" in (card.source, *card.sources.values())


def _is_a_clubs(card: Profile | Weapon) -> bool:
    """Every sample has house values, which is said once. Only a club's own are marked one by one."""
    samples = shipped_catalogue()
    return _has_house_values(card) and card not in (*samples.titans, *samples.weapons)


def _figures(card: Profile) -> str:
    return f"{card.speed}cm · {card.shields} shields · Gunnery {card.gunnery}+"


def _arms(titan: PricedTitan, catalogue: Catalogue) -> str:
    short = short_names(weapon.name for weapon in catalogue.weapons)
    return tallied(short[weapon.name] for weapon in titan.weapons.values()) or "No weapons"


def _titan_option(card: Profile, catalogue: Catalogue) -> Option:
    titan = look_up(TitanListing(id="new", card=card.name), catalogue)
    lines = (_figures(card), _arms(titan, catalogue))
    return Option(card.name, card.name, points=titan.points, lines=lines, house=_is_a_clubs(card))


def _titan_panel(titan: PricedTitan, catalogue: Catalogue, legion: Sequence[Machine], is_open: IsOpen) -> Panel:
    key = UNIT + titan.listing.id
    return Panel(
        key=key,
        title=titan.listing.title,
        subtitle=with_career(titan.kind, titan.listing.id, legion),
        unit=titan.listing.id,
        points=titan.points,
        faults=tuple(titan.faults),
        warnings=tuple(titan.warnings),
        fields=tuple(_titan_fields(titan, catalogue)) if is_open(key) else (),
        buttons=copy_and_remove(key, titan.points) if is_open(key) else (),
        summary=_arms(titan, catalogue),
        kind=titan.kind,
        closed=not is_open(key),
    )


def _titan_fields(titan: PricedTitan, catalogue: Catalogue) -> Iterator[Field]:
    yield Field(name="name", label="Name", kind="text", value=titan.listing.name, role="name")
    if titan.profile:
        yield from (_weapon_field(titan, titan.profile, mount, catalogue) for mount in titan.profile.mounts)
    for name, label in (("points", "Points"), ("vp", "Victory points")):
        value, hint = titan.listing.values.get(name), "In place of its card’s."
        yield Field(name=name, label=label, kind="number", value=value, hint=hint, rare=value is None)


def _weapon_field(titan: PricedTitan, profile: Profile, mount: Mount, catalogue: Catalogue) -> Field:
    held = titan.weapons.get(mount.name)
    priced = "points" not in titan.listing.values and any(weapon.points for weapon in catalogue.weapons)
    options = [
        Option(
            weapon.name,
            weapon.name,
            points=weapon.points if priced else None,
            lines=_weapon_lines(weapon),
            house=_is_a_clubs(weapon),
            why="" if weapon == held else objection(weapon, profile),
        )
        for weapon in catalogue.weapons
        if weapon == held or not weapon.retired
    ]
    return Field(
        name=MOUNT + mount.name,
        label=f"{mount.name.capitalize()} weapon",
        value=held.name if held else None,
        options=tuple(option for option in options if not option.why),
        barred=tuple(option for option in options if option.why),
        hint=f"Arc: {mount.arc}. {_SAMPLES}",
        role="weapon",
        short=mount.name.capitalize(),
    )


def _weapon_lines(weapon: Weapon) -> tuple[str, str]:
    reach, shots, _, accuracy = map(" ".join, weapon_figures(weapon))
    return f"{shots} · S{weapon.strength}", f"{reach} · {accuracy}"
