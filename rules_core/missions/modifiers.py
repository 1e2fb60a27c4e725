"""A battlefield effect's boons in words, and its simple ones: one change to one kind of roll, for every unit."""

from rules_core.boons import Boon
from rules_core.catalogue.vocabulary import Vocabulary
from rules_core.names import counted

_IN_EVERY_GAME = {"hit": "Hit rolls", "repair": "Repair rolls"}
ROLLS = _IN_EVERY_GAME | {"save": "Shield saves", "armour": "Armour rolls", "command": "Command checks"}
CHANGES = {
    **{f"{amount:+}": Boon(amount=amount) for amount in (3, 2, 1, -1, -2, -3)},
    "re-roll 1s": Boon(reroll="ones"),
    "re-roll failures": Boon(reroll="failed"),
}
_REROLLED = {"all": "all", "failed": "failures", "chosen": "any", "ones": "1s", "ones and twos": "1s and 2s"}
_REACH = {"friends": "for a unit’s friends", "enemies": "for a unit’s enemies", "others": "for other units"}


def rolls_in(vocabulary: Vocabulary | None) -> dict[str, str]:
    if vocabulary is None:
        return _IN_EVERY_GAME
    return {roll: label for roll, label in ROLLS.items() if roll in vocabulary.hook_names}


def modifier(roll: str, change: str) -> Boon:
    return Boon(on=roll, amount=CHANGES[change].amount, reroll=CHANGES[change].reroll)


def change_in(boon: Boon) -> str | None:
    """None for a boon that is no simple modifier."""
    return next((change for change in CHANGES if boon.on in ROLLS and modifier(boon.on, change) == boon), None)


def in_words(boon: Boon) -> str:
    """What any boon does, and when. Empty for a reminder, which has only its text."""
    if boon.reminder:
        return ""
    rerolled = boon.reroll and f"re-roll {_REROLLED[boon.reroll]}" + (f" (at most {boon.dice})" if boon.dice else "")
    parts = (
        boon.amount and f"{boon.amount:+}",
        rerolled,
        boon.cancels and "cancelled",
        _REACH.get(boon.reach),
        boon.when and f"when {' and '.join(boon.when)}",
        boon.uses and f"{counted(boon.uses, 'use')} a {boon.per}",
        boon.ask and f"on a yes to “{boon.ask}”",
    )
    return f"{ROLLS.get(boon.on) or boon.on.capitalize()}: {', '.join(part for part in parts if part)}"
