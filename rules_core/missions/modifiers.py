"""The simple boons of a battlefield effect: one change to one kind of roll, for every unit."""

from rules_core.boons import Boon
from rules_core.catalogue.vocabulary import Vocabulary

_IN_EVERY_GAME = {"hit": "Hit rolls", "repair": "Repair rolls"}
ROLLS = _IN_EVERY_GAME | {"save": "Shield saves", "armour": "Armour rolls", "command": "Command checks"}
CHANGES = {
    **{f"{amount:+}": Boon(amount=amount) for amount in (3, 2, 1, -1, -2, -3)},
    "re-roll 1s": Boon(reroll="ones"),
    "re-roll failures": Boon(reroll="failed"),
}


def rolls_in(vocabulary: Vocabulary | None) -> dict[str, str]:
    if vocabulary is None:
        return _IN_EVERY_GAME
    return {roll: label for roll, label in ROLLS.items() if roll in vocabulary.hook_names}


def modifier(roll: str, change: str) -> Boon:
    return Boon(on=roll, amount=CHANGES[change].amount, reroll=CHANGES[change].reroll)


def change_in(boon: Boon) -> str | None:
    """None for a boon that is no simple modifier."""
    return next((change for change in CHANGES if boon.on in ROLLS and modifier(boon.on, change) == boon), None)
