"""What a list says of a force beside its units: whose it is, what else it pays for, and its hand of stratagems."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules_core.forces import ExtraLine, ForceReport, HandLine
from rules_core.names import listed
from rules_core.titanicus.catalogue.cards import Stratagem
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.catalogue.play_words import play_in_words
from rules_core.titanicus.forces.battlegroup import Battlegroup
from rules_core.titanicus.forces.stratagems import own_budget, stratagem_named


def with_overview(report: ForceReport, force: Battlegroup, catalogue: Catalogue) -> ForceReport:
    return replace(
        report,
        facts=tuple((label, value) for label, value in _facts(force) if value),
        extras=tuple(ExtraLine(item.name, item.points) for item in force.listing.custom),
        hand=tuple(_hand(force, catalogue)) if force.listing.stratagems else (),
    )


def _facts(force: Battlegroup) -> Iterator[tuple[str, str | None]]:
    file = force.listing
    yield "Allegiance", (force.allegiance or file.allegiance or "").title()
    yield from _legios(force)
    for founded in force.founded_legios:
        yield f"Picks of {founded.listing.name}", ", ".join(founded.listing.picks)
    for titan in force.titans:
        if titan.listing.seniores:
            yield "Princeps Seniores", _with(titan.name, titan.trait.name if titan.trait else titan.listing.trait)
    if (household := force.household) and file.household:
        yield "House", household.house.name if household.house else file.household.house
        yield "Household", household.allegiance.name if household.allegiance else file.household.allegiance
    for banner in force.all_banners:
        if banner.listing.seneschal:
            yield banner.rank, _with(banner.name, banner.quality.name if banner.quality else banner.listing.quality)
    yield "Mission", (file.mission or "").replace("-", " ").title()
    yield "Battle level", file.level


def _legios(force: Battlegroup) -> Iterator[tuple[str, str]]:
    """Each with its Titans, unless it has them all."""
    for legio in force.legios:
        own = [titan.name for titan in force.titans if titan.legio and titan.legio.name == legio.name]
        yield "Legio", legio.name if len(own) == len(force.titans) else _with(legio.name, listed(own, "and"))


def _with(name: str, aside: str | None) -> str:
    return f"{name} ({aside})" if aside else name


def _hand(force: Battlegroup, catalogue: Catalogue) -> Iterator[HandLine]:
    budget = own_budget(force, catalogue)
    held: list[tuple[str, None]] = []
    for written in force.listing.stratagems:
        if card := stratagem_named(written, force, catalogue):
            before = budget.spent_on(held)
            held.append((card.name, None))
            yield HandLine(card.name, budget.spent_on(held) - before or card.cost, _effect(card))
        else:
            yield HandLine(written, None, "")


def _effect(card: Stratagem) -> str:
    """Without the play's `left`, which is about what a battle's page does not do."""
    return " ".join(filter(None, (card.summary, play_in_words(replace(card.play, left="")) if card.play else "")))
