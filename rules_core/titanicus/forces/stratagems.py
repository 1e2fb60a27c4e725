"""A force's hand of stratagems. They have their own currency, and never add to its points."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import ceil

from rules_core.forces import BudgetLine, StratagemBudget
from rules_core.names import counted, name_key
from rules_core.spelling import suggestion
from rules_core.titanicus.catalogue.cards import CRUSADE, BattleLevel, CustomLegio, PersonalTrait, Stratagem
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.forces.battlegroup import Battlegroup
from rules_core.titanicus.forces.conditions import Objection, available, legio_objection, side_objections
from rules_core.titanicus.forces.cures import stratagem_cure


def battle_level(force: Battlegroup, catalogue: Catalogue, opponent: Battlegroup | None = None) -> BattleLevel | None:
    """The level that the force or its opponent names, or else the one that the larger's limit or points reach."""
    forces = (force, opponent) if opponent else (force,)
    if named := next(filter(None, (catalogue.levels.named(each.listing.level or "") for each in forces)), None):
        return named
    rating = max(each.listing.limit or each.points for each in forces)
    reached = (level for level in catalogue.levels if level.from_points is not None and level.from_points <= rating)
    return max(reached, key=lambda level: level.from_points or 0, default=None)


def stratagem_named(written: str, force: Battlegroup, catalogue: Catalogue) -> Stratagem | None:
    """A custom Legio's pick comes before a common stratagem of the same name."""
    own = catalogue.stratagems.named(f"{CRUSADE} {written}") if force.founded_legios else None
    return own if own and not any(stratagem_objections(own, force)) else catalogue.stratagems.named(written)


def stratagem_objections(stratagem: Stratagem, force: Battlegroup) -> Iterator[Objection]:
    if stratagem.legio and not any(available(stratagem, legio) for legio in force.legios):
        yield legio_objection(stratagem.legio)
    yield from side_objections(stratagem.allegiance, force.allegiance)
    if stratagem.household and not (force.household or force.all_banners):
        yield Objection("needs_knights", "is for a force with Knights")


def check_stratagems(force: Battlegroup, catalogue: Catalogue) -> None:
    listing = force.listing
    if listing.level and not catalogue.levels.named(listing.level):
        cure = suggestion(listing.level, (level.name for level in catalogue.levels))
        force.fault("bad_level", f"There is no battle level “{listing.level}”. {cure}")
    if not listing.stratagems:
        return
    budget = own_budget(force, catalogue)
    found = {written: stratagem_named(written, force, catalogue) for written in dict.fromkeys(listing.stratagems)}
    cards = {card.name: card for card in found.values() if card}
    for written in (written for written, card in found.items() if not card):
        cure = suggestion(written, (card.name for card in catalogue.stratagems), "Agree it with your opponent.")
        force.warn("unlisted_stratagem", f"The catalogue has no stratagem “{written}”. {cure}")
    for name, number in Counter(card.name for written in listing.stratagems if (card := found[written])).items():
        for code, rule in stratagem_objections(cards[name], force):
            force.fault(code, f"The stratagem {name} {rule}. {stratagem_cure(code, cards[name].legio, force)}")
        if number > 1 and not cards[name].repeatable and budget.cost_again(name) is None:
            force.fault("repeated_stratagem", f"{name} is in the hand {number} times, and may be once. Keep one.")
    _check_hand(force, budget, cost_of_hand(budget, map(found.get, listing.stratagems)))


def cost_of_hand(budget: StratagemBudget, hand: Iterable[Stratagem | None]) -> int:
    """The least that it can cost. A card that is retired, or barred to this force, has the cost that it shows."""
    cards = [card for card in hand if card]
    off_the_list = sum(card.cost for card in cards if budget.cost_of(card.name) is None)
    return off_the_list + budget.spent_on((card.name, None) for card in cards)


def _check_hand(force: Battlegroup, budget: StratagemBudget, spent: int) -> None:
    held = len(force.listing.stratagems)
    if budget.hand is not None and held > budget.hand:
        cause = f"The force holds {counted(held, 'stratagem')}, and a hand at {budget.level} level is {budget.hand}."
        force.fault("hand_too_large", f"{cause} Remove {held - budget.hand}.")
    if budget.total is not None and spent > budget.total:  # Only a warning, since the opponent's force may add to it.
        cause = f"The stratagems cost {spent}, and the force starts with {budget.total} to spend ({working(budget)})."
        force.warn("stratagem_points", f"{cause} Check that your opponent’s force gives you the rest.")


def working(budget: StratagemBudget) -> str:
    return ", ".join(f"{line.points} for {line.why}" for line in budget.lines)


def own_budget(force: Battlegroup, catalogue: Catalogue) -> StratagemBudget:
    """The budget against no opponent, which the checks, the report and the builder share."""
    force.budget = force.budget or stratagem_budget(force, catalogue)
    return force.budget


def stratagem_budget(force: Battlegroup, catalogue: Catalogue, opponent: Battlegroup | None = None) -> StratagemBudget:
    """What the force may spend against this opponent. With none, it is what the force is sure of against anyone."""
    level = battle_level(force, catalogue, opponent)
    cards = [card for card in catalogue.stratagems.offered if not any(stratagem_objections(card, force))]
    scales = {titan.unit_id: titan.chassis.scale for titan in force.titans if titan.chassis}
    scales |= {banner.unit_id: banner.type.scale for banner in force.all_banners if banner.type}
    by_unit = {
        card.name: {unit: ceil(scale / card.scale_a_point) for unit, scale in scales.items()}
        for card in cards
        if card.scale_a_point and scales
    }
    costs = {card.name: min(by_unit[card.name].values()) if card.name in by_unit else card.cost for card in cards}
    repeats = {card.name: costs[card.name] for card in cards if card.repeatable}
    repeats |= {name: cost for trait in _traits(force) for name, cost in trait.further_copies.items() if name in costs}
    return StratagemBudget(
        level=level.name if level else "",
        lines=tuple(_budget_lines(force, level, opponent)) if level else (),
        hand=level.hand if level else None,
        costs={name_key(name): cost for name, cost in costs.items()},
        repeats={name_key(name): cost for name, cost in repeats.items()},
        by_unit={name_key(name): each for name, each in by_unit.items()},
    )


def _budget_lines(force: Battlegroup, level: BattleLevel, opponent: Battlegroup | None) -> Iterator[BudgetLine]:
    if level.stratagem_points is None:
        return
    yield BudgetLine(level.stratagem_points, f"{level.name} level")
    bonuses = [(trait.stratagem_points, trait.name) for trait in _traits(force)]
    banners = [banner for lance in force.lances for banner in lance.banners]
    if any(banner.listing.seneschal and not (banner.quality and banner.quality.forgoes_points) for banner in banners):
        bonuses.append((level.for_seneschal, "the Seneschal"))
    led = (banner for banner in banners if banner.rank == "High Scion")
    bonuses += [(level.for_high_scion, f"the High Scion of {banner.name}") for banner in led]
    if opponent:
        for legio in opponent.legios:
            title = legio.name if isinstance(legio, CustomLegio) else f"Legio {legio.name}"
            bonuses.append((level.for_enemy_legio, f"facing {title}"))
        if level.gap_a_point and (gap := opponent.points - force.points) > 0:
            bonuses.append((gap // level.gap_a_point, f"being {gap:,} points smaller (house value)"))
    yield from (BudgetLine(points, why) for points, why in bonuses if points)


def _traits(force: Battlegroup) -> list[PersonalTrait]:
    """Once each, however many Princeps have one."""
    return list({titan.trait.name: titan.trait for titan in force.titans if titan.trait}.values())
