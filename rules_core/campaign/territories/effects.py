"""What territories do for a battle, and those effects in words. Their income and points are paid as rounds open."""

from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.territories.holdings import Territories
from rules_core.campaign.territories.map import Effects


def brought_by(territories: Territories, member: int, fixture: Fixture | None = None) -> dict[str, Effects]:
    """The member's territories that bear on a battle: those held when it began or, until then, those held now."""
    held = territories.brought.get(fixture.id, []) if fixture and fixture.begun else territories.battle_effects()
    return {name: effects for name, holder, effects in held if territories.serves(holder, (member,))}


def raised_limit(
    territories: Territories, member: int, limit: int | None, fixture: Fixture | None = None
) -> int | None:
    """The points that the member may field in a battle of this limit."""
    return limit and limit + sum(effects.limit for effects in brought_by(territories, member, fixture).values())


def in_words(effects: Effects, *, usual_income: int | None, by_sides: bool = False) -> list[str]:
    """`usual_income` is None where there is no armoury."""
    income = 0 if usual_income is None else effects.income_or(usual_income)
    amounts = {
        f"armoury point{'s' * (income != 1)} a round": income,
        f"{'war' if by_sides else 'league'} point{'s' * (effects.points != 1)} a round": effects.points,
        "to the points limit": effects.limit,
    }
    return [f"+{amount:,} {what}" for what, amount in amounts.items() if amount] + [effects.rule] * bool(effects.rule)
