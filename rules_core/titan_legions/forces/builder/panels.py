"""The builder's panels: the army, its cards under their headings, and each Titan of a card that has several."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from rules_core.force_rules.card_rows import (
    IsOpen,
    copy_and_remove,
    house_caveat,
    own_option,
    short_names,
    tallied,
    with_career,
)
from rules_core.forces import Machine, Panel
from rules_core.forms import Button, Field, Option
from rules_core.names import listed
from rules_core.titan_legions.catalogue.cards import ArmyCard, Datacard, WeaponCard
from rules_core.titan_legions.catalogue.loader import Catalogue
from rules_core.titan_legions.forces.army import Army, Member, Pick
from rules_core.titan_legions.forces.builder.offers import adding_fields, has_house_values, honours_field, weapon_field
from rules_core.titan_legions.forces.builder.suggestions import price_of, suggested_company, suggested_weapons
from rules_core.titan_legions.forces.values import read_values

FORCE = "force"
VALUES = {"points": "Points on your card", "vp": "Victory points on your card"}


def card_key(pick: Pick) -> str:
    return f"card:{pick.listing.id}"


def member_key(member: Member, pick: Pick) -> str:
    return f"titan:{member.listing.id}" if len(pick.members) > 1 else card_key(pick)


@dataclass(frozen=True)
class Panels:
    army: Army
    catalogue: Catalogue
    legion: Sequence[Machine]
    is_open: IsOpen

    @cached_property
    def free(self) -> list[Machine]:
        """The legion's Titans that the army has not taken."""
        taken = {unit.id for unit in self.army.file.units()}
        return [machine for machine in self.legion if machine.id not in taken]

    def force(self) -> Panel:
        army, file = self.army, self.army.file
        armies = tuple(Option(each.name, each.name) for each in self.catalogue.armies.offered)
        fields = (
            Field(name="name", label="Name", kind="text", value=file.name, role="name"),
            Field(name="limit", label="Points limit", kind="number", value=file.limit or None),
            *adding_fields(army, self.catalogue, self.free),
            Field(
                name="army", label="Army", value=file.army or None, options=armies, hint="For its allies.", rare=True
            ),
            Field(name="notes", label="Notes", kind="text", value=file.notes, rare=True),
        )
        start = suggested_company(army, self.catalogue)
        sends = {"at": FORCE, "do": "fill"}
        return Panel(
            key=FORCE,
            title=file.name or "Army",
            subtitle=file.army,
            points=army.points,
            faults=tuple(army.faults),
            warnings=tuple(army.warnings),
            fields=fields,
            buttons=(Button(f"Start with: {start[0].name}", sends, role="fill", points=start[1]),) if start else (),
            panels=(
                *self._section("companies", "Companies", army.companies),
                *self._section("support", "Support and special", [pick for pick in army.picks if not pick.is_company]),
            ),
            caveats=tuple(_caveats(army)),
        )

    def _section(self, key: str, title: str, picks: list[Pick]) -> Iterator[Panel]:
        """A card of several Titans is a heading of its own. The others share one."""
        if alone := [pick for pick in picks if len(pick.members) < 2]:
            points = sum(pick.points for pick in alone)
            yield Panel(key=key, title=title, points=points, panels=tuple(map(self._card, alone)))
        yield from (self._card(pick) for pick in picks if len(pick.members) > 1)

    def _card(self, pick: Pick) -> Panel:
        key, several = card_key(pick), len(pick.members) > 1
        if len(pick.members) == 1:
            panel = self._unit(pick.members[0], pick)
        else:
            units = tuple(self._unit(member, pick) for member in pick.present)
            unit = None if several else pick.listing.id
            panel = Panel(key=key, title="", unit=unit, panels=units, closed=not self.is_open(key))
        arms = suggested_weapons(pick, self.army, self.catalogue)
        label = "Suggest weapons"
        fill = [Button(label, {"at": key, "do": "fill"}, role="fill", points=price_of(arms, pick))] if arms else []
        facts = self._facts(pick, pick.card) if pick.card else ""
        return replace(
            panel,
            title=self.army.title_of(pick) if pick.is_company else pick.name,
            subtitle=" · ".join(filter(None, (panel.subtitle if panel.subtitle != pick.name else "", facts))),
            summary=facts if several else panel.summary,
            points=pick.points,
            faults=(*pick.faults, *panel.faults),
            warnings=(*pick.warnings, *panel.warnings),
            fields=() if panel.closed else (*panel.fields, *self._card_fields(pick)),
            buttons=(*fill, *(() if panel.closed else copy_and_remove(key, pick.points, "duplicate"))),
        )

    def _facts(self, pick: Pick, card: ArmyCard) -> str:
        parts = (
            " or ".join(card.kinds).capitalize(),
            f"with {self.army.title_of(pick.company)}" if pick.company and len(self.army.companies) > 1 else "",
            f"{sum(member.vp for member in pick.present)} VP",
            f"breaks at {card.break_point} of {card.strength}" if card.strength > 1 else "",
            "your own price" if "points" in read_values(pick.listing) else "",
        )
        return " · ".join(filter(None, parts))

    def _unit(self, member: Member, pick: Pick) -> Panel:
        key = member_key(member, pick)
        return Panel(
            key=key,
            title=member.name,
            subtitle=with_career(member.kind, member.listing.id, self.legion),
            unit=member.listing.id,
            points=member.points,
            faults=tuple(member.faults),
            warnings=tuple(member.warnings),
            fields=tuple(self._unit_fields(member, pick)) if self.is_open(key) else (),
            summary=_summary(member, pick, self.catalogue),
            kind=member.kind,
            closed=not self.is_open(key),
        )

    def _unit_fields(self, member: Member, pick: Pick) -> Iterator[Field]:
        yield Field(name="name", label="Name", kind="text", value=member.listing.name, role="name")
        priced = bool(pick.card and pick.card.plus_weapons)
        for mount in (mount for mount in member.datacard.mounts if not mount.fixed):
            yield weapon_field(member, mount, self.catalogue, priced=priced)
        if member.datacard.titan:
            yield honours_field(member)
        if alike := tuple(own_option(machine, None, "") for machine in self.free if machine.kind == member.kind):
            yield Field(name="titan", label="Swap for a Titan of your legion", options=alike, short="Use your own")

    def _card_fields(self, pick: Pick) -> Iterator[Field]:
        army, listing, missions = self.army, pick.listing, self.catalogue.missions.offered
        if not pick.is_company and (len(army.companies) > 1 or listing.company):
            options = tuple(Option(company.listing.id, army.title_of(company)) for company in army.companies)
            hint = "Left empty, it joins any that has room."
            yield Field(name="company", label="Company", value=listing.company or None, options=options, hint=hint)
        if listing.mission or (pick.card and pick.card.draws_mission and missions):
            options = tuple(Option(one.name, one.name, f"{one.vp} VP", house=has_house_values(one)) for one in missions)
            yield Field(name="mission", label="Mission card", value=listing.mission or None, options=options)
        for name, label in VALUES.items():
            value, hint = read_values(listing).get(name), "In place of the catalogue's, weapons included."
            yield Field(name=name, label=label, kind="number", value=value, hint=hint, rare=value is None)


