"""The builder's lists of choices: cards, weapons and honours, each with its price and figures or why it is barred."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from rules_core.crews.bought_honours import MOST_BOUGHT, honour_price
from rules_core.crews.honours import honours_of
from rules_core.crews.picks import objection
from rules_core.crews.records import Crew
from rules_core.force_rules.card_rows import own_option, tallied
from rules_core.forces import Machine
from rules_core.forms import Field, Option
from rules_core.titan_legions.catalogue.cards import ArmyCard, Mount, WeaponCard
from rules_core.titan_legions.catalogue.loader import Catalogue
from rules_core.titan_legions.forces.army import Army, Member
from rules_core.titan_legions.forces.builder.suggestions import as_last_armed
from rules_core.titan_legions.forces.checks import why_no_place
from rules_core.titan_legions.forces.weapons import why_not


def card_for(machine: Machine, catalogue: Catalogue) -> ArmyCard | None:
    """The smallest card that fields a Titan of its kind first."""
    cards = (card for card in catalogue.cards.offered if catalogue.datacards_of(card)[0].name == machine.kind)
    return min(cards, key=lambda card: len(card.datacards), default=None)


def has_house_values(card: Any) -> bool:
    return "house" in (card.source, *getattr(card, "sources", {}).values())


def adding_fields(army: Army, catalogue: Catalogue, free: Sequence[Machine]) -> Iterator[Field]:
    """The legion's own Titans come before new cards."""
    # Cards of the same kinds and colours stand or fall together, so one of each is tried.
    alike = {(card.kinds, card.colours): card for card in catalogue.cards.offered}
    whys = {key: why_no_place(card, army, catalogue) for key, card in alike.items()}
    own = [
        replace(own_option(machine, _price_of_own(machine, card, catalogue), ""), why=whys[card.kinds, card.colours])
        for machine in free
        if (card := card_for(machine, catalogue))
    ]
    if own:
        yield _parted(
            Field(name="add-titan", label="Add a Titan of your legion", role="add", short="+ Your Titan"), own
        )
    for kind in ("company", "support", "special"):
        cards = (card for card in catalogue.cards.offered if kind in card.kinds)
        options = [_card_option(card, whys[card.kinds, card.colours], catalogue) for card in cards]
        groups = list(dict.fromkeys(option.group for option in options))
        field = Field(name=f"add-{kind}", label=f"Add a {kind} card", role="add", short=f"+ {kind.capitalize()}")
        yield _parted(field, sorted(options, key=lambda option: groups.index(option.group)))


def weapon_field(member: Member, mount: Mount, catalogue: Catalogue, *, priced: bool) -> Field:
    datacard, held = member.datacard, member.weapons.get(mount.id)
    options = (
        Option(
            weapon.name,
            weapon.name,
            points=weapon.points if priced else None,
            lines=_weapon_lines(weapon),
            group=_sort_of(weapon),
            house=has_house_values(weapon),
            why="" if weapon is held else why_not(weapon, mount, member.weapons, datacard, catalogue),
        )
        for weapon in sorted(
            catalogue.weapons.all, key=lambda each: (not each.shots, not each.melee and not each.shots)
        )
        if weapon is held or (datacard.faction in weapon.fits and not weapon.retired)
    )
    slot = mount.id.replace("-", " ").capitalize()
    field = Field(
        name=f"weapon.{mount.id}",
        label=slot + " arm" * (mount.id in ("left", "right")),
        value=held.name if held else None,
        rare=mount.optional and not held,
        role="weapon",
        short=slot,
    )
    return _parted(field, options)


def honours_field(member: Member) -> Field:
    berth, bought = member.berth, tuple(member.listing.bought_honours)
    full = f"It may buy {MOST_BOUGHT} honours." * (len(bought) >= MOST_BOUGHT)
    options = {name: Option(name, name, points=honour_price(berth)) for name in bought}
    for honour in honours_of(member.datacard.faction):
        for name in [f"{honour.name} ({mount})" for mount in berth.mounts if honour.names_weapon] or [honour.name]:
            why = objection(honour, member.crew if member.crew and bought else Crew(), berth)
            why = "" if name in bought else f"{why.capitalize()}." if why else full
            options[name] = Option(name, name, honour.summary, points=honour_price(berth), why=why)
    field = Field(
        name="bought_honours",
        label="Bought honours",
        kind="several",
        value=bought,
        hint=f"For a one-off game, in place of its own crew: up to {MOST_BOUGHT}.",
        role="wargear",
        short="+ Honours",
    )
    return _parted(field, options.values())


def _parted(field: Field, options: Iterable[Option]) -> Field:
    """The field with these options, of which those with a `why` are barred."""
    every = list(options)
    allowed, barred = (tuple(each for each in every if bool(each.why) is wanted) for wanted in (False, True))
    return replace(field, options=allowed, barred=barred)


def _sort_of(weapon: WeaponCard) -> str:
    return "Guns" if weapon.shots else "Close combat" if weapon.melee else "Equipment"


def _weapon_lines(weapon: WeaponCard) -> tuple[str, ...]:
    """A tile has room for a gun's dice and its score to hit. The rest of its profile follows."""
    if len(weapon.shots) != 1:
        return (f"{len(weapon.shots)} ways to fire", weapon.profile) if weapon.shots else (weapon.profile,)
    tile = str(replace(weapon.shots[0], range=None, modifier=0, damage=0))
    rest = (part for part in weapon.profile.replace("; ", " · ").split(" · ") if part not in tile.split(" · "))
    return tile, *rest


def _price_of_own(machine: Machine, card: ArmyCard, catalogue: Catalogue) -> int:
    names = as_last_armed(machine, catalogue.datacards_of(card)[0], catalogue).values()
    return card.points + card.plus_weapons * sum(each.points for each in map(catalogue.weapons.find, names) if each)


def _card_option(card: ArmyCard, why: str, catalogue: Catalogue) -> Option:
    datacards = catalogue.datacards_of(card)
    models = tallied(each.name for each in datacards) if len(datacards) > 1 else ""
    figures = (
        f"{card.strength} models, breaks at {card.break_point}" if card.strength > 1 else models,
        f"{card.vp} VP",
        "weapons cost extra" * card.plus_weapons,
    )
    armies = {each.colour: each.name for each in catalogue.armies.all}
    return Option(
        card.name,
        card.name,
        points=card.points,
        lines=(" · ".join(filter(None, figures)),),
        group=" and ".join(armies.get(colour, colour.capitalize()) for colour in card.colours) or "Any army",
        house=has_house_values(card),
        why=why,
    )
