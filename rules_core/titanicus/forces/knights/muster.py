"""A looked-up banner as the rest of the site sees it: a line to read, and a card to fight with."""

from collections import Counter
from collections.abc import Iterator

from rules_core.boons import Boon
from rules_core.forces import Card, UnitLine
from rules_core.names import name_key
from rules_core.refusal import Refusal
from rules_core.titanicus.catalogue.knight_cards import weapon_key
from rules_core.titanicus.figures import Ability, BannerFigures, Knight
from rules_core.titanicus.forces.abilities import boons_from, named
from rules_core.titanicus.forces.battlegroup import REINFORCEMENTS, Banner, Battlegroup, Household, Lance

_COMMAND_BONUS = {"High Scion": 2, "Seneschal": 3}
_SENESCHAL = (
    Ability("Warrior Elite", "Its Knights may re-roll Hit rolls of 1.", (Boon(on="hit", reroll="ones"),)),
    Ability("Noble Sacrifice", "If a Targeted Attack would remove the Seneschal, on a 6 another Knight goes instead."),
)
_CONSECRATED = Ability(
    "Consecrated Autosimulacra",
    "In Damage Control each Knight restores a Structure point on a 6, or on 5+ with Blessed Autosimulacra.",
    (Boon(on="mending", amount=1),),
)


def banner_line(banner: Banner) -> UnitLine:
    alike = Counter(" + ".join(item.name for item in knight.equipment) or "Unarmed" for knight in banner.knights)
    equipment = (
        *(f"{number} \N{MULTIPLICATION SIGN} {arms}" for arms, number in alike.items()),
        banner.rank,
        banner.listing.quality,
        *(item.name for item in banner.listing.custom),
    )
    return UnitLine(
        id=banner.listing.id,
        name=banner.name,
        kind=banner.kind,
        points=banner.points,
        group=banner.home.title if banner.home else REINFORCEMENTS,
        in_formation=banner.home is not None,
        equipment=tuple(filter(None, equipment)),
        crewed=False,
    )


def banner_card(banner: Banner, force: Battlegroup) -> Card[BannerFigures]:
    kind = banner.type
    if kind is None or not banner.knights:
        raise Refusal("empty_banner", f"{banner.name} has no Knights to field. Add some, or remove the banner.")
    household = force.household if isinstance(banner.home, Lance) else None
    abilities = (*kind.abilities, *dict.fromkeys(_abilities(banner, household)))
    figures = BannerFigures(
        chassis=kind.name,
        scale=kind.scale,
        command=kind.command,
        led_command=kind.led_command,
        command_bonus=_COMMAND_BONUS.get(banner.rank, 0),
        ballistic_skill=kind.ballistic_skill,
        weapon_skill=kind.weapon_skill,
        speed=kind.speed,
        direct=kind.direct,
        devastating=kind.devastating,
        critical=kind.critical,
        structure=kind.structure,
        ion_shields=kind.ion_shields,
        ion_bonus=max(knight.pattern.ion_bonus if knight.pattern else 0 for knight in banner.knights),
        knights=tuple(
            Knight(knight.title, tuple(weapon_key(item.name) for item in knight.equipment if item.dice))
            for knight in banner.knights
        ),
        weapons={
            weapon_key(item.name): item.figures for knight in banner.knights for item in knight.equipment if item.dice
        },
        rank=banner.rank,
        house=household.house.name if household and household.house else "",
        formation=banner.home.title if banner.home else "",
        abilities=named(abilities),
    )
    return Card(
        id=banner.listing.id,
        name=banner.name,
        kind=kind.name,
        points=banner.points,
        worth=kind.scale,
        figures=figures,
        crew=None,
        boons=boons_from(ability for ability in abilities if ability.boons),
    )


def _abilities(banner: Banner, household: Household | None) -> Iterator[Ability]:
    yield from (Ability(item.name, item.summary) for each in banner.knights for item in each.upgrades if not item.dice)
    if household and household.allegiance:
        yield household.allegiance.ability
    if banner.listing.seneschal:
        yield from _SENESCHAL
    if quality := banner.listing.quality:
        same = name_key(quality) == name_key(_CONSECRATED.name)
        yield _CONSECRATED if same else Ability(quality, "Knightly quality.")
    yield from (Ability(item.name, "Custom item.") for item in banner.listing.custom)