def _summary(member: Member, pick: Pick, catalogue: Catalogue) -> str:
    if member.datacard.titan or not pick.card:
        short = short_names(each.name for each in catalogue.weapons.all if member.datacard.faction in each.fits)
        carried = (
            *(short.get(each.name, each.name) for each in member.weapons.values()),
            *member.listing.bought_honours,
        )
        return tallied(carried) or "No weapons yet"
    others = [(kind.models, kind.datacard.name) for kind in member.other_stands]
    own = (pick.card.strength - sum(models for models, _ in others), member.datacard.name)
    return " · ".join(f"{models}× {name}" for models, name in (own, *others))


def _caveats(army: Army) -> Iterator[str]:
    """Each doubt once, with all the cards that it is about."""
    members = [member for pick in army.picks for member in pick.present]
    priced = {pick.card.name: pick.card for pick in army.picks if pick.card}.values()
    used: list[ArmyCard | Datacard | WeaponCard] = [*priced, *(member.datacard for member in members)]
    used += (weapon for member in members for weapon in member.weapons.values())
    if fans := [card.name for card in priced if card.sources.get("points", card.source) == "community"]:
        yield f"NetEpic’s prices, not the 1994 cards’, are used for: {listed(fans, 'and')}."
    yield from house_caveat(card.name for card in used if has_house_values(card))
    doubted: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for card in used:
        for figure, doubt in card.doubts.items():
            doubted[figure, doubt][card.name] = None
    for (figure, doubt), names in doubted.items():
        yield f"{listed(names, 'and')} ({figure.replace('_', ' ')}): {doubt}"
