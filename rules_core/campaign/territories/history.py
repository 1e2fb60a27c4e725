"""The map as it stood at the end of an earlier round. It comes from the fold, so a late correction reaches it."""

from typing import NamedTuple

from rules_core.campaign.territories.holdings import NOBODY, Holder, Territories


class Change(NamedTuple):
    territory: str
    before: Holder
    after: Holder
    fixture: int | None  # None if an organiser awarded it.


def holders_after(territories: Territories, round_number: int) -> dict[str, Holder]:
    """Round 0 is the start, with only the home territories."""
    held = {each.territory: each.holder for each in territories.handovers if each.round <= round_number}
    return {name: held.get(name, NOBODY) for name in territories.names}


def changes_in(territories: Territories, round_number: int) -> list[Change]:
    holders, changes = holders_after(territories, round_number - 1), []
    for each in territories.handovers:
        if each.round == round_number and each.territory in holders:
            changes.append(Change(each.territory, holders[each.territory], each.holder, each.fixture))
            holders[each.territory] = each.holder
    return changes
